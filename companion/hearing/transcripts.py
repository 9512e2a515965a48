"""Reading talk that is already text: JSON Lines, subtitles or plain lines."""

import html
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from companion.errors import CompanionError
from companion.files import MEGABYTE, read_text
from companion.hearing.bylines import attributed, under_headings
from companion.talk import Utterance

MAX_BYTES = 20 * MEGABYTE
MAX_ROW_CHARACTERS = 20_000
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SUBTITLE_SUFFIXES = (".srt", ".vtt")
SUFFIXES = (*JSON_SUFFIXES, *SUBTITLE_SUFFIXES, ".txt", ".text", ".md", ".log", "")

CUE_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"  # Teams has written 0:0:3.25.
TIMING = re.compile(rf"({CUE_TIME})\s*-->\s*({CUE_TIME})")
COMMENT = re.compile(r"\s*(?:NOTE|STYLE|REGION)(?:\s|$)")
COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
VOICE = re.compile(r"<v(?:\.[\w.-]{1,50})? ([^<>]{1,80})>")
MARKUP = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt|\d[\d:.]{4,12})(?:[ .][^<>]{0,200})?>|\{\\[^{}]{0,50}\}", re.I)

JSON_ROW = '{"speaker": "Ada", "text": "I run."}'

Row = tuple[str, Utterance]
"""With its place in the file, for errors."""


def is_transcript(path: Path) -> bool:
    """Whether a file is text, not sound. With no suffix to go by, it is text."""
    return path.suffix.lower() in SUFFIXES


def read_transcript(path: Path) -> list[Utterance]:
    """One utterance for each row. Blank lines are not rows."""
    # Not splitlines(): a JSON string may hold U+2028 and its kin.
    lines = [line.strip() for line in read_text(path, MAX_BYTES).split("\n")]
    opening = [line for line in lines if line][:10]
    suffix = path.suffix.lower()
    if opening and (suffix in JSON_SUFFIXES or opening[0].startswith('{"')):
        rows = _json_rows(lines, path)
    elif any(map(TIMING.match, opening)) or (opening and suffix in SUBTITLE_SUFFIXES):
        rows = _cues(lines, path)
    else:
        rows = _plain_rows(lines)
    return [_checked(row, path) for row in rows]


def _checked(row: Row, path: Path) -> Utterance:
    where, utterance = row
    if len(utterance.text) > MAX_ROW_CHARACTERS:
        raise CompanionError(
            f"{path}, {where}: over the limit of {MAX_ROW_CHARACTERS:,} characters. Put each turn on a line."
        )
    if "\0" in utterance.text:
        raise CompanionError(f"{path} is not a text file. A recording needs its suffix, such as .wav or .mp3.")
    return utterance


def _tidy(text: str) -> str:
    # JSON can spell half a surrogate pair, which could be neither stored nor printed.
    text = text.encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", COLOUR.sub("", text)).split())


def _plain_rows(lines: list[str]) -> Iterator[Row]:
    places = [f"line {number}" for number, line in enumerate(lines, 1) if line]
    rows = [_tidy(line) for line in lines if line]
    return ((places[at], said) for at, said in list(under_headings(rows)) or enumerate(attributed(rows)))


def _json_rows(lines: list[str], path: Path) -> Iterator[Row]:
    for where, row in _json_list(lines) or _json_lines(lines, path):
        if not isinstance(row, dict) or not isinstance(row.get("text"), str):
            raise CompanionError(f'{path}, {where}: expected an object with words under "text", like {JSON_ROW}.')
        speaker = row.get("speaker")
        named = _tidy(str(speaker)) if isinstance(speaker, str | int) else ""
        yield where, Utterance(text=_tidy(row["text"]), speaker=named or None)


def _json_list(lines: list[str]) -> list[tuple[str, object]]:
    """The rows of a file that is one list, bare or under "segments" as Whisper writes it. Of any other, none."""
    try:
        document = json.loads("\n".join(lines))
    except ValueError, RecursionError:
        return []
    rows = document.get("segments") if isinstance(document, dict) else document
    return [(f"item {number}", row) for number, row in enumerate(rows, 1)] if isinstance(rows, list) else []


def _json_lines(lines: list[str], path: Path) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(lines, 1):
        try:
            yield from [(f"line {number}", json.loads(line))] if line else ()
        except (ValueError, RecursionError) as error:
            why = f" ({error.msg}: column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
            raise CompanionError(
                f"{path}, line {number}: not valid JSON{why}. Put one object on each line, like {JSON_ROW}."
            ) from error


def _cues(lines: list[str], path: Path) -> Iterator[Row]:
    timings = [(at, timing) for at, line in enumerate(lines) if (timing := TIMING.match(line))]
    if not timings and not any(line.startswith("WEBVTT") for line in lines):
        raise CompanionError(f"{path} has no subtitles in it: no line reads like 00:00:01,000 --> 00:00:03,000.")
    limits = [at for at, _ in timings[1:]] + [len(lines)]
    raws = [
        _tidy(_cue_text(lines[at + 1 : end], last=end == len(lines)))
        for (at, _), end in zip(timings, limits, strict=False)
    ]
    texts = [_tidy(html.unescape(MARKUP.sub("", raw))).removeprefix("- ") for raw in raws]
    for (at, timing), raw, text, said in zip(timings, raws, texts, attributed(texts), strict=True):
        if voice := VOICE.search(raw):
            said = Utterance(text=text, speaker=_tidy(html.unescape(voice[1])))
        yield f"line {at + 1}", said.but(start=_seconds(timing[1]), end=_seconds(timing[2]))


def _cue_text(lines: list[str], last: bool) -> str:
    """What lies between two timings, less any comment and the next cue's label."""
    *before, end = "\n".join(lines).rstrip().split("\n")
    # A label touches its timing, unless every line of the file has a blank one after it.
    numbered = end.isdigit() and (any(before) or lines[-1] == end)
    named = bool(before) and not before[-1] and lines[-1] == end
    kept = before if not last and (numbered or named) else [*before, end]
    blocks = "\n".join(kept).split("\n\n")
    return " ".join(block for block in blocks if not COMMENT.match(block))


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False)), 3)
