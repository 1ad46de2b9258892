import pytest

from kiosk.config.texts import Message
from kiosk.system.findings import Finding
from tests.system.programs import Programs, posix_only

pytestmark = posix_only

LOG = """\
10:00 kiosk[5]: INFO kiosk.display.meter: 1920x1080 at 60 Hz
10:01 kiosk[5]: cannot read /media/Mia.csv or Ben_Ömer.xlsx, and hunter2! was refused
10:02 kiosk[5]: Benchmarks stay"""


@pytest.fixture
def stick(tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin")
    programs.add("journalctl", f'case "$*" in *kernel*) echo Undervoltage ;; *) echo "{LOG}" ;; esac')
    monkeypatch.setenv("PATH", str(programs.folder))
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path / "stick"))
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def test_the_helper_menu_saves_check_log_and_frames_but_no_name_or_password(make_machine, stick):
    machine = make_machine(settings='[hub]\npassword = "hunter2!"')
    machine.ctx.cabinet.examine = lambda: [Finding("problem", "power", Message("check.power.low"))]
    machine.duel("Mia", "Ben-Ömer")
    machine.choose("quit")
    machine.key("f2")
    machine.ctx.on_pi = True
    machine.choose("stick")
    for _ in range(2):
        machine.choose("diagnosis")
        assert machine.shows("may be pulled")
        machine.choose("back")
    first, _ = sorted(stick.iterdir())
    text = first.read_text(encoding="utf-8")
    assert "PROBLEM  Power: The voltage is too low" in text and "Undervoltage" in text
    assert "frame times ==\n10:00 kiosk[5]: INFO kiosk.display.meter: 1920x1080 at 60 Hz\n\n" in text
    assert "/media/***.csv or ***_***.xlsx, and *** was refused" in text and "Benchmarks stay" in text


def test_the_command_does_the_same_with_the_whole_check(machine, kiosk, stick):
    machine.duel("Mia", "Ben")
    done = kiosk("diagnose", "--data-dir", machine.data_dir, "--lang", "de")
    (file,) = stick.iterdir()
    assert done.returncode == 0 and file.name in done.stderr
    text = file.read_text(encoding="utf-8")
    assert "Computergegner:" in text and "Schreibschutz:" in text and "/media/***.csv" in text
