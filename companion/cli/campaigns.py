"""The commands on a stored campaign. None of them loads a speech model."""

from contextlib import closing
from pathlib import Path

import click

from companion.cli import options
from companion.cli.options import FILE, print_json, warn
from companion.errors import CompanionError


@click.command()
@click.argument("campaign", type=options.CAMPAIGN)
@options.party_file
@options.pack_name
def new(campaign: str, party: Path | None, rules: str | None) -> None:
    """Create a campaign."""
    from companion.table.campaign import Campaign

    with closing(Campaign.create(campaign, options.party(party, rules))) as made:
        names = ", ".join(pc.name for pc in made.state.characters.values()) or "no characters yet"
        click.echo(f'Created "{made.ledger.name}" ({made.pack.title}) with {names}.')


@click.command("list")
def list_() -> None:
    """List the campaigns, the last played first."""
    from companion.table.library import summaries

    for each in summaries():
        click.echo(f"{each.name}\t{each.rules}\t{each.sessions} session{'s' * (each.sessions != 1)}")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("campaign", type=options.CAMPAIGN)
@click.argument("text", nargs=-1, required=True)
def do(campaign: str, text: tuple[str, ...]) -> None:
    """Carry out one typed command, as on the page.

    For example: note ..., tag Garrick frightened, advance HOURGLASS [to N], scene, end session, undo.
    """
    from companion.cli.wording import asking
    from companion.engine.commands import EndSession
    from companion.engine.prompts import prompt
    from companion.engine.typed import HelpWanted
    from companion.table import recap_files

    with options.opened(campaign) as opened:
        try:
            command = opened.parse(" ".join(text))
        except HelpWanted as wanted:
            click.echo("\n".join(f"{each.usage}\n    {each.meaning}" for each in wanted.usages))
            return
        click.echo(f"Undone: {opened.undo().summary}" if command is None else opened.do(command).summary)
        if isinstance(command, EndSession) and opened.ledger.has_session(opened.state.session):
            click.echo(f"The recap is in {recap_files.paths(opened.ledger, opened.state.session)[0]}")
        if question := prompt(opened.pack, opened.state):
            click.echo(asking(question))


@click.command()
@click.argument("campaign", type=options.CAMPAIGN)
@click.option("--session", type=click.IntRange(1), metavar="N", help="Which session.  [default: the latest]")
@click.option("--players", is_flag=True, help="The story alone, with no secrets.")
@click.option("--previously", is_flag=True, help="A minute to read aloud, on the last session played.")
@click.option("--prep", is_flag=True, help="The World's sheet for next time.")
@click.option("--obsidian", is_flag=True, help="Make names into [[links]].")
def recap(campaign: str, session: int | None, players: bool, previously: bool, prep: bool, obsidian: bool) -> None:
    """Print a session's recap as Markdown."""
    from companion.recap import recaps

    if prep and (players or previously):
        raise click.UsageError("--prep has the World's secrets in it, so it cannot go with --players or --previously.")
    kind: recaps.Kind = "prep" if prep else "previously" if previously else "players" if players else "world"
    with options.opened(campaign) as opened:
        number = opened.ledger.session(session).number
        if previously and session is None and (played := opened.last_played()) != number:
            warn(f"This is session {played}, the last played. For the latest, add --session {number}.")
            number = played
        try:
            opened.write_prose(number, options.config().llm)
        except CompanionError as error:
            warn(f"{error} This recap was composed without the LLM.")
        click.echo(recaps.recap(opened.ledger, opened.pack, number, kind, obsidian=obsidian), nl=False)


@click.command()
@click.argument("campaign", type=options.CAMPAIGN)
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 200), default=10, show_default=True, help="How many to show.")
@click.option("--index", is_flag=True, help="First make every line searchable by meaning, however long it takes.")
@options.as_json
def search(campaign: str, query: tuple[str, ...], limit: int, index: bool, as_json: bool) -> None:
    """Find lines and notes, by their words and by meaning."""
    from companion.memory.search import Search

    with options.opened(campaign) as opened:
        if index:
            options.index_all(opened)
        finder = Search(opened.ledger)
        finder.index(options.PASSAGES_AT_ONCE)
        hits = finder.find(" ".join(query), limit)
        for hit in hits:
            if as_json:
                print_json(hit.model_dump(mode="json", exclude_none=True))
            else:
                when = f"session {hit.session}" if hit.session else "prep"
                standing = f" (no. {hit.note}, {hit.status})" if hit.kind == "note" else ""
                click.echo(f"{when:12}{hit.kind:6}{hit.text}{standing}")
        if not hits:
            warn("Nothing was found.")
        if backlog := finder.backlog():
            warn(f"{backlog} older lines were matched by their words only. --index adds their meaning.")


@click.command()
@click.argument("campaign", type=options.CAMPAIGN)
@click.option("--json", is_flag=True, expose_value=False, help="One JSON document, the only format.")
def export(campaign: str) -> None:
    """Print the whole campaign, transcript included."""
    from companion.ledger import shelf
    from companion.ledger.export import export
    from companion.ledger.ledger import Ledger

    with closing(Ledger.open(shelf.find(campaign))) as ledger:
        for piece in export(ledger):
            click.echo(piece, nl=False)


@click.command()
@click.argument("campaign", type=options.CAMPAIGN)
@click.argument("file", type=FILE, required=False)
@click.option("--list", "only_list", is_flag=True, help="List the backups, oldest first, and restore nothing.")
def restore(campaign: str, file: Path | None, only_list: bool) -> None:
    """Bring back a backup or an export.

    With no FILE, the backup from the start of the latest session. What it replaces is kept as a backup.
    """
    from companion.ledger import backups, shelf
    from companion.table.restoring import restore

    if only_list:
        if made := backups.of_campaign(shelf.find(campaign)):
            click.echo("\n".join(map(str, made)))
        else:
            warn("There are no backups yet.")
    else:
        source, replaced = restore(campaign, file)
        click.echo(f'Restored "{campaign}" from {source}.')
        if replaced:
            warn(f"What it replaced is kept as {replaced}")


@click.command("delete-session")
@click.argument("campaign", type=options.CAMPAIGN)
@click.argument("session", type=click.IntRange(1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete_session(campaign: str, session: int, yes: bool) -> None:
    """Erase a session's talk and whatever quotes it."""
    with options.opened(campaign) as opened:
        lines = len(opened.ledger.lines.of_session(opened.ledger.session(session).number))
        if not yes:
            click.confirm(
                f"This erases the {lines} lines of session {session} and the notes taken from them for good, "
                "from backups too. Go on?",
                abort=True,
            )
        opened.delete_session(session)
    click.echo(f"Session {session} is erased.")


COMMANDS = [new, list_, do, recap, search, export, restore, delete_session]
