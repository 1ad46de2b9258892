import pytest

from tests.tools.report.witness import SCREEN, Witness


@pytest.fixture
def language(request):
    return request.config.getoption("report_language", "en")


@pytest.fixture
def machine(request, make_machine, language):
    """Speaks the report's language. An indirect parameter gives it settings."""
    return make_machine(lang=language, size=SCREEN, settings=getattr(request, "param", ""))


@pytest.fixture
def witness(request, machine, language, record_property):
    folder = request.config.getoption("report_folder", None)
    return Witness(machine, language, folder, lambda note: record_property("evidence", note))
