"""Reading a pack from its folders: the bundled one, then the user's own on top."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion import names, paths
from companion.errors import CompanionError
from companion.files import read_toml
from companion.packs.faults import MAX_FAULTS, Table, as_written, explained, located
from companion.packs.moves import OUTCOMES
from companion.packs.pack import Pack
from companion.packs.references import References

DEFAULT_PACK = "fantasy-world"
EXAMPLES_FOLDER = "examples"
NAMED_SECTIONS = ("moves", "routines", "classes")


def _roots() -> tuple[Path, Path]:
    return paths.bundled("rules"), paths.home() / "rules"


def pack_names() -> list[str]:
    found = {folder.name for root in _roots() for folder in root.glob("[!.]*") if rule_files(folder)}
    return sorted(found, key=lambda name: (name != DEFAULT_PACK, name))


def pack_folders(name: str) -> list[Path]:
    known = names.find(name, pack_names(), "pack of rules")
    return [root / known for root in _roots() if (root / known).is_dir()]


def rule_files(folder: Path) -> list[Path]:
    """pack.toml first, then the common moves, then the rest by name. Hidden files are editors' leftovers."""
    files = [file for file in folder.glob("**/*.[tT][oO][mM][lL]") if file.is_file()]
    parts = {file: file.relative_to(folder).parts for file in files}
    wanted = [f for f in files if parts[f][0] != EXAMPLES_FOLDER and not any(p.startswith(".") for p in parts[f])]
    return sorted(wanted, key=lambda file: (file.name != "pack.toml", parts[file][0] != "common", parts[file]))


def load_pack(name: str) -> Pack:
    return load_folders(pack_folders(name))


def load_folders(folders: list[Path], check: bool = False) -> Pack:
    """Names are checked in the user's files; in the bundled ones too with `check`, which their tests ask for."""
    files = [file for folder in folders for file in rule_files(folder)]
    stamps = tuple((file, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    return _load(folders[0].name, stamps, check)


@lru_cache(maxsize=16)
def _load(pack_id: str, stamps: tuple[tuple[Path, int, int], ...], check: bool) -> Pack:
    tables = {file: read_toml(file) for file, *_ in stamps}
    merged: Table = {}
    for table in tables.values():
        merged = _merged(merged, _respelt(table, merged))
    try:
        pack = Pack.model_validate(merged | {"id": pack_id})
    except ValidationError as error:
        raise CompanionError("\n".join(explained(tables, merged, error))) from error
    checked = tuple(f"{file}:" for file in tables if check or not file.is_relative_to(paths.bundled("rules")))
    found = References(pack).faults() if checked else ()
    faults = [fault for at, why in found if (fault := located(tables, as_written(merged, at), why)).startswith(checked)]
    if faults:
        raise CompanionError("\n".join(sorted(faults)[:MAX_FAULTS]))
    return pack


def _respelt(table: Table, earlier: Table) -> Table:
    """The table with its moves and classes spelt as they were first, so that an override finds its original."""
    for section in NAMED_SECTIONS:
        if isinstance(new := table.get(section), dict) and isinstance(old := earlier.get(section), dict):
            spellings = {names.key(name): name for name in old}
            table[section] = {spellings.get(names.key(name), name): entry for name, entry in new.items()}
    return table


def _merged(old: Any, new: Any, name: str = "") -> Any:
    """Tables merge key by key and anything else is replaced. Bare wording rewords a table and keeps its mechanics."""
    wording = "text" if name in OUTCOMES.values() else "label"
    if isinstance(old, dict) and isinstance(new, str):
        return old | {wording: new}
    if isinstance(old, str) and isinstance(new, dict):
        return {wording: old} | new
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value, key) for key, value in new.items()}
    return new
