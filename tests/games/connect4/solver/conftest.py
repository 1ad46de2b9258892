import pytest

from kiosk.games.connect4.solver import engine, twin
from tests.environment import FULL_CHECKS


@pytest.fixture
def need():
    """Skips the test if something is missing, or fails it where KIOSK_FULL_CHECKS=1 asks for everything."""

    def require(thing, what):
        if not thing:
            (pytest.fail if FULL_CHECKS else pytest.skip)(f"needs {what}")
        return thing

    return require


@pytest.fixture
def compiled(need):
    return need(engine.COMPILED, "the C engine: install a compiler, then the project again")


@pytest.fixture(params=["C", "Python"])
def search(request):
    return request.getfixturevalue("compiled") if request.param == "C" else twin.score_between
