"""Things that players might say, by the move that they trigger or only seem to."""

from pathlib import Path

from companion.errors import CompanionError
from companion.files import validate
from companion.packs.loader import example_files, pack_folders, read_table
from companion.packs.pack import Pack
from companion.values import Described


class Examples(Described):
    examples: tuple[str, ...] = ()
    near_misses: tuple[str, ...] = ()


def load_examples(pack: Pack) -> dict[str, Examples]:
    """For every move of the pack: those written in the move, then those in the pack's examples folders."""
    return examples_in(pack, pack_folders(pack.id))


def examples_in(pack: Pack, folders: list[Path]) -> dict[str, Examples]:
    found = {move.name: Examples(examples=move.examples, near_misses=move.near_misses) for move in pack.moves}
    for folder in folders:
        for file in example_files(folder):
            for heading, table in read_table(file).items():
                try:
                    name = pack.move(heading).name
                except CompanionError as error:
                    raise CompanionError(f"{file}: {error}") from error
                old, new = found[name], validate(Examples, table, f"{file}: {heading}")
                found[name] = Examples(
                    examples=old.examples + new.examples, near_misses=old.near_misses + new.near_misses
                )
    return found
