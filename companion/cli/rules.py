"""The commands on the rules alone."""

import json
from pathlib import Path

import click

from companion.cli import options
from companion.cli.options import print_json
from companion.errors import CompanionError


def _faces(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, ...]:
    try:
        return tuple(int(face) for face in (text or "").replace(",", " ").split())
    except ValueError as error:
        raise click.BadParameter(f'"{text}" is not a list of faces, such as 4,5.') from error


@click.command()
@click.argument("move")
@click.option("--party", type=options.FILE, metavar="FILE", required=True, help="A party file (TOML).")
@click.option("--as", "actor", metavar="PC", required=True, help="Who rolls.")
@click.option("--dice", metavar="4,5", required=True, callback=_faces, help="The faces thrown.")
@options.as_json
def roll(move: str, party: Path, actor: str, dice: tuple[int, ...], as_json: bool) -> None:
    """Resolve one roll, and store nothing.

    Earlier questions and situational conditions are skipped.
    """
    from companion.engine.quick import just_roll
    from companion.packs.loader import load_pack
    from companion.table.parties import opening

    if not dice:
        raise click.BadParameter("Give the faces thrown, such as 4,5.", param_hint="--dice")
    players = options.party(party, None)
    result = just_roll(load_pack(players.rules), opening(players).state, move, actor, dice)
    if as_json:
        print_json(result.model_dump(exclude={"text"}))
    else:
        click.echo(result.text)


@click.command()
@options.pack_name
@options.as_json
def moves(rules: str | None, as_json: bool) -> None:
    """List a game's moves and their triggers."""
    from companion.packs.loader import DEFAULT_PACK, load_pack

    for move in load_pack(rules or DEFAULT_PACK).moves:
        if as_json:
            print_json(
                {"name": move.name, "class": move.class_name, "starting": move.starting, "trigger": move.trigger}
            )
        else:
            click.echo(f"{move.name:28} {(move.class_name or 'common') + '*' * move.starting:12} {move.trigger}")


@click.group()
def rules() -> None:
    """Check homebrew rules."""


@rules.command()
@click.argument("packs", nargs=-1, metavar="[PACK|FOLDER]...")
def check(packs: tuple[str, ...]) -> None:
    """Name each fault in these packs, or in all, with its likely fix."""
    from companion.packs.check import check_pack
    from companion.packs.loader import pack_names

    checked = packs or pack_names()
    if faults := [fault for pack in checked for fault in check_pack(pack)]:
        raise CompanionError("\n".join(faults))
    click.echo(f"No faults in {', '.join(checked)}.")


@rules.command()
def schema() -> None:
    """Print the JSON Schema of a pack's files."""
    from companion.packs.check import json_schema

    click.echo(json.dumps(json_schema(), indent=2))


COMMANDS = [roll, moves, rules]
