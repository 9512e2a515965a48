"""What the LLM is told about a line, within a fixed number of tokens."""

from collections.abc import Iterable, Sequence

from companion.engine.mentions import named_in
from companion.engine.state import Character, Sheet, State
from companion.llm import prompts
from companion.llm.prompts import as_data, most_tokens
from companion.packs.moves import Move
from companion.talk import Line

CONTEXT_LINES = 4
LAST_LINE_BYTES = 700
EARLIER_LINE_BYTES = 240
ROW_BYTES = 160
MOST_HOURGLASSES = 6


def question(lines: Sequence[Line], state: State, moves: Sequence[Move], tokens: int) -> str:
    """The parts that change least come first, so that a server can reuse its work on them."""
    *earlier, last = lines[-CONTEXT_LINES - 1 :]
    named = named_in(" ".join(line.text[-2000:] for line in (last, *reversed(earlier))), state)
    npcs = [each for name in named for each in state.entities.values() if each.name == name]
    glasses = sorted(state.hourglasses.values(), key=lambda each: -each.session)[:MOST_HOURGLASSES]
    parts = {
        "last": [_spoken(last, LAST_LINE_BYTES)],
        "moves": _listed(moves, tokens // 2),
        "earlier": [_spoken(line, EARLIER_LINE_BYTES) for line in reversed(earlier)],
        "characters": [_described(each) for each in (*state.characters.values(), *npcs)],
        "hourglasses": [_clipped(each.name, ROW_BYTES) for each in glasses],
    }
    template = prompts.load("judge_talk", **dict.fromkeys(parts, ""))
    kept = _fitted(parts, tokens - most_tokens(template))
    return prompts.load(
        "judge_talk",
        characters="\n".join(kept["characters"]),
        hourglasses="; ".join(kept["hourglasses"]),
        moves="\n".join(kept["moves"]),
        earlier="\n".join(reversed(kept["earlier"])),
        last="".join(kept["last"]),
    )


def _fitted(parts: dict[str, list[str]], tokens: int) -> dict[str, list[str]]:
    """The line and the moves, then the other parts a row at a time in turn, so that none crowds out the rest."""
    rows = [
        (0 if part in ("last", "moves") else rank, part, row) for part in parts for rank, row in enumerate(parts[part])
    ]
    kept: dict[str, list[str]] = {part: [] for part in parts}
    for _, part, row in sorted(rows, key=lambda each: each[0]):
        if (cost := most_tokens(f"{row}; ")) <= tokens:
            kept[part].append(row)
            tokens -= cost
    return kept


def _listed(moves: Sequence[Move], tokens: int) -> list[str]:
    """A long list has its triggers cut short rather than any move left out."""
    each_bytes = tokens * prompts.BYTES_PER_TOKEN // max(len(moves), 1)
    rows = [(f"- {as_data(move.name)}: ", as_data(move.trigger).removeprefix("When ")) for move in moves]
    return [name + _cut(trigger, min(ROW_BYTES, each_bytes - len(name) - 4)) for name, trigger in rows]


def _spoken(line: Line, most_bytes: int) -> str:
    speaker = f"{_clipped(line.speaker, 40)}: " if line.speaker else ""
    return f"> {speaker}{_clipped(line.text, most_bytes)}"


def _described(someone: Sheet) -> str:
    facts: Iterable[str | None] = ("PC", someone.class_name, someone.player) if isinstance(someone, Character) else ()
    tags = "".join(f" [{tag}]" for tag in someone.tags)
    return _cut(as_data(f"- {someone.name} ({', '.join(filter(None, facts)) or 'NPC'}){tags}"), ROW_BYTES)


def _clipped(text: str, most_bytes: int) -> str:
    """A long turn opens with its subject and closes with its point, so its middle is what goes."""
    data = as_data(text).encode(errors="replace")
    if len(data) > most_bytes:
        data = data[: most_bytes // 2] + b" ... " + data[-most_bytes // 2 :]
    return data.decode(errors="ignore")


def _cut(text: str, most_bytes: int) -> str:
    return text.encode(errors="replace")[: max(most_bytes, 0)].decode(errors="ignore")
