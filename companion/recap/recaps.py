"""The four recaps of a session, always made afresh from the ledger."""

from datetime import date
from typing import TYPE_CHECKING, Literal

from companion.errors import CompanionError
from companion.ledger.ledger import Ledger
from companion.packs.pack import Pack
from companion.recap import bookkeeping, markdown
from companion.recap.edits import Edits, apply_edits, find_edits
from companion.recap.markdown import bullets, plain, plural, section
from companion.recap.narration import Narration
from companion.recap.record import Record

if TYPE_CHECKING:
    from companion.llm.client import Llm

Kind = Literal["world", "players", "previously", "prep"]

MAX_EDIT_CHARACTERS = 200_000
MAX_EDIT_ROWS = 3000


def recap(ledger: Ledger, pack: Pack, session: int, kind: Kind, obsidian: bool = False) -> str:
    """Markdown, with the World's edits laid over it. Uses an LLM's prose where it is stored, and never waits for it."""
    record = _record(ledger, pack, session, kind)
    text = apply_edits(_generated(record, kind), _edits(ledger, session, kind))
    if obsidian:
        state = record.state
        named = (state.characters, state.entities, state.agents, state.hourglasses)
        return markdown.with_obsidian_links(text, [each.name for table in named for each in table.values()])
    return text


def printable(ledger: Ledger, pack: Pack, session: int, kind: Kind) -> str:
    """A whole HTML page, with no script and nothing to fetch."""
    return markdown.printable(recap(ledger, pack, session, kind), f"{ledger.name}, session {session}")


def save_edit(ledger: Ledger, pack: Pack, session: int, kind: Kind, text: str | None, shown: str | None = None) -> None:
    """`text` is the whole recap as the World wants it. None, or nothing but blanks, takes back all their edits.

    `shown` is the recap that they began from, so that rows which have come or gone since are not taken for their doing.
    """
    if any(each and (len(each) > MAX_EDIT_CHARACTERS or each.count("\n") > MAX_EDIT_ROWS) for each in (text, shown)):
        raise CompanionError(f"A recap can have {MAX_EDIT_CHARACTERS:,} characters and {MAX_EDIT_ROWS:,} rows at most.")
    generated = _generated(_record(ledger, pack, session, kind), kind)
    if not (text and text.strip()):
        text = generated
    elif shown is not None:
        text = apply_edits(apply_edits(generated, _edits(ledger, session, kind)), find_edits(shown, text))
    ledger.save_recap(session, kind, find_edits(generated, text).model_dump_json())


def write_prose(ledger: Ledger, pack: Pack, session: int, llm: Llm) -> None:
    """Have the LLM write what it has not yet written. Blocks. If it raises CompanionError, every recap still works."""
    Narration(Record(ledger, pack, session), for_players=True).prose.write(llm)


def _record(ledger: Ledger, pack: Pack, session: int, kind: Kind) -> Record:
    """Prep is for the next session, which finds whatever was done in deleted ones between."""
    return Record(ledger, pack, session, ledger.session_after(session) - 1 if kind == "prep" else None)


def _edits(ledger: Ledger, session: int, kind: Kind) -> Edits:
    return Edits.model_validate_json(ledger.recap(session, kind) or "{}")


def _generated(record: Record, kind: Kind) -> str:
    name, number = plain(record.ledger.name), record.session.number
    narration = Narration(record, for_players=kind in ("players", "previously"))
    played = date.fromtimestamp(record.lines[0].at if record.lines else record.session.started_at)
    day = f"{played.day} {played:%B %Y}"
    if kind == "world":
        title = f"# {name}, session {number}\n\n*{day}. For the {plain(record.pack.gm_title)} only.*"
        body = [*narration.scenes(), *_world_sections(record)]
    elif kind == "players":
        title, body = f"# {name}, session {number}\n\n*{day}*", narration.scenes()
    elif kind == "previously":
        title, body = f"# Previously, in {name}…", narration.previously()
    else:
        from companion.recap.prep import prep_sections

        unplayed = not record.state.session_ended and record.ledger.played_at(number) is None
        title = f"# {name}: prep for session {number if unplayed else record.state.session + 1}"
        body = [section("Where you left off", *narration.ending()), *prep_sections(record)]
    return "\n\n".join([title, *(list(filter(None, body)) or ["Nothing to tell yet."])]) + "\n"


def _world_sections(record: Record) -> list[str]:
    return [
        section("Sheets and tags", bullets(bookkeeping.sheets(record))),
        section("Notes", bullets(bookkeeping.notes(record))),
        section(plural(record.pack.hourglass_title), bullets(bookkeeping.hourglasses(record))),
        section("Loose ends", bullets(bookkeeping.loose_ends(record))),
    ]
