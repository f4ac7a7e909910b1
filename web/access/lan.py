"""The second listener: HTTPS on the network where it was turned on, for phones and televisions."""

import time
from contextlib import suppress
from pathlib import Path
from threading import Lock

from juse.referee import SetupError
from juse.referee.core.message import tr
from juse.web.access.links import EVENING_SECONDS, Link
from juse.web.server.addresses import network_addresses
from juse.web.server.asgi import Application
from juse.web.server.listener import LOOPBACK, Listener, PortError
from juse.web.storage.database import explained
from juse.web.storage.preferences import Preferences

CERTIFICATE_NAME = "certificate.pem"


class Lan:
    """It keeps its port and certificate from run to run, so that a phone returns untouched."""

    def __init__(self, folder: Path, preferences: Preferences) -> None:
        self._preferences = preferences
        self._certificate = folder / CERTIFICATE_NAME
        self._lock = Lock()
        self._listener: Listener | None = None
        self._laptop_port, self._addresses = 0, list[str]()
        self.fingerprint: str | None = None

    def start(self, application: Application, laptop_port: int, is_asked_for: bool) -> None:
        """Listen if that is asked for or remembered. `laptop_port` is 0 if any would do."""
        self._application, self._laptop_port = application, laptop_port
        is_recent = time.time() < self._preferences.get("lan.on_until", 0)
        if is_asked_for:
            self._listen(network_addresses())
        elif is_recent and self._preferences.get("lan.on_at") == self.address:
            self._listen([self.address])

    def turn_on(self) -> None:
        """It comes back after a restart that evening, if the computer is still where it was."""
        if self.address not in self._addresses:
            self.close()
        self._listen([self.address])
        self._preferences.set("lan.on_until", time.time() + EVENING_SECONDS)
        self._preferences.set("lan.on_at", self.address)

    def turn_off(self) -> None:
        self.close()
        self._preferences.set("lan.on_until", 0)

    def close(self) -> None:
        with self._lock:
            if self._listener:
                self._listener.close()
            self._listener = self.fingerprint = None

    @property
    def port(self) -> int | None:
        """None while it is off."""
        return listener.port if (listener := self._listener) else None

    @property
    def address(self) -> str:
        """The one that links name. With no network, it is loopback."""
        addresses, chosen = network_addresses(), self._preferences.get("lan.address")
        return str(chosen) if chosen in addresses else next(iter(addresses), LOOPBACK)

    def choose_address(self, address: str) -> None:
        if address not in network_addresses():
            raise SetupError(tr("That is not one of this computer's addresses."))
        self._preferences.set("lan.address", address)
        if self.port:
            self.turn_on()

    @property
    def origin(self) -> str | None:
        """What a link begins with, or None while it is off."""
        return f"https://{self.address}:{port}" if (port := self.port) else None

    def url(self, link: Link) -> str | None:
        return origin + link.path if (origin := self.origin) else None

    def _listen(self, addresses: list[str]) -> None:
        from juse.web.server.certificate import provide_certificate  # Slow, and often not needed.

        with self._lock, explained(self._certificate):
            if self._listener is None:
                self._addresses = [*dict.fromkeys([*addresses, LOOPBACK])]
                self.fingerprint = provide_certificate(self._certificate, self.address)
                self._listener = self._take_port()
                self._listener.serve(self._application, self._certificate)
                self._preferences.set("lan.ports", [self._laptop_port, self._listener.port])

    def _take_port(self) -> Listener:
        beside, last = self._preferences.get("lan.ports", [None, None])
        next_port = self._laptop_port + 1 if 0 < self._laptop_port < 65535 else None
        for port in filter(None, [last if beside == self._laptop_port else None, next_port]):
            with suppress(PortError):
                return Listener(self._addresses, port)
        return Listener(self._addresses, 0)
