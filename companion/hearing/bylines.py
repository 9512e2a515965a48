"""Finding who said each row of a transcript: a name in front of it, or in a heading above it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from companion.talk import Utterance

CLOCK = r"(?:\d{1,3}:)?\d{1,2}:\d{2}(?:[.,]\d{1,3})?"
DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},? "
TIME = rf"{CLOCK}(?: ?[AaPp][Mm])?"
STAMP = re.compile(rf"[\[(](?:{DATE})?{TIME}[\])]\s*|(?:{DATE}|(?=\d+:\d\d:)){TIME}\s+(?:[-–]\s+)?")
PREFIX = re.compile(r"\**([^\W\d_][\w.'’()-]{0,30}(?: [\w.'’()-]{1,30}){0,3})\**\s?:\**(?:\s+|(?=[^\W\d_]))")
# Words that start a spoken line with a colon after them, and name nobody.
NOT_SPEAKER = re.compile(
    r"(?:i|notes?|tag|hourglass|reminder|secret|question|answer|okay|ok|so|well|right|yes|no|look|listen|wait|also"
    r"|actually|seriously|remember)(?: |$)",
    re.IGNORECASE,
)
SCREEN_NAME = r"(?P<name>[^:!?\"“]{1,60}?)"
LABEL = re.compile(rf"(?!(?i:he|she|it|we|you|they|the|and|then) ){SCREEN_NAME}: ")
HEADINGS = [
    re.compile(rf"{SCREEN_NAME} [—–] (?:{DATE}|\w+ at )?{TIME}"),  # Copied from Discord.
    re.compile(rf"\[{DATE}{TIME}\] {SCREEN_NAME}(?<!\.)"),  # DiscordChatExporter.
    re.compile(rf"\[{SCREEN_NAME}\] {TIME}"),  # Zoom's captions.
    # Zoom's chat. A private message's mark stays with the name, which keeps it out of recaps.
    re.compile(rf"(?:{DATE})?{TIME} From {SCREEN_NAME} to [^:]{{1,80}}?(\((?:direct message|privately)\))? ?:", re.I),
]


def attributed(rows: list[str]) -> list[Utterance]:
    """Each row without the time and `Name:` in front of it."""
    rows = [row[stamp.end() :] if (stamp := STAMP.match(row)) else row for row in rows]
    names = _screen_names(rows)
    return [_spoken(row, names) for row in rows]


def under_headings(rows: list[str]) -> Iterator[tuple[int, Utterance]]:
    """For a chat log that puts each speaker's name on a row of its own, the other rows by place. Else nothing."""
    names = list(map(_heading, rows))
    followed = sum(1 for name, after in pairwise(names) if name and not after)
    stamped = sum(1 for row, name in zip(rows, names, strict=True) if not name and STAMP.match(row))
    if any(names[:10]) and followed > stamped and followed * 2 > sum(map(bool, names)):
        speaker = None
        for at, (row, name) in enumerate(zip(rows, names, strict=True)):
            speaker = name or speaker
            if not name:
                yield at, Utterance(text=row, speaker=speaker)


def _heading(row: str) -> str | None:
    found = next(filter(None, (heading.fullmatch(row) for heading in HEADINGS)), None)
    return found and " ".join(filter(None, found.groups()))


def _screen_names(rows: list[str]) -> set[str]:
    """Where most rows have a label, one that recurs is a speaker however it is spelt, as "Tilly's iPhone" is."""
    labels = Counter(label["name"] for label in map(LABEL.match, rows) if label)
    if labels.total() * 2 <= len(rows):
        return set()
    return {name for name, count in labels.items() if count > 1 and not NOT_SPEAKER.match(name)}


def _spoken(row: str, screen_names: Collection[str]) -> Utterance:
    if (prefix := PREFIX.match(row)) and _is_speaker(prefix[1]):
        return Utterance(text=row[prefix.end() :], speaker=prefix[1])
    if (label := LABEL.match(row)) and label["name"] in screen_names:
        return Utterance(text=row[label.end() :], speaker=label["name"].strip("* "))
    return Utterance(text=row)


def _is_speaker(label: str) -> bool:
    """Tells "Mother Quill:" from "I tell him:"."""
    _, *rest = label.split()
    return not NOT_SPEAKER.match(label) and not (rest and rest[-1][0].islower())
