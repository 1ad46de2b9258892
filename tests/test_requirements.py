"""Keeps the requirements, their tests, docs/testing.md and the checklist in INSTALL.md in step."""

import re
from string import Formatter

import pytest

from tests.environment import PROJECT, exhaustive
from tests.tools.report import manual
from tests.tools.report.run import run_tests
from tests.tools.report.wording import Wording, without_markdown

pytestmark = pytest.mark.requirement("C18")

ENGLISH, GERMAN = Wording("en"), Wording("de")


def mismatches(folder, *arguments):
    """Collects in a process of its own, so it does not matter which tests this run has chosen."""
    run = run_tests(folder, "en", ["--collect-only", *arguments], quiet=True)
    assert run.status == 0, [case for case in run.cases if case.outcome == "failed"]
    known = {requirement.id for requirement in ENGLISH.requirements}
    marked = {id: case.id for case in run.cases for id in case.requirements}
    return [
        *(f"{id} has no test" for id in sorted(known - set(marked))),
        *(f"{id} is no requirement, in {marked[id]}" for id in sorted(set(marked) - known)),
    ]


@exhaustive
def test_every_requirement_has_a_test_and_every_mark_a_requirement(tmp_path):
    assert mismatches(tmp_path) == []


def test_a_misspelt_mark_would_be_noticed(tmp_path):
    ids = [requirement.id.replace("K6", "K66") for requirement in ENGLISH.requirements]
    (tmp_path / "test_it.py").write_text(
        f"import pytest\n@pytest.mark.requirement(*{ids})\ndef test_it(): pass"
    )
    missing, unknown = mismatches(tmp_path, str(tmp_path / "test_it.py"))
    assert missing == "K6 has no test"
    assert unknown.startswith("K66 is no requirement")


def test_the_manual_lists_the_requirements_as_they_are():
    text = manual.MANUAL.read_text(encoding="utf-8")
    assert text == manual.in_step(text), "run: python -m tests.tools.report.manual"


def test_the_report_has_the_checklist_of_the_installation_guide():
    guide = (PROJECT / "INSTALL.md").read_text(encoding="utf-8")
    items = [without_markdown(item) for item in re.findall(r"^- \[ \] (.+(?:\n +\S.*)*)", guide, re.M)]
    assert items and items == ENGLISH.checklist, "INSTALL.md and tests/tools/report/checklist.toml differ"


def test_both_languages_have_the_same_steps_and_blanks():
    def shape(t):
        texts = [text for area in t.texts.values() for text in area.values()]
        blanks = [{name for _, name, _, _ in Formatter().parse(text) if name} for text in texts]
        return blanks, [len(requirement.steps) for requirement in t.requirements]

    assert shape(GERMAN) == shape(ENGLISH)
