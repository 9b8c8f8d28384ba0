"""Benchmarks of the real process: `python -m tests.bench`. See docs/performance.md."""
