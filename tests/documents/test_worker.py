"""The documents are written in a process of their own."""

import pytest
from pypdf import PdfReader

from kiosk.config import languages
from kiosk.config.settings import Settings
from kiosk.config.texts import Problem, Texts
from kiosk.documents import worker
from kiosk.documents.bundle import Bundle
from kiosk.framework.game import load_games
from kiosk.jobs import Cancelled
from tests.acting import do


def write(machine, folder, *progress):
    bundle = Bundle(machine.records.snapshot(), load_games(), Settings(), Texts("en"))
    return worker.write_in_worker(bundle, folder, *progress)


def test_the_other_process_knows_the_results_and_the_schools_own_language(machine, tmp_path, monkeypatch):
    (own := tmp_path / "languages" / "pl").mkdir(parents=True)
    (own / "language.toml").write_text('name = "Polski"')
    languages.look_beside(tmp_path / "kiosk.toml")
    do(machine.records, "choose", languages=["en", "pl"])
    machine.duel("Henrike", "Ben")
    monkeypatch.delattr(Bundle, "write")
    steps = []
    files = write(machine, tmp_path / "stick", lambda done, total: steps.append(done / total))
    assert (certificates := tmp_path / "stick" / "pl" / "certificates-winners.pdf") in files
    assert "Henrike" in PdfReader(certificates).pages[0].extract_text()
    assert steps == sorted(steps) and steps[0] < steps[-1] == 1


def test_an_error_of_the_stick_reaches_the_kiosk(machine, tmp_path):
    (tmp_path / "stick").write_text("")
    with pytest.raises(FileExistsError):
        write(machine, tmp_path / "stick")


def test_a_process_that_dies_is_not_taken_for_done(machine, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "_PROGRAM", "raise SystemExit(0)")
    with pytest.raises(Problem, match="not finished"):
        write(machine, tmp_path / "stick")


def test_cancelling_ends_the_process(machine, tmp_path, monkeypatch):
    def cancel(done, total):
        raise Cancelled

    endless = (
        "import pickle, sys, time; sys.stdin.buffer.read(); sys.stdout.buffer.write(pickle.dumps((0, 1)))"
    )
    monkeypatch.setattr(
        worker,
        "_PROGRAM",
        f"{endless}; sys.stdout.flush(); time.sleep(60); open({str(tmp_path / 'late')!r}, 'w')",
    )
    with pytest.raises(Cancelled):
        write(machine, tmp_path / "stick", cancel)
    assert not (tmp_path / "late").exists()


def test_a_fault_puts_no_name_into_the_log(machine, tmp_path, monkeypatch, capfd):
    faulty = "import kiosk.documents.worker as a; a.Bundle.write = lambda *_: {}['Henrike']; a.main()"
    monkeypatch.setattr(worker, "_PROGRAM", faulty)
    with pytest.raises(worker.Unfinished):
        write(machine, tmp_path / "stick")
    log = capfd.readouterr().err
    assert "KeyError" in log and "Henrike" not in log
