"""Who spoke: each voice is enrolled from its first line of 3 s or more, and its other lines over 2 s are named.

Lines are cut at the script's or the corpus's own times. In the meetings, turns are cut into pieces of 6 s at most, and
other people often talk over them.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from bench import room
from companion.hearing.audio import RATE, Samples
from companion.hearing.prints import Print
from companion.hearing.voices import Voices
from companion.talk import Utterance

ENROL_S, LEAST_S, PIECE_S = 3, 2, 6
ALONE_OVERLAP = 0.25

Turn = tuple[str, Samples]


def tally(turns: list[Turn], every: int = 1) -> Counter[str]:
    """`every` = 2 enrols only every other voice."""
    voices, count = Voices(), Counter[str]()
    heard = [(who, Utterance(text="", start=at), Print.of(said)) for at, (who, said) in enumerate(turns)]
    enrolled = {who: at for at, (who, said) in reversed(list(enumerate(turns))) if len(said) >= ENROL_S * RATE}
    enrolled = dict(sorted(enrolled.items())[::every])
    for who, line, print_ in (heard[at] for at in enrolled.values()):
        voices.remember(line, print_)
        voices.learn(who, line, enrolling=True)
    for at, (who, line, print_) in enumerate(heard):
        if at not in enrolled.values():
            named = voices.identify(print_)
            voices.remember(line, print_)
            verdict = "unknown" if named is None else "right" if named == who else "wrong"
            count[verdict if who in enrolled else f"stranger {verdict}"] += 1
    return count


def scripts(args: argparse.Namespace) -> Iterator[list[Turn]]:
    for session in room.sessions(args):
        yield [
            (row["speaker"], session.samples[int(start * RATE) : int(end * RATE)])
            for row, (start, end) in zip(session.rows, session.spans, strict=True)
            if end - start > LEAST_S
        ]


def meetings(args: argparse.Namespace, most_overlap: float) -> list[list[Turn]]:
    """Clips that share a speaker are of one meeting."""
    clips: list[list[Turn]] = []
    for path in sorted(args.shared.glob("audio/meetings/*.rttm")):
        samples, turns = room.sound(path.with_suffix(".flac")), []
        rows = [row.split() for row in path.read_text("utf-8").splitlines()]
        spans = [(row[7], int(float(row[3]) * RATE), int((float(row[3]) + float(row[4])) * RATE)) for row in rows]
        talking = np.zeros(len(samples))
        for _, start, end in spans:
            talking[start:end] += 1
        for who, start, end in spans:
            for piece in np.array_split(
                np.arange(start, min(end, len(samples))), (end - start) // (PIECE_S * RATE) + 1
            ):
                if len(piece) > LEAST_S * RATE and np.mean(talking[piece] > 1) <= most_overlap:
                    turns.append((who, samples[piece]))
        same = next((clip for clip in clips if {who for who, _ in clip} & {who for who, _ in turns}), None)
        if same is None:
            clips.append(turns)
        else:
            same.extend(turns)
    return clips


def main() -> None:
    options = room.parser(__doc__)
    options.set_defaults(lines=10_000)
    args = options.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for turns in scripts(args):
        totals["scripts"] += tally(turns)
        totals["half enrolled"] += tally(turns, every=2)
    for label, most_overlap in (("meetings", 1), ("...speaking alone", ALONE_OVERLAP)):
        for turns in meetings(args, most_overlap):
            totals[label] += tally(turns)
    print(f"{'':18}{'lines':>6}{'right':>7}{'wrong':>7}{'unknown':>9}   lines of other voices given a name")
    for label, count in totals.items():
        known = count["right"] + count["wrong"] + count["unknown"]
        right, wrong, unknown = (count[verdict] / known for verdict in ("right", "wrong", "unknown"))
        strangers = f"{count['stranger wrong']} of {count.total() - known}"
        print(f"{label:18}{known:6}{right:7.0%}{wrong:7.0%}{unknown:9.0%}   {strangers}")


if __name__ == "__main__":
    main()
