import errno
import json
from pathlib import Path

import pytest

from kiosk.config.texts import Problem
from kiosk.system.stick import mounted_stick
from tests.system.programs import posix_only

pytestmark = posix_only

GB = 10**9
FOLDER = "/media/projekttag-kiosk/STICK Ä"


def device(name, size=8 * GB, fstype=None, mountpoint=None, tran=None, children=()):
    fields = {"path": f"/dev/{name}", "size": size, "fstype": fstype, "mountpoint": mountpoint, "tran": tran}
    return fields | ({"children": list(children)} if children else {})


def usb(name, *partitions, **fields):
    return device(name, tran="usb", children=partitions, **fields)


def system_disk(name, tran, root="/"):
    partitions = [device(f"{name}1", GB // 2, "vfat"), device(f"{name}2", 30 * GB, "ext4", root)]
    return device(name, 32 * GB, tran=tran, children=partitions)


CARD = system_disk("mmcblk0", "mmc")
STICK = usb("sda", device("sda1", fstype="vfat"))


@pytest.fixture
def plug_in(programs):
    """Sets up lsblk and udisksctl for these disks. Returns a function that lists what udisksctl did."""

    def set_up(*disks, failing=None):
        before = json.dumps({"blockdevices": [CARD, *disks]})
        after = before.replace('"mountpoint": null', f'"mountpoint": "{FOLDER}"')
        programs.add("lsblk", f"echo '{before}'")
        mount = (
            f"""echo "#!/bin/sh\necho '{after.replace('"', chr(92) + '"')}'" >"{programs.folder}/lsblk" """
        )
        programs.add("udisksctl", f'[ "$1" != "{failing}" ] || exit 1\n{mount}')
        return lambda: [(call.split()[0], call.split()[-1]) for call in programs.calls("udisksctl")]

    return set_up


def problem_of(work=lambda: None):
    with pytest.raises(Problem) as raised, mounted_stick():
        work()
    return raised.value.key.removeprefix("system.stick.")


def fail_with(error):
    def work():
        raise error

    return work


@pytest.mark.parametrize(
    ("disks", "volume"),
    [
        ([STICK], "sda1"),
        ([usb("sda", fstype="exfat")], "sda"),
        ([usb("sda", device("sda1", fstype="ntfs"))], "sda1"),
        ([usb("sda", device("sda1", GB // 5, "vfat"), device("sda2", fstype="exfat"))], "sda2"),
        ([STICK, usb("sdb", size=0)], "sda1"),
        ([system_disk("sdb", "usb"), STICK], "sda1"),
        ([system_disk("sdb", "usb", "/media/root-ro"), STICK], "sda1"),
    ],
    ids=["plain", "unpartitioned", "ntfs", "mac", "empty card reader", "usb boot", "usb boot, read-only"],
)
def test_the_stick_is_mounted_only_while_it_is_used(plug_in, disks, volume):
    done = plug_in(*disks)
    with mounted_stick() as folder:
        assert folder == Path(FOLDER)
        assert done() == [("mount", f"/dev/{volume}")]
    assert done()[1:] == [("unmount", f"/dev/{volume}")]


@pytest.mark.parametrize(
    ("disks", "problem"),
    [
        ([], "none"),
        ([system_disk("sda", "usb")], "none"),
        ([STICK, usb("sdb", fstype="vfat")], "several"),
        ([usb("sda")], "unusable"),
        ([usb("sda", device("sda1", fstype="ext4"))], "unusable"),
        ([usb("sda", device("sda1", GB // 5, "vfat"), device("sda2", fstype="apfs"))], "unusable"),
    ],
)
def test_nothing_is_mounted_unless_there_is_one_usable_stick(plug_in, disks, problem):
    done = plug_in(*disks)
    assert problem_of() == problem
    assert done() == []


def test_a_stick_that_a_crash_left_mounted_is_mounted_anew(plug_in):
    done = plug_in(usb("sda", device("sda1", fstype="vfat", mountpoint=FOLDER)))
    with mounted_stick():
        assert [verb for verb, _ in done()] == ["unmount", "mount"]


@pytest.mark.parametrize(("failing", "problem"), [("mount", "unusable"), ("unmount", "lost")])
def test_it_never_seems_safe_to_pull_when_udisks_failed(plug_in, failing, problem):
    plug_in(STICK, failing=failing)
    assert problem_of() == problem


@pytest.mark.parametrize(
    ("number", "problem"),
    [(errno.ENOSPC, "full"), (errno.EROFS, "read_only"), (errno.EIO, "lost"), (errno.ENOENT, "failed")],
)
def test_a_failed_write_is_explained_and_the_stick_released(plug_in, number, problem):
    done = plug_in(STICK)
    assert problem_of(fail_with(OSError(number, "fault"))) == problem
    assert done()[-1] == ("unmount", "/dev/sda1")


@pytest.mark.parametrize(
    "error", [FileNotFoundError(errno.ENOENT, "gone"), Problem("system.stick.read_only"), EOFError()]
)
def test_whatever_a_pulled_stick_causes_is_told_as_that(plug_in, error):
    def pull():
        plug_in()
        raise error

    plug_in(STICK)
    assert problem_of(pull) == "lost"


def test_the_first_fault_is_the_one_that_is_told(plug_in):
    plug_in(STICK, failing="unmount")
    assert problem_of(fail_with(Problem("system.stick.full"))) == "full"


def test_a_laptop_uses_its_stick_or_else_a_folder_at_home(plug_in, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    plug_in()
    with mounted_stick(on_pi=False) as folder:
        assert folder == tmp_path / "Projekttag" and folder.is_dir()
    done = plug_in(usb("sda", device("sda1", fstype="vfat", mountpoint=FOLDER)))
    with mounted_stick(on_pi=False) as folder:
        assert folder == Path(FOLDER) and done() == []


def test_a_folder_can_stand_in_for_the_stick(programs, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path))
    with mounted_stick() as folder:
        assert folder == tmp_path
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path / "missing"))
    assert problem_of() == "none"
