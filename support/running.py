"""The service in a process of its own, and viewers who note all that it shows them."""

import re
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple, Self

import psutil
from websockets.exceptions import WebSocketException

from juse.referee import Call
from juse.web.access.lan import CERTIFICATE_NAME
from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.storage.store import Store
from support.guests import Guest

SERVE = ["juse.cli.main", "serve", "--port", "0", "--data"]

Json = dict[str, Any]


def open_tables(folder: Path, tables: Iterable[TableSettings]) -> None:
    """Leave them in a data folder, numbered from 1, for a service to resume."""
    with closing(Services(folder)) as services:
        for settings in tables:
            services.tables.open(settings, wait_for_viewer=True)


class Usage(NamedTuple):
    """Of the service and its cameras' processes together."""

    cpu_seconds: float
    megabytes: float
    threads: int
    files: int


class Service:
    """`module` is run with the folder as its last argument, and must print its address."""

    def __init__(self, folder: Path, module: Sequence[str] = SERVE) -> None:
        self._folder = folder
        command = [sys.executable, "-m", *module, str(folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        address = re.search(r"http://\S+", self.process.stdout.readline())
        assert address, "the service did not start"
        self.laptop = Guest(address[0])

    def phone(self) -> Guest:
        """A viewer over HTTPS."""
        origin = self.laptop.ask("/page/access/lan", {"on": True}).json["origin"]
        url = self.laptop.ask("/page/access/links", {"role": "viewer"}).json["url"]
        port = origin.rpartition(":")[2]
        phone = Guest(f"https://127.0.0.1:{port}", self._folder / CERTIFICATE_NAME)
        phone.headers["Authorization"] = f"Bearer {url.rpartition('/')[2]}"
        return phone

    def usage(self) -> Usage:
        service, parts = psutil.Process(self.process.pid), []
        for each in (service, *service.children(recursive=True)):
            with suppress(psutil.NoSuchProcess), each.oneshot():
                files = each.num_handles() if psutil.WINDOWS else each.num_fds()
                memory = each.memory_info().rss / 1e6
                parts.append((sum(each.cpu_times()[:4]), memory, each.num_threads(), files))
        return Usage(*map(sum, zip(*parts, strict=True)))

    def kill(self) -> None:
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self.process.terminate()
        self.process.__exit__(*details)


class Shown(NamedTuple):
    """A move by its time, or a call by its id."""

    game: int
    time: float | None = None
    call: int | None = None


class Viewer:
    """Watches one table as its page does, until it is closed or the service goes."""

    def __init__(self, device: Guest, table: int) -> None:
        self.shown: set[Shown] = set()
        self.alerts: dict[Shown, tuple[float, Json]] = {}
        """When each call first arrived, on the monotonic clock, and what it said."""
        self.skipped = 0
        """Updates that never came."""
        self._stack = ExitStack()
        self._socket = self._stack.enter_context(device.socket())
        self._socket.join()
        self._socket.call("watch", table)
        while (event := self._socket.event())[0] != "snapshot":
            pass
        self.state: Json = event[1]
        self._note(self.state)
        self._thread = Thread(target=self._listen, daemon=True)
        self._thread.start()

    def join(self) -> None:
        """Wait for all that a service sent before it died."""
        self._thread.join()

    def close(self) -> None:
        self._stack.close()
        self.join()

    def _listen(self) -> None:
        with suppress(WebSocketException, OSError):
            while True:
                name, update = self._socket.event()
                if name == "update" and update["number"] > self.state["number"]:
                    self.skipped += update["number"] - self.state["number"] - 1
                    self.state = self.state | update
                    self._note(update)

    def _note(self, update: Json) -> None:
        if game := update.get("game"):
            self.shown |= {Shown(game["id"], time=move["time"]) for move in game["moves"]}
            for call in game["calls"]:
                key = Shown(game["id"], call=call["id"])
                self.shown.add(key)
                self.alerts.setdefault(key, (time.monotonic(), call))


def lost(shown: set[Shown], folder: Path) -> set[Shown]:
    """Those that are in no stored log. A move that was revised later is still there."""
    stored = set()
    with closing(Store(folder)) as store:
        for game in {each.game for each in shown}:
            for entry in store.log(game).entries:
                if isinstance(entry.body, Call):
                    stored.add(Shown(game, call=entry.id))
                else:
                    stored.add(Shown(game, time=getattr(entry.body, "time", None) or 0))
    return shown - stored
