"""A pytest plugin that writes down which tests were collected and how each ended. `run.py` reads it."""

import json
from pathlib import Path

MARKS = "marks.json"
EVENTS = "events.jsonl"


def pytest_addoption(parser):
    parser.addoption("--report-folder", type=Path, help="where outcomes and screenshots go")
    parser.addoption("--report-language", help="the language of the walk-throughs")


def pytest_configure(config):
    # With xdist, every worker collects all tests, and the controller hears all outcomes.
    worker = getattr(config, "workerinput", {}).get("workerid")
    if worker in (None, "gw0"):
        config.pluginmanager.register(_Marks(config.option.report_folder / MARKS))
    if worker is None:
        config.pluginmanager.register(_Events(config.option.report_folder / EVENTS))


class _Marks:
    def __init__(self, file):
        self._file = file

    def pytest_collection_finish(self, session):
        marks = {
            item.nodeid: [str(id) for mark in item.iter_markers("requirement") for id in mark.args]
            for item in session.items
        }
        self._file.write_text(json.dumps(marks), encoding="utf-8")


class _Events:
    def __init__(self, file):
        self._file = file

    def pytest_collectreport(self, report):
        if not report.passed:
            self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report):
        if report.passed and report.when != "call":
            return
        evidence = [value for name, value in getattr(report, "user_properties", ()) if name == "evidence"]
        with self._file.open("a", encoding="utf-8") as events:
            print(json.dumps([report.nodeid, report.outcome, _message(report), evidence]), file=events)


def _message(report):
    if report.passed:
        return ""
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2].removeprefix("Skipped: ")
    if crash := getattr(report.longrepr, "reprcrash", None):
        return crash.message
    return "\n".join(report.longreprtext.splitlines()[-4:])
