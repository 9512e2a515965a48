"""How fast a recording is imported, beside faster-whisper's default `transcribe` of the whole file, in one run."""

import time

from bench import room
from companion.hearing.audio import RATE
from companion.hearing.batches import workers_for
from companion.hearing.ears import Ears


def main() -> None:
    args = room.parser(__doc__).parse_args()
    baseline, length_s = room.Baseline(args), 0.0
    took = {"baseline": 0.0, "companion": 0.0}
    errors = dict.fromkeys(took, room.Errors())
    for session in room.sessions(args):
        ears = Ears(room.settings(args), session.names.copy, print, workers_for(len(session.samples) / RATE))
        ears.load()
        length_s += len(session.samples) / RATE
        with room.as_file(session.samples) as path:
            for label in took:
                began = time.perf_counter()
                if label == "baseline":
                    heard = baseline.transcribe(room.sound(path))
                else:
                    heard = " ".join(line.text for line in ears.transcribe(path, hindsight=True))
                took[label] += time.perf_counter() - began
                errors[label] += room.word_errors(session.text, heard)

    print(f"{args.model}, {args.threads} threads, {length_s / 60:.1f} minutes of talk")
    for label, seconds in took.items():
        print(f"{label:10}{seconds:7.1f} s{length_s / seconds:6.1f}x real time{errors[label].percent:6.1f}% word error")
    print(f"throughput {took['baseline'] / took['companion']:.2f}x")


if __name__ == "__main__":
    main()
