"""Word error and errors on names, beside stock faster-whisper, on spoken scripts and on real meetings.

With 300 names, the script's own lie shuffled among invented ones, and rise to the front only once they have been heard.
"""

import random
from collections import defaultdict
from collections.abc import Sequence

from bench import room
from companion.hearing.audio import Samples
from companion.hearing.ears import Ears
from companion.hearing.names import Names
from companion.hearing.settings import HearingSettings

SCENE_LINES = 30
ONSETS = ("b", "br", "c", "d", "f", "g", "h", "j", "k", "l", "m", "n", "p", "r", "s", "st", "t", "th", "v", "w", "z")
ENDINGS = ("", "n", "r", "l", "s", "th", "ck", "nd", "m")


def invented(count: int) -> list[Names]:
    chance, names = random.Random(0), set()
    while len(names) < count:
        syllables = [chance.choice(ONSETS) + chance.choice("aeiou") for _ in range(chance.choice((2, 2, 3)))]
        names.add(("".join(syllables) + chance.choice(ENDINGS)).title())
    return [Names(name=name) for name in sorted(names)]


def hear(
    settings: HearingSettings,
    samples: Samples,
    party: Sequence[Names],
    others: Sequence[Names],
    hindsight: bool = False,
) -> str:
    lines: list[str] = []

    def names() -> list[Names]:
        scene = " ".join(lines[-SCENE_LINES:])
        return [*party, *sorted(others, key=lambda each: each.name not in scene)]

    with room.as_file(samples) as path:
        for line in Ears(settings, names, print).transcribe(path, hindsight=hindsight):
            lines.append(line.text)
    return " ".join(lines)


def main() -> None:
    options = room.parser(__doc__)
    options.add_argument("--meetings", action="store_true", help="the real meeting clips in place of the scripts")
    args = options.parse_args()
    settings, baseline = room.settings(args), room.Baseline(args)
    totals: dict[str, room.Errors] = defaultdict(room.Errors)

    def stock(samples: Samples) -> str:
        return " ".join(heard.text for heard in baseline.listen(samples))

    if args.meetings:
        for path in sorted(args.shared.glob("audio/meetings/*.flac")):
            samples, said = room.sound(path), path.with_suffix(".txt").read_text("utf-8")
            totals["baseline"] += room.word_errors(said, stock(samples))
            totals["companion"] += room.word_errors(said, hear(settings, samples, [], []))
            totals["import"] += room.word_errors(said, hear(settings, samples, [], [], hindsight=True))
    for session in [] if args.meetings else room.sessions(args):
        party, npcs = session.people("characters"), session.people("npcs")
        crowd = npcs + invented(300 - len(session.names))
        random.Random(0).shuffle(crowd)
        for label, heard, names in [
            ("baseline", stock(session.samples), session.names),
            ("no names", hear(settings, session.samples, [], []), session.names),
            ("the script's names", hear(settings, session.samples, party, npcs), session.names),
            ("300 names", hear(settings, session.samples, party, crowd), party + crowd),
        ]:
            totals[label] += room.word_errors(session.text, heard, names)

    print(f"{'':20}{'words':>7}{'word error':>12}{'names':>7}{'name errors':>13}{'other errors':>14}")
    for label, each in totals.items():
        others = each.errors - each.name_errors
        print(f"{label:20}{each.words:7}{each.percent:11.1f}%{each.names:7}{each.name_errors:13}{others:14}")


if __name__ == "__main__":
    main()
