"""Lines heard where nobody speaks, with names primed, beside the baseline's."""

from collections.abc import Iterator

import numpy as np

from bench import room
from bench.words import invented
from companion.hearing.audio import RATE, Samples, silence
from companion.hearing.ears import Ears

LENGTH = 60 * RATE


def knocks(chance: np.random.Generator) -> Samples:
    """Mugs, knuckles and dice: bursts that ring at some pitch and die away."""
    table = chance.normal(0, 0.001, LENGTH)
    seconds = np.arange(RATE // 4) / RATE
    for at in chance.integers(0, LENGTH - len(seconds), 150):
        ring = np.sin(2 * np.pi * chance.uniform(90, 2500) * seconds) + chance.normal(0, 0.5, len(seconds))
        table[at : at + len(seconds)] += chance.uniform(0.02, 0.4) * ring * np.exp(-seconds * chance.uniform(15, 120))
    return table.astype(np.float32)


def sounds(tunes: list[Samples]) -> Iterator[tuple[str, Samples]]:
    chance = np.random.default_rng(0)
    yield "silence", silence(LENGTH / RATE)
    yield "hiss", chance.normal(0, 0.03, LENGTH).astype(np.float32)
    yield "knocks", knocks(chance)
    yield "music", np.concatenate(tunes)
    yield "quiet music", np.concatenate(tunes) * np.float32(0.05)


def main() -> None:
    args = room.parser(__doc__).parse_args()
    ears, baseline = Ears(room.settings(args), invented(20).copy, print), room.Baseline(args)
    print(f"{'':12}{'seconds':>8}{'baseline':>10}{'companion':>11}")
    for label, samples in sounds(room.music(args)):
        with room.as_file(samples) as path:
            ours = [line.text for hindsight in (False, True) for line in ears.transcribe(path, hindsight=hindsight)]
        stock = sum(bool(heard.text) for heard in baseline.listen(samples))
        print(f"{label:12}{len(samples) // RATE:8}{stock:10}{len(ours):11}  {' | '.join(ours)}")


if __name__ == "__main__":
    main()
