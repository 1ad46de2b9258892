"""A real Mosquitto on a free loopback port, with its default limits."""

import getpass
import shutil
import socket
import subprocess
import time

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from kiosk.config.settings import Hub
from tests.environment import PROJECT, tool

USERNAME, PASSWORD = "kiosk", "geheim-äöü"
_DEADLINE_SECONDS = 30


def _mosquitto():
    return tool(shutil.which("mosquitto", path="/usr/sbin") or "mosquitto")  # Not on a user's PATH in Debian.


def wait_until(condition, pause=0.01):
    """For what other threads and processes do. The deadline only ends a hang."""
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def installers_config():
    """What the installer sets on a hub, but for the ports, the certificate and the passwords."""
    lines = (PROJECT / "systemd" / "mosquitto.conf").read_text().splitlines()
    return "\n".join(
        line for line in lines if not line.startswith(("listener", "password_file", "certfile", "keyfile"))
    )


class Broker:
    def __init__(self, folder, *, login=False, config=""):
        self._program = _mosquitto()
        self.folder = folder
        self.port = free_port()
        self._login = {"username": USERNAME, "password": PASSWORD} if login else {}
        folder.mkdir()
        lines = [
            f"user {getpass.getuser()}",  # Or root would become a user who may not write here.
            f"listener {self.port} 127.0.0.1",
            f"allow_anonymous {str(not login).lower()}",
            "set_tcp_nodelay true",  # Or every round trip would wait 40 ms.
            "persistence true",
            f"persistence_location {folder}/",
        ]
        if login:
            subprocess.run(
                [tool("mosquitto_passwd"), "-c", "-b", folder / "passwords", USERNAME, PASSWORD],
                check=True,
                timeout=_DEADLINE_SECONDS,
            )
            lines.append(f"password_file {folder}/passwords")
        (folder / "mosquitto.conf").write_text("\n".join([*lines, config, ""]))
        self.start()

    def hub(self, **changes):
        return Hub(**{"host": "127.0.0.1", "port": self.port, **self._login, **changes})

    def start(self):
        log = self.folder / "log"
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [self._program, "-c", self.folder / "mosquitto.conf"], stderr=output
            )
        wait_until(lambda: " running" in self.log or self._process.poll() is not None)
        assert self._process.poll() is None, self.log

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def stop(self):
        """In good order, so that it saves what it holds."""
        self._process.terminate()
        self._process.wait(_DEADLINE_SECONDS)

    def pull_plug(self):
        self._process.kill()
        self._process.wait(_DEADLINE_SECONDS)

    def come_back_empty(self):
        self.pull_plug()
        (self.folder / "mosquitto.db").unlink(missing_ok=True)
        self.start()

    def retained(self):
        """All that it keeps, by topic. For less than a queue's length of messages."""
        return self.put({}, and_read="#")

    def put(self, messages, and_read="none"):
        """Has the messages retained, as any other program could."""
        seen = {}
        client = Client(CallbackAPIVersion.VERSION2, userdata=seen)
        client.on_message = lambda _, seen, message: seen.update({message.topic: message.payload})
        client.username_pw_set(self._login.get("username"), self._login.get("password"))
        client.connect("127.0.0.1", self.port)
        client.subscribe([(and_read, 0), ("done", 0)])
        for topic, payload in messages.items():
            client.publish(topic, payload, retain=True)
        client.publish("done", b"done")
        wait_until(lambda: client.loop(0.1) or "done" in seen, pause=0)
        client.disconnect()
        assert seen.pop("done")
        return seen
