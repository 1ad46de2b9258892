"""The report command, on small made-up test suites whose outcomes are known."""

import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.environment import FULL_CHECKS, PROJECT, exhaustive
from tests.tools.report.run import run_tests
from tests.tools.report.wording import Wording

ENGLISH = Wording("en")
REQUIREMENTS = {requirement.id: requirement for requirement in ENGLISH.requirements}
ALL_PASS = f"@mark.requirement(*{list(REQUIREMENTS)})\ndef test_everything(): pass\n"
ONE_FAILS = "@mark.requirement('C5')\ndef test_points(): assert 31 - 6 == 26\n"


@pytest.fixture
def suite(tmp_path):
    """Writes test files, and returns the arguments with which pytest runs them."""

    def write(*sources):
        (tmp_path / "pytest.ini").write_text(
            "[pytest]\nmarkers = requirement\naddopts = -p no:hypothesispytest"
        )
        for number, source in enumerate(sources):
            header = "import os, pytest\nfrom pytest import mark\n"
            (tmp_path / f"test_{number}.py").write_text(header + source, encoding="utf-8")
        return [str(tmp_path), "-n0"]

    return write


@pytest.fixture
def report(tmp_path):
    """Runs the command in a folder that is not the project's."""

    def run(*arguments):
        command = [sys.executable, "-m", "tests.tools.report", *arguments]
        env = os.environ | {"PYTHONPATH": str(PROJECT)}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300)

    return run


def text_of(file):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())


@pytest.mark.requirement("C18")
def test_a_failing_test_shows_in_the_report_and_in_the_exit_status(
    suite, report, witness, language, tmp_path
):
    t = Wording(language)
    phrases = [t("summary.passed"), t("summary.failed"), "assert (31 - 6) == 26"]
    controls = [([ALL_PASS], 0, phrases[:1]), ([ALL_PASS, ONE_FAILS], 1, phrases[1:])]
    for step, (sources, status, expected) in enumerate(controls, start=1):
        done = report("--lang", language, "--", *suite(*sources))
        assert witness.value(step, "status", done.returncode) == status, done.stderr
        text = text_of(tmp_path / "test-report.pdf")
        assert witness.value(step, "in_control", [phrase for phrase in phrases if phrase in text]) == expected


@exhaustive
def test_a_run_that_leaves_requirements_out_is_incomplete_and_still_has_every_page(suite, report, tmp_path):
    odd = "@mark.requirement('B1')\ndef test_odd(): pytest.skip('no \\x1b[1m Ωμέγα 🎳 ' + 'x' * 5000)\n"
    assert report("Prüfung 1.PDF", "--lang=de", "--", *suite(odd)).returncode == 1
    text, t = text_of(tmp_path / "Prüfung 1.PDF"), Wording("de")
    assert "Der Test ist unvollständig" in text and "bestanden: 0 von 40" in text
    assert "übersprungen: test_0.py::test_odd" in text
    squeezed = text.replace(" ", "")
    for passage in (*(each.expected for each in t.requirements), *t.checklist):
        assert passage.replace(" ", "") in squeezed


@pytest.mark.parametrize("name", ["notes.txt", "nowhere/report.pdf", "folder.pdf"][: 3 if FULL_CHECKS else 1])
def test_a_place_that_will_not_do_is_refused_before_any_test_runs(suite, report, tmp_path, name):
    (tmp_path / "folder.pdf").mkdir()
    done = report(name, "--", *suite(ALL_PASS))
    assert (done.returncode, done.stdout) == (2, "")
    assert os.path.normpath(name) in done.stderr


@exhaustive
def test_every_way_of_not_passing_counts_against_its_requirement_also_with_xdist(suite, tmp_path):
    source = """
@pytest.fixture
def spoilt():
    yield
    raise OSError("in the teardown")
@mark.requirement("C1", "C2", "C3", "C5")
def test_fine(): pass
@mark.requirement("C2")
def test_spoilt(spoilt): pass
@mark.requirement("C3", "C4")
def test_skipped(): pytest.skip("no tool")
@mark.requirement("C5")
def test_crash(): os._exit(1)
"""
    run = run_tests(tmp_path, "en", [*suite(source), "-n1"], quiet=True)
    verdicts = [run.verdict_on(REQUIREMENTS[f"C{number}"]) for number in range(1, 7)]
    assert verdicts == ["passed", "failed", "gaps", "untested", "failed", "untested"]
    assert {"OSError: in the teardown", "no tool"} <= {case.message for case in run.cases}


def test_a_file_that_cannot_be_imported_fails_the_run_and_passes_nothing(suite, tmp_path):
    run = run_tests(tmp_path, "en", suite(ALL_PASS, "import what_is_not_there"), quiet=True)
    assert run.verdict_on_all(ENGLISH.requirements) == "failed"
    assert run.verdict_on(REQUIREMENTS["C1"]) == "untested"
    assert any("what_is_not_there" in case.message for case in run.cases)
