import errno
import os

import pytest

from kiosk.cli.main import main
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.bundle import Bundle, write_all
from tests.documents.day import GAMES, bowled, cracked, duel, pages_of, player


@pytest.fixture
def out(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


@pytest.fixture
def run(out, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(list(arguments))
        printed = capsys.readouterr()
        assert printed.out == ""
        return ending.value.code, printed.err

    return run


@pytest.fixture
def played(records):
    ada, ben = player(records, "Ada"), player(records, "Ben", alias="Clever Owl", approved=False)
    records.add(duel(ada, ben), cracked(ada, 4))


def test_export_goes_by_the_suffix(run, out, played):
    assert run("export", "Ergebnisse 5a.CSV") == (0, "Saved Ergebnisse 5a.CSV with 2 games.\n")
    assert run("export", "day.xlsx")[0] == 0
    assert "Rankings;Connect Four;" in (out / "Ergebnisse 5a.CSV").read_text(encoding="utf-8")
    assert (out / "day.xlsx").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("options", "pages"), [((), 2), (("--game", "mastermind"), 1), (("--all", "--lang", "de"), 3)]
)
def test_certificates(run, out, played, options, pages):
    assert run("certificates", "c.pdf", *options)[0] == 0
    assert len(pages_of((out / "c.pdf").read_bytes())) == pages


def test_a_name_that_awaits_approval_is_pointed_out(run, played):
    assert "1 name is not approved yet" in run("certificates", "c.pdf", "--all")[1]
    assert "approved" not in run("certificates", "c.pdf")[1]


def test_without_winners_there_is_no_empty_pdf(run, out, records):
    status, message = run("certificates", "c.pdf")
    assert status == 2 and "nobody has played" in message
    records.add(bowled(player(records, "Ada"), 0))
    status, message = run("certificates", "c.pdf")
    assert status == 2 and "--all" in message
    assert not list(out.iterdir())


@pytest.mark.parametrize(
    ("sheet", "title"),
    [
        ("poster", "Spiel mit!"),
        ("helper", "Merkzettel"),
        ("privacy", "Datenschutz"),
        ("summary", "in Zahlen"),
    ],
)
def test_the_sheets_need_no_results(run, out, tmp_path, sheet, title):
    (tmp_path / "kiosk.toml").write_text('language = "de"\nevent = "Sommerfest"')
    assert run("print", sheet, "s.pdf", "--config", "../kiosk.toml")[0] == 0
    (page,) = pages_of((out / "s.pdf").read_bytes())
    assert title in page and "Sommerfest" in page


def test_the_notice_knows_of_a_class_list_or_is_told(run, out, records):
    def mentions_one(*options):
        run("print", "privacy", "p.pdf", *options)
        return "class list" in pages_of((out / "p.pdf").read_bytes())[0]

    assert not mentions_one()
    assert mentions_one("--class-list")
    player(records, "Ada", origin="class")
    assert mentions_one()


def test_an_empty_export_says_where_it_looked(run, tmp_path):
    status, message = run("export", "day.xlsx")
    assert status == 0 and f"no results in {tmp_path / 'default-data'}" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "day.xls"), "for example day.xlsx"),
        (("export", "."), "must end in"),
        (("certificates", "list.csv"), "for example list.pdf"),
        (("export", "missing/day.csv"), "No such file or directory"),
        (("export", "folder.csv"), "Is a directory"),
        (("export", "x" * 300 + ".csv"), "File name too long"),
    ],
)
def test_a_bad_place_is_explained(run, out, played, arguments, cause):
    (out / "folder.csv").mkdir()
    status, message = run(*arguments)
    assert status == 2 and cause in message
    assert [file.name for file in out.iterdir()] == ["folder.csv"]


def _disk_fills_up(file, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def _open_in_excel_on_windows(file, monkeypatch):
    def replace(part, target, overwrite):
        raise PermissionError(errno.EACCES, "Access is denied", str(part), 5, str(target))

    monkeypatch.setattr("boltons.fileutils.atomic_rename", replace)


def _write_protected(file, monkeypatch):
    file.chmod(0o444)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (_disk_fills_up, "No space left"),
        (_open_in_excel_on_windows, "Excel"),
        (_write_protected, "Permission denied"),
    ],
)
def test_a_failed_export_leaves_the_old_file(run, out, played, monkeypatch, mishap, cause):
    (out / "day.csv").write_text("yesterday")
    mishap(out / "day.csv", monkeypatch)
    status, message = run("export", "day.csv")
    assert status == 2 and cause in message
    assert {file.name: file.read_text() for file in out.iterdir()} == {"day.csv": "yesterday"}


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_a_replaced_file_keeps_its_link_and_its_privacy(run, out, played):
    (out / "real.csv").touch(mode=0o600)
    (out / "link.csv").symlink_to("real.csv")
    assert run("export", "link.csv")[0] == 0
    assert b"Ada" in (out / "real.csv").read_bytes()
    assert (out / "real.csv").stat().st_mode & 0o777 == 0o600


def test_everything_for_the_stick(records, played, tmp_path):
    written = write_all(Bundle(records, GAMES, Settings(), Texts("de")), tmp_path / "stick" / "kiosk")
    assert sorted(written) == sorted((tmp_path / "stick" / "kiosk").iterdir())
    pages = {file.stem: len(pages_of(file.read_bytes())) for file in written if file.suffix == ".pdf"}
    sheets = dict.fromkeys(("Der-Tag-in-Zahlen", "Plakat", "Merkzettel", "Datenschutz", "Elternbrief"), 1)
    assert pages == {"Urkunden-Sieger": 2, "Urkunden-alle": 3, **sheets}
    assert [file.name for file in written[:2]] == ["Ergebnisse.csv", "Ergebnisse.xlsx"]


def test_no_certificates_are_written_while_nobody_has_earned_one(records, tmp_path):
    written = write_all(Bundle(records, GAMES, Settings(), Texts("en")), tmp_path / "stick")
    assert len(written) == 7
    assert not list((tmp_path / "stick").glob("certificates*"))


def test_paper_is_made_without_pygame(kiosk, played, out):
    done = kiosk("certificates", out / "c.pdf", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "fpdf" in done.stderr
    assert "pygame" not in done.stderr
