"""Requests that go past the limits, to the benchmark's own service and nowhere else."""

import json
import math
import select
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPResponse
from pathlib import Path
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from support import oversized_files
from support.footage import NetworkCamera
from support.guests import Guest
from support.oversized_files import GB, HEADER, MB, claiming, picture
from support.running import Service

ACCEPTED, DROPPED = "ACCEPTED", "(dropped)"
# What is endless ends here if nothing stops it, so that it fills no disk.
MOST_SENT_BYTES = GB
# Long enough for a loaded machine to use up the largest burst.
FLOOD_SECONDS = 30
FLOOD_WIDTH = 32  # connections


class Request(NamedTuple):
    limit: str
    offered: str
    refusal: str
    make: Callable[[], str]
    """Gives the refusal, or `ACCEPTED`."""
    waits: float = 0
    """The seconds that reaching the limit may take."""


def requests(service: Service, folder: Path) -> Iterator[Request]:
    yield from _bodies(service.laptop, folder)
    yield from _settings(service.laptop)
    yield from _floods(service)


def _bodies(laptop: Guest, folder: Path) -> Iterator[Request]:
    laptop.ask("/page/decks/lesson", {"name": "Oma's", "layout": "french"})
    for limit, path, most, refusal in (
        ("A photo sent to a deck lesson", "/page/decks/lesson/photo", 40 * MB, "40 MB"),
        ("A phone's picture", "/page/phone/picture", 2 * MB, "2,000,000 bytes"),
        ("A video opened in set-up", "/page/cameras/video", 8 * GB, "8 GB"),
        ("An imported file", "/page/library/jobs", 256 * GB, "256,000,000,000 bytes"),
        ("A backup restored in Settings", "/page/backup", 256 * GB, "256,000,000,000 bytes"),
        ("A class list's file", "/page/club/list", MB, "1,000,000 bytes"),
        ("Any other request's body", "/page/setup/tables", 65_536, "65,536 bytes"),
    ):
        for offered, size in (("a byte more", most + 1), ("1,000 TB", MB * GB)):
            yield Request(limit, offered, refusal, partial(_post, laptop, path, size))
        endless = partial(_post, laptop, path, None)
        yield Request("A body of unstated length", f"endless, to {path}", "length", endless)
    if (free := shutil.disk_usage(folder).free) < 256 * GB:
        everything = partial(_post, laptop, "/page/library/jobs", free)
        yield Request("Disk taken by an import", "all that is free", "too full", everything)

    for side in (8193, 65_000):
        ask = partial(_ask, laptop, "/page/phone/picture", claiming(picture(), side))
        yield Request("A camera's picture", f"{side:,} square, from a phone", "8192 pixels", ask)
    with NetworkCamera() as camera:
        camera.recording = oversized_files.video(folder / "file", picture(size=(8193, 64)), 60)
        choice = laptop.ask("/page/cameras/address", {"address": camera.url}).json["id"]
        look = partial(_ask, laptop, f"/page/cameras/{choice}/picture.jpg")
        yield Request(
            "A camera's picture",
            "8,193, from a stream",
            "8192 pixels",
            partial(_repeat, look, pause=0.1),
        )
    bomb = partial(_ask, laptop, "/page/decks/lesson/photo", oversized_files.png_bomb(60_000))
    yield Request("A photo's pixels", "60,000 square, to a lesson", "210 megapixels", bomb)
    for size in (4 * MB + 1, 200 * MB):
        yield Request("A socket message", f"{size:,} bytes", DROPPED, partial(_send, laptop, size))


def _settings(laptop: Guest) -> Iterator[Request]:
    def opening(name: str = "Asha", **changes: object) -> Callable[[], str]:
        seats = [{"name": each, "place": None, "learner": False} for each in (name, "Bimal")]
        form = {"game": "juse", "options": [], "deck": "french", "seats": seats, "title": ""}
        form |= {"style": "referee", "thinking_time": 4, "record": False}
        form |= {"camera": None, "dealer": None}
        return partial(_ask, laptop, "/page/setup/tables", form | changes)

    def adding(path: object) -> Callable[[], str]:
        return partial(_ask, laptop, "/page/cameras/address", {"address": f"{laptop_url}/{path}"})

    limit, laptop_url = "A player's or table's name", f"http://{laptop.host}"
    yield Request(limit, "a player's of 41", "40 characters", opening("n" * 41))
    yield Request(limit, "a table's of 60,000", "40 characters", opening(title="n" * 60_000))
    yield Request("Thinking time", "61 s", "1 to 60", opening(thinking_time=61))
    assert all(opening()() == ACCEPTED for _ in range(12))
    yield Request("Open tables", "13", "12 tables", opening())
    game = laptop.ask("/page/library/jobs", HEADER).json["game"]
    rename = partial(_ask, laptop, f"/page/library/games/{game}", {"title": "n" * 121}, "PATCH")
    yield Request("A game's title", "121", "120 characters", rename)
    enrol = partial(_ask, laptop, "/page/club/players", {"names": "Asha\n" * 1001})
    yield Request("A class list", "1,001", "1,000 names", enrol)
    cap = partial(_ask, laptop, "/page/footage/cap", {"gigabytes": 10_001})
    yield Request("The cap on video", "10,001 GB", "1 to 10000", cap)
    yield Request("A stream's address", "over 2,000", "2,000 characters", adding("n" * 2000))
    assert all(adding(number)() == ACCEPTED for number in range(23))  # The stream was the first.
    yield Request("Remembered sources", "25", "24 sources", adding("last"))


def _floods(service: Service) -> Iterator[Request]:
    laptop, phone, stranger = service.laptop, service.phone(), service.phone()
    stranger.headers.clear()

    def flood(limit: str, make: Callable[[], str]) -> Request:
        return Request(limit, "a flood", "too much at once", make, FLOOD_SECONDS)

    for limit, device in (
        ("Requests without a valid link", stranger),
        ("Requests from one device", phone),
    ):
        yield flood(limit, partial(_hammer, device, "GET", "/page/visitor"))
    link = laptop.ask("/page/access/links", {"role": "player", "table": 1, "player": "Asha"}).json
    phone.headers["Authorization"] = f"Bearer {link['url'].rpartition('/')[2]}"
    challenging = partial(_hammer, phone, "POST", "/page/tables/1/challenge")
    yield flood("Posts from a player or viewer", challenging)
    with phone.socket() as line:
        line.join()
        watching = partial(_repeat, lambda: line.call("watch", 1).get("problem", ACCEPTED))
        yield flood("Socket events from one device", watching)
    for limit, device, most in (
        ("Connections from one device", phone, 64),
        ("Connections to one port", laptop, 400),
    ):
        yield Request(limit, "one more", DROPPED, partial(_crowd, device, most))
    yield Request("Silence before a request", "no word", DROPPED, partial(_stall, laptop, b""), 15)
    begun = _head(laptop, "/page/setup/tables", "Content-Length: 2") + b"{"
    stall = partial(_stall, laptop, begun)
    yield Request("Silence within a body", "half of one", "Is it whole", stall, 30)


def _ask(device: Guest, path: str, body: object = None, method: str | None = None) -> str:
    try:
        answer = device.ask(path, body, method)
    except OSError:
        return DROPPED
    return ACCEPTED if answer.status < 400 else answer.json["problem"]


def _hammer(device: Guest, method: str, path: str) -> str:
    """Ask on many connections at once, until one is told to slow down."""

    def volley() -> str:
        for line in lines:
            line.request(method, path, headers=device.headers)
        answers = {(each := line.getresponse()).status: each.read() for line in lines}
        return json.loads(answers[429])["problem"] if 429 in answers else ACCEPTED

    with ExitStack() as held:
        lines = [held.enter_context(closing(device.connection())) for _ in range(FLOOD_WIDTH)]
        return _repeat(volley)


def _crowd(device: Guest, most: int) -> str:
    with ExitStack() as held:
        for _ in range(most):
            with suppress(OSError):  # An earlier flood's connections may not all have gone.
                held.enter_context(closing(device.connection())).connect()
        return _ask(device, "/page/visitor")


def _repeat(once: Callable[[], str], pause: float = 0) -> str:
    end = time.monotonic() + FLOOD_SECONDS
    while (answer := once()) == ACCEPTED and time.monotonic() < end:
        time.sleep(pause)
    return answer


def _post(device: Guest, path: str, size: int | None) -> str:
    """Send a body of `size` bytes, or an endless one, until an answer comes."""
    length = "Transfer-Encoding: chunked" if size is None else f"Content-Length: {size}"
    piece, left = picture().ljust(MB), min(size or MOST_SENT_BYTES, MOST_SENT_BYTES)
    with _connected(device) as line:
        line.sendall(_head(device, path, length))
        while left > 0 and not select.select([line], [], [], 0)[0]:
            line.sendall(piece[:left] if size else b"%x\r\n%b\r\n" % (MB, piece))
            left -= MB
        is_unfinished = (size or math.inf) > MOST_SENT_BYTES
        return ACCEPTED if left <= 0 and is_unfinished else _answer_on(line)


def _stall(device: Guest, start: bytes) -> str:
    with _connected(device) as line:
        line.sendall(start)
        return _answer_on(line)


def _send(device: Guest, size: int) -> str:
    """One socket message, and then a question that only an open socket answers."""
    with device.socket() as line:
        line.join()
        try:
            line.line.send('42["watch"]'.ljust(size))
            line.call("watch", 0)
        except ConnectionClosed:
            return DROPPED
    return ACCEPTED


def _connected(device: Guest) -> socket.socket:
    host, _, port = device.host.partition(":")
    return socket.create_connection((host, int(port)), timeout=2 * FLOOD_SECONDS)


def _head(device: Guest, path: str, length: str) -> bytes:
    lines = f"POST {path} HTTP/1.1", f"Host: {device.host}", "Content-Type: application/json"
    credentials = (f"{name}: {value}" for name, value in device.headers.items())
    return "\r\n".join([*lines, *credentials, length, "", ""]).encode()


def _answer_on(line: socket.socket) -> str:
    with HTTPResponse(line) as response:
        try:
            response.begin()
        except TimeoutError:
            return ACCEPTED
        except ConnectionError:
            return DROPPED
        return ACCEPTED if response.status < 400 else json.loads(response.read())["problem"]
