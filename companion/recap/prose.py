"""A session's story in an LLM's words: a paragraph for each stretch of talk that fits a small context.

It is written once, from public lines only, and serves every kind of recap.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.ledger import queries
from companion.llm import prompts
from companion.memory.vocabulary import telling
from companion.recap.edits import fingerprint
from companion.recap.grounding import unfounded
from companion.recap.record import Record, Scene
from companion.recap.secrets import Secrets
from companion.recap.story import Story
from companion.talk import Line
from companion.values import Value

if TYPE_CHECKING:
    from companion.llm.client import Llm

STORED_AS = "prose"
MATERIAL_TOKENS = 2800
"""With the instructions and the answer, this stays within a context of 4,096."""
ANSWER_TOKENS = 320
ROW_CHARACTERS = 1500
MIN_MATERIAL_WORDS = 12
FAILURES_IN_A_ROW = 3
RESULTS = {"10+": "it succeeds", "7-9": "it partly succeeds, at a cost", "6-": "it goes wrong"}


class Paragraph(Value):
    first_line: int
    last_line: int
    source: str
    """The fingerprint of what it was written from. Once that has changed, the paragraph is not used."""
    text: str
    """Empty when the LLM's answer was rejected, so that it is not asked the same again."""


class Stored(Value):
    model: str = ""
    paragraphs: tuple[Paragraph, ...] = ()
    previously: Paragraph | None = None


class Prose:
    def __init__(self, record: Record, secrets: Secrets, story: Story) -> None:
        self._record, self._secrets, self._story = record, secrets, story
        self._stored = Stored.model_validate_json(record.ledger.recap(record.session.number, STORED_AS) or "{}")
        self._rows: dict[int, str] = {}
        self._deeds = {deed.line: deed for scene in record.scenes for deed in scene.deeds}

    def of(self, scene: Scene) -> list[Paragraph]:
        """Those that lie within the scene and are still true to it."""
        ids = {line.id for line in scene.lines}
        inside = (each for each in self._stored.paragraphs if each.first_line in ids and each.last_line in ids)
        return [each for each in inside if self._stands(each, self._material(_between(scene.lines, each)))]

    def previously(self) -> str:
        stored = self._stored.previously
        return stored.text if stored and self._stands(stored, self._summary_material()) else ""

    def write(self, llm: Llm) -> None:
        """Fill in what is missing, saving as it goes. Raises CompanionError when the server keeps failing."""
        kept = [each for scene in self._record.scenes for each in self.of(scene)]
        kept = [each for each in kept if each.text or self._stored.model == llm.settings.model]
        self._stored = self._stored.but(model=llm.settings.model, paragraphs=tuple(kept))
        failures = 0
        for lines in [run for scene in self._record.scenes for run in self._unwritten(scene, kept)]:
            try:
                paragraph = self._ask(llm, "recap_scene", self._material(lines), lines)
            except CompanionError as error:
                failures += 1
                if failures == FAILURES_IN_A_ROW or getattr(error, "fault", "") != "babbling":
                    raise
                continue
            failures = 0
            paragraphs = sorted((*self._stored.paragraphs, paragraph), key=lambda each: each.first_line)
            if not self._save(self._stored.but(paragraphs=tuple(paragraphs))):
                return
        material, stored = self._summary_material(), self._stored.previously
        if material and not (stored and self._stands(stored, material)):
            self._save(self._stored.but(previously=self._ask(llm, "recap_previously", material, self._record.lines)))

    def _ask(self, llm: Llm, prompt: str, material: str, lines: list[Line]) -> Paragraph:
        text = " ".join(llm.write(prompts.load(prompt), material, max_tokens=ANSWER_TOKENS).split())
        rejected = unfounded(text, material, self._record.state) or self._secrets.touches(text)
        first, last = lines[0].id, lines[-1].id
        return Paragraph(first_line=first, last_line=last, source=fingerprint(material), text="" if rejected else text)

    def _save(self, stored: Stored) -> bool:
        """Nothing is saved if a line was struck while the LLM was writing, since it may have been retold."""
        ledger, lines = self._record.ledger, self._record.lines
        with ledger.store.writing():
            if queries.count_lines(ledger.store, lines[0].id, lines[-1].id) < len(lines):
                return False
            ledger.save_recap(self._record.session.number, STORED_AS, stored.model_dump_json())
        self._stored = stored
        return True

    def _stands(self, paragraph: Paragraph, material: str) -> bool:
        return paragraph.source == fingerprint(material) and not self._secrets.touches(paragraph.text)

    def _unwritten(self, scene: Scene, written: list[Paragraph]) -> Iterator[list[Line]]:
        """Runs of lines that no paragraph covers, cut evenly to fit the context."""
        for lines, paragraph in stretches(scene.lines, written):
            if paragraph or len(self._material(lines).split()) < MIN_MATERIAL_WORDS:
                continue
            sizes = [prompts.most_tokens(self._row(line)) for line in lines]
            even = sum(sizes) / -(-sum(sizes) // (MATERIAL_TOKENS * 9 // 10))
            start = size = 0
            for at, tokens in enumerate(sizes):
                if tokens and size and (size >= even or size + tokens > MATERIAL_TOKENS):
                    yield lines[start:at]
                    start, size = at, 0
                size += tokens
            yield lines[start:]

    def _material(self, lines: list[Line]) -> str:
        return "".join(map(self._row, lines))

    def _row(self, line: Line) -> str:
        if line.id not in self._rows:
            deed = self._deeds.get(line.id)
            told = self._story.told(line) if deed or telling(line.text, 7) else ""
            speaker = self._story.speaker(line)
            result = f" [{RESULTS[deed.tier]}]" if deed and deed.tier else ""
            row = (f"{speaker}: " if speaker else "") + told[:ROW_CHARACTERS] + result
            self._rows[line.id] = f"{prompts.as_data(row)}\n" if told and not self._secrets.hides(line) else ""
        return self._rows[line.id]

    def _summary_material(self) -> str:
        """Every paragraph, each cut to its share of the context. Empty unless most of it was written, and the end."""
        paragraphs = [each for scene in self._record.scenes for each in self.of(scene)]
        texts = [prompts.as_data(each.text) for each in paragraphs if each.text]
        if not texts or not paragraphs[-1].text or len(texts) * 2 <= len(paragraphs):
            return ""
        if self._material([line for line in self._record.lines if line.id > paragraphs[-1].last_line]):
            return ""
        share = MATERIAL_TOKENS * prompts.BYTES_PER_TOKEN // len(texts)
        return "\n".join(text.encode()[:share].decode(errors="ignore") for text in texts)


def stretches(lines: list[Line], paragraphs: list[Paragraph]) -> Iterator[tuple[list[Line], Paragraph | None]]:
    """The lines in runs, each with the paragraph that covers it, if any."""

    def covering(line: Line) -> Paragraph | None:
        return next((each for each in paragraphs if each.first_line <= line.id <= each.last_line), None)

    return ((list(run), paragraph) for paragraph, run in groupby(lines, covering))


def _between(lines: list[Line], paragraph: Paragraph) -> list[Line]:
    return [line for line in lines if paragraph.first_line <= line.id <= paragraph.last_line]
