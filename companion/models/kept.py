"""Arrays that a model is slow to compute and that are the same at every start."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from companion import paths


def kept(model: Path, recipe: str, compute: Callable[[], NDArray[np.float32]]) -> NDArray[np.float32]:
    """What `compute` gives for this model file. `recipe` names all else that it depends on."""
    stamp = f"{model.resolve()} {model.stat().st_size} {model.stat().st_mtime_ns} {recipe}"
    file = paths.cache() / "arrays" / f"{hashlib.sha256(stamp.encode()).hexdigest()}.npz"
    # The archive has a checksum, so a damaged one is made again. NumPy and zipfile raise many kinds of error for it.
    with suppress(Exception), file.open("rb") as stored, np.load(stored) as archive:
        return np.asarray(archive["array"], np.float32)
    array, draft = compute(), file.with_name(f"{uuid4()}.npz")
    with suppress(OSError):  # A full or read-only disk costs only time.
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            np.savez(draft, array=array)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    return array
