"""One run of pytest, and what it means for each requirement."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from datetime import datetime

from tests.environment import PROJECT
from tests.tools.report import recorder

OUTCOMES = ("passed", "failed", "skipped", "not_run")


@dataclass
class Case:
    id: str
    requirements: list[str] = field(default_factory=list)
    outcome: str = "not_run"
    message: str = ""
    evidence: list[dict] = field(default_factory=list)


@dataclass
class Run:
    cases: list[Case]
    status: int
    """pytest's exit status."""
    arguments: list[str]
    began: datetime
    seconds: float

    def cases_of(self, requirement):
        return [case for case in self.cases if requirement.id in case.requirements]

    def verdict_on(self, requirement):
        outcomes = {case.outcome for case in self.cases_of(requirement)}
        if "failed" in outcomes:
            return "failed"
        if "passed" not in outcomes or "not_run" in outcomes:
            return "untested"
        return "gaps" if "skipped" in outcomes else "passed"

    def verdict_on_all(self, requirements):
        if any(case.outcome == "failed" for case in self.cases):
            return "failed"
        return "untested" if self.status or "untested" in map(self.verdict_on, requirements) else "passed"


def run_tests(folder, language, arguments, *, quiet=False):
    """`folder` takes the screenshots, and must stay until they are printed."""
    began, started = datetime.now().astimezone(), time.monotonic()
    own = ["-p", recorder.__name__, f"--report-folder={folder}", f"--report-language={language}"]
    status = subprocess.run(
        [sys.executable, "-m", "pytest", *own, *arguments],
        cwd=PROJECT,
        # This may itself be a test, whose options are not meant for the run inside it.
        env={name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")},
        stdout=subprocess.DEVNULL if quiet else None,
    ).returncode
    return Run(_cases(folder), status, arguments, began, time.monotonic() - started)


def _cases(folder):
    cases = {id: Case(id, marks) for line in _lines(folder / recorder.MARKS) for id, marks in line.items()}
    for id, outcome, message, evidence in _lines(folder / recorder.EVENTS):
        case = cases.setdefault(id, Case(id))
        if case.outcome != "failed":  # A test that passed may yet fail in its teardown.
            case.outcome, case.message, case.evidence = outcome, message, evidence
    return list(cases.values())


def _lines(file):
    """A run that broke off may have written nothing."""
    return map(json.loads, file.read_text(encoding="utf-8").splitlines()) if file.exists() else ()
