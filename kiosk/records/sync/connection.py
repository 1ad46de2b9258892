"""One connection to the hub: the only place that knows paho. It is used by one thread, and never reused."""

import hmac
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from kiosk.config.settings import Hub
from kiosk.config.texts import Problem
from kiosk.records.model import new_id

_PATIENCE_SECONDS = 8.0
_SECONDS_PER_MESSAGE = 0.01  # A long answer gets more time.
_KEEPALIVE_SECONDS = 30
_ECHO_AGAIN_SECONDS = 1.0
_SLICE_SECONDS = 0.1
_SEAL_BYTES = 32
_BAD_LOGIN = ("Bad user name or password", "Not authorized")


class HubTrouble(Problem):
    """Its texts are `sync.<cause>` and, short enough for the screen, `sync.warnings.<kind>`."""

    def __init__(self, kind: str, cause: str, hub: Hub, detail: object = "") -> None:
        super().__init__(
            f"sync.{kind}.{cause}", host=hub.host, port=hub.port_in_use, file=hub.ca_file, detail=detail
        )
        self.kind = kind


class Stopped(Exception):
    """The kiosk is closing."""


class Delivery(NamedTuple):
    topic: str
    """Below the event's own prefix."""
    payload: bytes
    live: bool
    """Just published by someone, not kept by the hub from earlier."""


class Connection:
    """All traffic has QoS 0. `collect` shows that the hub has dealt with it, which no PUBACK would."""

    def __init__(self, hub: Hub, stop: threading.Event | None = None) -> None:
        self._hub = hub
        self._stop = stop or threading.Event()
        self._prefix = f"projekttag-kiosk/{hub.event}/"
        # Random, because the hub throws out a client whose id it sees again, and SD cards get cloned.
        client_id = f"kiosk{new_id()[:18]}"
        self._echo_topic = f"echo/{client_id}"
        self._echo = b""
        self._inbox: list[Delivery] = []
        self._answer: ReasonCode | None = None
        self._client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        self._client.connect_timeout = _PATIENCE_SECONDS
        self._client.on_socket_open = self._on_socket_open
        self._client.on_connect = self._on_connect
        self._client.on_message = self._on_message
        try:
            self._connect()
            self._log_in()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._client.disconnect()
        if connected := self._client.socket():
            connected.close()
        # These refer back to the connection, and would leave paho's own sockets open until a collection.
        self._client.on_socket_open = self._client.on_connect = self._client.on_message = None

    def subscribe(self, topics: Iterable[str]) -> None:
        """The hub answers with all that it keeps under these topics, even if it has done so before."""
        self._client.subscribe([(self._prefix + topic, 0) for topic in topics])

    def keep(self, topic: str, payload: bytes) -> None:
        """Has the hub pass the message on and retain it. An empty one deletes what it had."""
        self._client.publish(self._prefix + topic, payload, retain=True)

    def wait(self, seconds: float) -> bool:
        """Whether there is something to collect."""
        return self._until(lambda: bool(self._inbox), seconds)

    def collect(self) -> list[Delivery]:
        """All that has arrived when a message sent now comes back, and so the answers to all before it."""
        self._echo = new_id().encode()
        began = time.monotonic()
        while time.monotonic() - began < _PATIENCE_SECONDS + _SECONDS_PER_MESSAGE * len(self._inbox):
            self._client.publish(self._prefix + self._echo_topic, self._echo)  # A full queue drops it too.
            if self._until(lambda: not self._echo, _ECHO_AGAIN_SECONDS):
                collected, self._inbox = self._inbox, []
                return collected
        raise HubTrouble("unreachable", "silent", self._hub)

    def _connect(self) -> None:
        hub = self._hub
        if hub.username:
            self._client.username_pw_set(hub.username, hub.password)
        if hub.ca_file and not hub.tls:  # Whoever names a certificate wants it checked.
            raise HubTrouble("tls", "switched_off", hub)
        if encrypted := hub.tls or hub.sealed:
            self._client.tls_set_context(_tls_context(hub))
        try:
            self._client.connect(hub.host, hub.port_in_use, _KEEPALIVE_SECONDS)
        except HubTrouble:  # It is a ValueError too.
            raise
        except ssl.SSLCertVerificationError as error:
            raise HubTrouble("tls", "certificate", hub, error.verify_message) from None
        except (socket.gaierror, ValueError):
            raise HubTrouble("unreachable", "unknown_name", hub) from None
        except ConnectionRefusedError:
            raise HubTrouble("unreachable", "not_encrypting" if hub.sealed else "not_running", hub) from None
        except OSError as error:
            if encrypted and isinstance(error, ssl.SSLError | ConnectionError):
                raise HubTrouble("tls", "not_offered", hub) from None
            raise HubTrouble("unreachable", "silent", hub) from None

    def _log_in(self) -> None:
        try:
            answered = self._until(lambda: self._answer is not None, _PATIENCE_SECONDS)
        except HubTrouble:
            if self._answer is None and not (self._hub.tls or self._hub.sealed):
                raise HubTrouble("unreachable", "hangs_up", self._hub) from None
            if self._answer is None:
                raise
            answered = True
        if not answered:
            raise HubTrouble("unreachable", "silent", self._hub)
        if str(self._answer) in _BAD_LOGIN:
            raise HubTrouble("login", "password", self._hub)
        if self._answer and self._answer.is_failure:
            raise HubTrouble("unreachable", "declines", self._hub, self._answer)
        self.subscribe([self._echo_topic])
        try:
            self.collect()
        except HubTrouble as trouble:
            if trouble.key.endswith("silent"):  # Mosquitto's access lists drop messages without a word.
                raise HubTrouble("login", "rights", self._hub, f"{self._prefix}#") from None
            raise

    def _until(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition():
            left = deadline - time.monotonic()
            if self._stop.is_set():
                raise Stopped
            if left <= 0:
                return False
            if self._client.loop(min(left, _SLICE_SECONDS)) != MQTTErrorCode.MQTT_ERR_SUCCESS:
                raise HubTrouble("unreachable", "lost", self._hub)
        return True

    def _on_socket_open(self, _client: Client, _data: Any, connected: Any) -> None:
        """Runs after the TLS handshake, and before the password is sent."""
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._hub.sealed and not _is_sealed(connected.getpeercert(binary_form=True), self._hub.password):
            raise HubTrouble("login", "seal", self._hub)

    def _on_connect(self, _client: Client, _data: Any, _flags: Any, answer: ReasonCode, _more: Any) -> None:
        self._answer = answer

    def _on_message(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        topic = message.topic.removeprefix(self._prefix)
        if topic != self._echo_topic:
            self._inbox.append(Delivery(topic, bytes(message.payload), not message.retain))
        elif message.payload == self._echo:
            self._echo = b""


def _is_sealed(certificate: bytes, password: str) -> bool:
    """Checks the work of `systemd/seal.py`, which only somebody who knows the password can do."""
    body, seal = certificate[:-_SEAL_BYTES], certificate[-_SEAL_BYTES:]
    return bool(password) and hmac.compare_digest(seal, hmac.digest(password.encode(), body, "sha256"))


def _tls_context(hub: Hub) -> ssl.SSLContext:
    if hub.sealed:  # The seal is checked instead of a name and dates, since a Pi does not know the date.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context
    try:
        return ssl.create_default_context(cafile=hub.ca_file or None)
    except (OSError, ValueError):
        raise HubTrouble("tls", "ca_file", hub) from None
