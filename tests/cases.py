"""Public test sets, which are kept beside the checkout and not in it."""

from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"


def shared_case(name):
    path = CASES / name
    if not path.exists():
        pytest.skip(f"the outside test data {name} is not in ../shared/cases")
    return path
