"""Reading a pack from its folders: the bundled one, then the user's own on top."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion import names, paths
from companion.errors import CompanionError
from companion.files import read_toml
from companion.packs.pack import Pack

DEFAULT_PACK = "fantasy-world"
EXAMPLES_FOLDER = "examples"
NAMED_SECTIONS = ("moves", "routines", "classes")

Table = dict[str, Any]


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


def load_folders(folders: list[Path]) -> Pack:
    files = [file for folder in folders for file in rule_files(folder)]
    return _load(folders[0].name, tuple((file, file.stat().st_mtime_ns, file.stat().st_size) for file in files))


@lru_cache(maxsize=16)
def _load(pack_id: str, stamps: tuple[tuple[Path, int, int], ...]) -> Pack:
    tables = {file: read_toml(file) for file, *_ in stamps}
    merged: Table = {}
    for table in tables.values():
        merged = _merged(merged, _respelt(table, merged))
    try:
        return Pack.model_validate(merged | {"id": pack_id})
    except ValidationError as error:
        raise CompanionError(str(error)) from error


def _respelt(table: Table, earlier: Table) -> Table:
    """The table with its moves and classes spelt as they were first, so that an override finds its original."""
    for section in NAMED_SECTIONS:
        if isinstance(new := table.get(section), dict) and isinstance(old := earlier.get(section), dict):
            spellings = {names.key(name): name for name in old}
            table[section] = {spellings.get(names.key(name), name): entry for name, entry in new.items()}
    return table


def _merged(old: Any, new: Any) -> Any:
    """Tables merge key by key and anything else is replaced. Bare wording rewords a table and keeps its mechanics."""
    if isinstance(old, dict) and isinstance(new, str):
        return old | {"label" if "label" in old else "text": new}
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {name: _merged(old.get(name), value) for name, value in new.items()}
    return new
