"""The virtual machine: its power, screen, keyboard, USB port, buttons and a root shell. It has no network."""

import base64
import contextlib
import json
import shutil
import socket
import subprocess
import time
from datetime import date, timedelta

POLL_SECONDS = 0.5
_DISKS = ("system.qcow2", "boot.img,format=raw", "wheels.img,format=raw")
_QUICKER = "mitigations=off cryptomgr.notests norandmaps init_on_alloc=0 audit=0 apparmor=0"
# Units get time on a busy host, and a kernel that dies ends the emulator, so that nothing waits for it.
_EMULATED = "systemd.default_timeout_start_sec=600 panic=1"


def wait_for(what, look, seconds=120):
    """The first true thing that `look` returns."""
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end, f"waited {seconds} s in vain for {what}"
        time.sleep(POLL_SECONDS)
    return found


class _Channel:
    """QEMU's monitor and its guest agent speak the same JSON, a line at a time."""

    def __init__(self, path):
        self._socket = socket.socket(socket.AF_UNIX)
        wait_for(path.name, lambda: self._socket.connect_ex(str(path)) == 0, 20)
        self._socket.settimeout(600)
        self._lines = self._socket.makefile("rb")

    def ask(self, command, **arguments):
        self._socket.sendall(json.dumps({"execute": command, "arguments": arguments}).encode() + b"\n")
        for line in self._lines:
            answer = json.loads(line)
            assert "error" not in answer, answer
            if "return" in answer:
                return answer["return"]
        raise ConnectionError("the machine is off")


class Guest:
    def __init__(self, image, folder, accelerator):
        """Its disks are in `folder`."""
        self.folder = folder
        self._image = image
        self._accelerator = accelerator
        self._qemu = None

    def switch_on(self, screen=(800, 480, 60), wait=True):
        """Like a Pi 5, it starts with the boot partition's initramfs and options, and with a wrong date."""
        shutil.copy(self._image / "initrd", self.folder)
        fetch = ["mcopy", "-n", "-i", "boot.img", "::initramfs_2712", "initrd"]
        subprocess.run(fetch, cwd=self.folder, stderr=subprocess.DEVNULL)
        width, height, hertz = screen
        from_card = self.on_card("mtype", "::cmdline.txt")
        kernel_options = f"root=/dev/vda {from_card} console=ttyS0 quiet {_QUICKER} {_EMULATED}"
        options = {
            "-accel": [self._accelerator],
            # It has no AVX2. QEMU 7.2 emulates a gather instruction wrongly that Mesa's renderer uses.
            "-cpu": ["Westmere"],
            "-m": ["1024"],
            # With two emulated processors, the kernel can die while it patches its own code.
            "-smp": ["1"],
            "-rtc": [f"base={date.today() - timedelta(days=60)}"],
            "-nic": ["none"],
            "-display": ["none"],
            "-kernel": [self._image / "kernel"],
            "-initrd": ["initrd"],
            "-append": [f"{kernel_options} video={width}x{height}@{hertz}"],
            "-serial": ["file:console.log"],
            "-qmp": ["unix:monitor,server,nowait"],
            "-chardev": ["socket,id=agent,path=agent,server=on,wait=off"],
            "-drive": [f"file={disk},if=virtio" for disk in _DISKS],
            "-device": [
                f"virtio-gpu-pci,xres={width},yres={height}",
                "qemu-xhci",
                "usb-kbd",
                "virtio-serial",
                "virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
            ],
        }
        words = [word for option, values in options.items() for value in values for word in (option, value)]
        self._qemu = subprocess.Popen(
            ["qemu-system-x86_64", "-nodefaults", "-no-reboot", *words], cwd=self.folder
        )
        self._monitor = _Channel(self.folder / "monitor")
        self._monitor.ask("qmp_capabilities")
        self._agent = _Channel(self.folder / "agent")
        self._agent.ask("guest-ping")
        if wait:
            self.sh("systemctl is-system-running --wait || true", seconds=400)

    def on_card(self, tool, *arguments):
        """Runs one of the mtools on the boot partition, as a laptop would while the machine is off."""
        command = [tool, "-i", "boot.img", *arguments]
        return subprocess.check_output(command, cwd=self.folder, text=True).strip()

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def pull_the_plug(self):
        """What the guest has not yet handed to its disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def wait_until_off(self, seconds=180):
        """A restart ends the emulator too."""
        self._qemu.wait(seconds)

    def switch_off(self):
        if self.is_on:
            with contextlib.suppress(ConnectionError):
                self.sh("systemctl poweroff")
            self.wait_until_off()

    def reboot(self, **options):
        self.switch_off()
        self.switch_on(**options)

    def sh(self, script, status=0, stdin=b"", seconds=180):
        """What the script prints, run by root. It must end with `status`."""
        arguments = {"path": "/bin/bash", "arg": ["-ec", f"exec 2>&1\n{script}"], "capture-output": True}
        if stdin:
            arguments["input-data"] = base64.b64encode(stdin).decode()
        process = self._agent.ask("guest-exec", **arguments)

        def ended():
            state = self._agent.ask("guest-exec-status", pid=process["pid"])
            return state["exited"] and state

        state = wait_for(script, ended, seconds)
        output = base64.b64decode(state.get("out-data", "")).decode(errors="replace").strip()
        assert state.get("exitcode") == status, f"{script}\nended with {state.get('exitcode')}:\n{output}"
        return output

    def screenshot(self, name):
        self._monitor.ask("screendump", filename=f"{name}.png", format="png")
        return self.folder / f"{name}.png"

    def keys(self, chord):
        """Types on the USB keyboard: "ctrl-alt-f2"."""
        self._monitor.ask("send-key", keys=[{"type": "qcode", "data": key} for key in chord.split("-")])
        self.sh("sleep 1")

    def ground(self, *touches, pause):
        """Connects GPIO pins to ground, as buttons do. A touch is the pins and the seconds."""
        script = ""
        for pins, seconds in touches:
            lines = " ".join(f"*/sim_gpio{pin}/pull" for pin in pins)
            for pull, wait in (("down", seconds), ("up", pause)):
                script += f"for line in {lines}; do echo pull-{pull} >$line; done; rest {wait}\n"
        # Starting `sleep` can take so long under emulation that a tap would become a hold.
        steady = "chrt --fifo --pid 1 $$; exec 3<> <(:); rest() { read -rt $1 -u 3 || true; }"
        self.sh(f"{steady}\ncd /sys/devices/platform/gpio-sim.0\n{script}")

    @contextlib.contextmanager
    def usb_stick(self, file, *, locked=False):
        disk = {"driver": "file", "filename": str(file), "node-name": "stick", "read-only": locked}
        self._monitor.ask("blockdev-add", **disk)
        self._monitor.ask("device_add", driver="usb-storage", drive="stick", id="plug", removable=True)
        self._wait_for_usb("[ -e /dev/sda ]")
        self.sh("sleep 2; udevadm settle")
        try:
            yield
        finally:
            self._monitor.ask("device_del", id="plug")
            self._wait_for_usb("[ ! -e /dev/sda ]")
            self._monitor.ask("blockdev-del", **{"node-name": "stick"})

    def _wait_for_usb(self, condition):
        """A stick is sdb while an earlier one is still mounted, so a failure lists the disks."""
        waiting = f"until {condition}; do sleep 0.2; done"
        self.sh(f"timeout 40 sh -c '{waiting}' || {{ lsblk; dmesg | tail -20; false; }}")
