"""How far behind the loop falls in an hour of talk with no lulls, on the simulated clock of bench.latency."""

import resource
from dataclasses import replace

import numpy as np

from bench import latency, room
from companion.hearing.audio import RATE

BREATH_S = 0.3


def main() -> None:
    options = room.parser(__doc__)
    options.add_argument("--minutes", type=float, default=60)
    options.set_defaults(lines=10_000)
    args = options.parse_args()
    session = next(room.sessions(args))
    talk = np.concatenate([session.samples[int(a * RATE) : int((b + BREATH_S) * RATE)] for a, b in session.spans])
    session = replace(session, samples=np.resize(talk, int(args.minutes * 60 * RATE)))
    del talk
    behind_s: list[float] = []
    waits_s = [line.ready - line.end for line in latency.simulated(args, session, behind_s.append)]
    own_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - session.samples.nbytes / 2**20
    print(f"{args.model}, {args.threads} threads, {args.minutes:g} minutes, {len(waits_s)} lines")
    for label, seconds in (("a clip, from its cut to its words", behind_s), ("a line, from its end", waits_s)):
        median, rare, longest = np.percentile(seconds, (50, 99, 100))
        print(f"{label}: median {median:.2f} s, 99th {rare:.2f} s, longest {longest:.2f} s")
    print(f"peak memory {own_mb:.0f} MB, less the benchmark's audio")


if __name__ == "__main__":
    main()
