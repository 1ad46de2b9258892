import sys

import pytest

from hardware.config import MatrixConfig
from kiosk.cli.main import main
from kiosk.config.texts import Message, Problem
from kiosk.games.connect4 import solver


@pytest.fixture
def check(capsys, tmp_path):
    def check(*arguments, settings=None):
        if settings is not None:
            (tmp_path / "kiosk.toml").write_text(settings, encoding="utf-8")
            arguments += ("--config", tmp_path / "kiosk.toml")
        with pytest.raises(SystemExit) as ending:
            main(["check", *map(str, arguments)])
        return (ending.value.code, *capsys.readouterr())

    return check


def test_the_defaults_pass_and_the_solver_is_named(check):
    status, out, err = check()
    assert (status, err) == (0, "")
    assert "the defaults apply" in out and str(solver.report()[0]) in out


def test_the_slow_solver_is_worth_a_note_but_no_failure(check, monkeypatch):
    monkeypatch.setattr(solver.engine, "COMPILED", None)
    status, out, _ = check()
    assert status == 0 and "NOTE     Computer player" in out and "see the note above" in out


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("[matrix]\nrotat = 90", "rotat"),
        ('[buttons]\npins = "17"', "pins"),
        ("[lamps]\nenabled = true\npins = [17, 12, 13, 16, 19, 20, 21]", "GPIO 17"),
    ],
)
def test_bad_settings_are_named(check, settings, named):
    status, out, err = check(settings=settings)
    assert (status, out) == (2, "") and named in err


def test_a_machine_that_is_not_ready_fails_with_remedies_and_is_left_as_it_was(check, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    status, out, err = check("--hardware", "pi", "--lang", "de", "--data-dir", tmp_path / "new")
    assert status == 1 and "sudo apt install python3-lgpio" in out and "beheben" in err
    assert not (tmp_path / "new").exists()


def test_the_machine_is_examined_for_the_wiring_that_was_set_up_on_it(check, machine):
    assert "LED matrix:" in check("--hardware", "pi", "--data-dir", machine.data_dir)[1]
    machine.ctx.prefer(matrix=MatrixConfig("none"))
    _, out, _ = check("--hardware", "pi", "--data-dir", machine.data_dir)
    assert "takes precedence" in out and "LED matrix:" not in out


def test_damaged_records_are_a_finding_and_the_examination_goes_on(check, machine):
    machine.duel("Mia", "Ben")
    machine.close()
    for file in machine.data_dir.rglob("*"):
        if file.is_file():
            file.write_bytes(b"not a database" * 100)
    status, out, _ = check("--hardware", "pi", "--data-dir", machine.data_dir)
    assert status == 1 and "PROBLEM  Storage" in out and "Power:" in out


def test_the_hub_is_asked_only_if_there_is_one(check, monkeypatch):
    def probe(hub, _):
        if hub.password != "right":
            raise Problem("cli.system_error", error="no password")
        return Message("check.model.known", model="It answers")

    monkeypatch.setattr("kiosk.records.sync.link.probe", probe)
    assert "Hub" not in check(settings="")[1]
    assert "It answers" in check(settings='[hub]\nhost = "localhost"\npassword = "right"')[1]
    status, _, err = check(settings='[hub]\nhost = "localhost"')
    assert (status, err) == (2, "The system reports an error: no password\n")


def test_pygame_is_not_imported(kiosk):
    done = kiosk("check", "--hardware", "pi", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Power:" in done.stdout and "kiosk.system.findings" in done.stderr and "pygame" not in done.stderr
