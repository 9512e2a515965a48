"""Benchmarks. docs/performance.md has their figures."""

import companion  # noqa: F401  It sets up NumPy's threads, so it must come first, as it does in play.
