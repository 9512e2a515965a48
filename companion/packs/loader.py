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
SUFFIXES = (".toml", ".toml.txt")
"""Notepad and TextEdit add the .txt, and then hide it."""
NAMED_SECTIONS = ("moves", "routines", "classes")


def _folders() -> list[Path]:
    """The bundled ones first."""
    roots = paths.bundled("rules"), paths.home() / "rules"
    return [folder for root in roots for folder in sorted(root.glob("[!.]*")) if folder.is_dir()]


def pack_names() -> list[str]:
    """A user's "Fantasy World" is the bundled "fantasy-world"."""
    found = {names.key(folder.name): folder.name for folder in reversed(_folders()) if rule_files(folder)}
    return sorted(found.values(), key=lambda name: (name != DEFAULT_PACK, name))


def pack_folders(name: str) -> list[Path]:
    return folders_named(names.find(name, pack_names(), "pack of rules"))


def folders_named(name: str) -> list[Path]:
    return [folder for folder in _folders() if names.key(folder.name) == names.key(name)]


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(paths.bundled("rules"))


def rule_files(folder: Path) -> list[Path]:
    """pack.toml first, then the common moves, then the rest by name."""
    files = {file: parts for file, parts in _toml_files(folder).items() if parts[0] != EXAMPLES_FOLDER}
    return sorted(files, key=lambda file: (not files[file][-1].startswith("pack.toml"), files[file][0] != "common"))


def example_files(folder: Path) -> list[Path]:
    return [file for file, parts in _toml_files(folder).items() if parts[0] == EXAMPLES_FOLDER]


def _toml_files(folder: Path) -> dict[Path, tuple[str, ...]]:
    """By name, each with the parts of its path within the folder, in small letters. Hidden files are leftovers."""
    found = {file: tuple(map(str.lower, file.relative_to(folder).parts)) for file in sorted(folder.glob("**/*"))}
    return {
        file: parts
        for file, parts in found.items()
        if parts[-1].endswith(SUFFIXES) and not any(part.startswith(".") for part in parts) and file.is_file()
    }


def read_table(file: Path) -> Table:
    return read_toml(file, "utf-8-sig" if is_bundled(file) else None)


def load_pack(name: str) -> Pack:
    return load_folders(pack_folders(name))


def load_folders(folders: list[Path], check: bool = False) -> Pack:
    """Names are checked in the user's files; in the bundled ones too with `check`, which their tests ask for."""
    files = [file for folder in folders for file in rule_files(folder)]
    stamps = tuple((file, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    return _load(folders[0].name, stamps, check)


@lru_cache(maxsize=16)
def _load(pack_id: str, stamps: tuple[tuple[Path, int, int], ...], check: bool) -> Pack:
    tables = {file: read_table(file) for file, *_ in stamps}
    merged: Table = {}
    for table in tables.values():
        merged = _merged(merged, _respelt(table, merged))
    try:
        pack = Pack.model_validate(merged | {"id": pack_id})
    except ValidationError as error:
        raise CompanionError("\n".join(explained(tables, merged, error))) from error
    checked = tuple(f"{file}:" for file in tables if check or not is_bundled(file))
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
