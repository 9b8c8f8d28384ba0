"""Reference files that are kept beside the checkout, not in it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def outside(name):
    """The path of a reference file. Skips the test where it is absent."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"{name} is not part of the repository, and is not in {DATA}")
    return path
