"""The campaign's SQLite file."""

import sys
import threading


def _import_sqlite_utils() -> None:
    """It would load NumPy and pandas for column types that we never use: a tenth of a short command's time.

    They are hidden from it only while no other thread could be importing them.
    """
    hidden = {"numpy", "pandas"} - sys.modules.keys() if threading.active_count() == 1 else set()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import sqlite_utils  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


_import_sqlite_utils()
