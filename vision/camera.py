"""Frames from a webcam or a network stream, as they happen."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Self

import numpy as np

from juse.vision.frames import Frame, Pixels, SourceError

# Long enough for a slow laptop to start the capture process and for a webcam to wake.
CONNECT_SECONDS = 20.0
# A camera that is silent for this long has hung: even a poor one sends a frame every second.
SILENCE_SECONDS = 5.0
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


def camera_address(source: str) -> int | str | None:
    """The camera that `source` names (a number, a device or a URL), or None if it names a file."""
    if source.isascii() and source.isdigit():
        return int(source)
    scheme, is_url, rest = source.partition("://")
    if is_url:
        if scheme.lower() not in STREAM_SCHEMES:
            raise SourceError(
                "A stream's address must start with http(s)://, rtsp(s):// or rtmp://."
            )
        return f"{scheme.lower()}://{rest}"
    return source if source.startswith(("/dev/video", "/dev/v4l/")) else None


def camera_name(address: int | str) -> str:
    """What to call a camera in front of people.

    Of a URL only the host is kept, because cameras take passwords in the path and the query too.
    """
    scheme, is_url, rest = str(address).partition("://")
    if not is_url:
        return f"Camera {address}"
    before, _, host = rest.rpartition("@")
    if "/" in before or "?" in before:  # The "@" may be inside a password further along.
        return f"The {scheme} stream"
    for separator in "/?#":
        host = host.partition(separator)[0]
    return f"The stream at {scheme}://{host}"


class Camera:
    """A live camera. Making one connects to it, and raises `SourceError` if it gives no picture.

    The camera runs in a process of its own, so a driver that hangs can be killed. That process
    never waits for the reader: `dropped` counts the frames that came while nobody was reading.
    """

    def __init__(self, address: int | str, silence_seconds: float = SILENCE_SECONDS) -> None:
        self.name = camera_name(address)
        self.dropped = 0
        self._address = address
        self._silence_seconds = silence_seconds
        self._lock = threading.Lock()
        self._closed = False
        self._capture: _Capture | None = None
        self._began: float | None = None
        try:
            self._next_picture(failure="cannot be opened")
        except BaseException:  # Ctrl-C too, since the caller has nothing to close yet.
            self.close()
            raise

    def read(self) -> Frame | None:
        """Wait for the next frame. None means that no more will come: closed, or a recording ended.

        Raises `SourceError` when the camera is lost. Reading again tries to connect again, and
        frame times run on through the gap.
        """
        image = self._next_picture(failure="is lost")
        if image is None:
            return None
        now = time.monotonic()
        if self._began is None:
            self._began = now
        return Frame.from_bgr(image, now - self._began)

    def close(self) -> None:
        """Let go of the camera. Any thread may call this, and it ends a `read` that is waiting."""
        with self._lock:
            self._closed = True
        self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _next_picture(self, failure: str) -> Pixels | None:
        with self._lock:
            if self._closed:
                return None
            patience = self._silence_seconds if self._capture else CONNECT_SECONDS
            capture = self._capture = self._capture or _Capture(self._address)
        try:
            image, missed = capture.take(patience)
        except SourceError as problem:
            self._disconnect()
            if self._closed:
                return None
            raise SourceError(f"{self.name} {failure}: {problem}.") from None
        self.dropped += missed
        if image is None:
            self._disconnect()
        return image

    def _disconnect(self) -> None:
        with self._lock:
            capture, self._capture = self._capture, None
        if capture:
            capture.end()


class _Capture:
    """One run of `juse.vision.capture`, which describes what passes through the pipes."""

    def __init__(self, address: int | str) -> None:
        # The address goes through the pipe, as a command line is there for every user to read.
        # Drivers' chatter is dropped, as it repeats the address.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "juse.vision.capture"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._requests.write(json.dumps(address).encode() + b"\n")
        self._expected_number = 0

    def take(self, patience_seconds: float) -> tuple[Pixels | None, int]:
        """The next picture (None at a recording's end), and how many went by before it."""
        watchdog = threading.Timer(patience_seconds, self._process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            return self._exchange()
        except (OSError, ValueError):  # A broken pipe or half an answer: the process has died.
            raise SourceError("it does not answer") from None
        finally:
            watchdog.cancel()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()

    def _exchange(self) -> tuple[Pixels | None, int]:
        with suppress(OSError):  # A process that has ended may have left its reason behind.
            self._requests.write(b"?")
            self._requests.flush()
        header = json.loads(self._answers.readline())
        if "problem" in header:
            raise SourceError(header["problem"][:1].lower() + header["problem"][1:])
        if "ended" in header:
            return None, 0
        shape = (header["height"], header["width"], 3)
        image = np.frombuffer(self._answers.read(shape[0] * shape[1] * 3), np.uint8).reshape(shape)
        missed = header["number"] - self._expected_number
        self._expected_number = header["number"] + 1
        return image, missed
