"""Frames from a webcam or a network stream, as they happen."""

import json
import math
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any, Self

import numpy as np
from av import VideoFrame

from juse.referee.core.message import tr
from juse.vision.sources.frames import LONGEST_SIDE, Frame, OversizeError, SourceError, check_side

# Long enough for a slow laptop to start the capture process and for a webcam to wake.
CONNECT_SECONDS = 20.0
# A camera that is silent for this long has hung: even a poor one sends a frame every second.
SILENCE_SECONDS = 5.0
_WATCH_SECONDS = 0.2  # One thread watches for silence: a timer for each frame costs more.
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
WEBCAM_PREFIX = "webcam:"
_HOST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)(:[0-9]{1,5})?(?=[/?#]|$)")
_MISTYPED_ADDRESS = re.compile(
    r"^(https?|rtsps?|rtmp)[:/;]|^[\w.-]{2,}:|@|[?&/_]\w+=", re.IGNORECASE
)
# Translators: Each follows "The webcam is lost:" or "The webcam cannot be opened:".
_PROBLEMS = {
    "login": tr("it refuses the user name or password"),
    "no-stream": tr("it has no stream at that path"),
    "out-of-order": tr("it says that it is out of order"),
    "not-video": tr("what it sends is not video"),
    "no-answer": tr("nothing answers at that address"),
    "closed": tr("the stream closed"),
    "untrusted": tr("its certificate is not trusted, so it was sent no password"),
    "unplugged": tr("it is not connected"),
    "unavailable": tr("it is not connected, is in use, or may not be used by this program"),
    "undecodable": tr("its picture cannot be decoded"),
    "stopped": tr("it stopped sending pictures"),
    "no-video": tr("it has no video in it"),
    "failed": tr("the connection failed ({detail})"),
}


class PermissionPendingError(SourceError):
    """The system is asking its user whether Juse may use the camera."""


def camera_address(source: str) -> int | str | None:
    """The camera that `source` names (a number, a device or a URL), or None if it names a file."""
    source = source.strip()
    if re.fullmatch(r"[0-9]{1,4}", source):
        return int(source)
    if re.fullmatch(f"{WEBCAM_PREFIX}[0-9a-f]+", source):
        return source
    scheme, is_url, rest = source.partition("://")
    if is_url and scheme.lower() in STREAM_SCHEMES:
        return f"{scheme.lower()}://{rest}"
    # A mistyped address must not pass for a file, because a missing file is reported by name.
    if is_url or (_MISTYPED_ADDRESS.search(source) and not os.path.exists(source)):  # noqa: PTH110
        raise SourceError(
            tr("A stream's address must start with http(s)://, rtsp(s):// or rtmp://.")
        )
    return source if source.startswith(("/dev/video", "/dev/v4l/")) else None


def camera_name(address: int | str) -> str:
    """What to call a camera in front of people.

    Of a URL only the host is kept, because cameras take passwords in the path and the query too.
    """
    scheme, is_url, rest = str(address).partition("://")
    if not is_url:
        is_numbered = not str(address).startswith(("/dev/v4l/", WEBCAM_PREFIX))
        return tr("Camera {number}", number=address) if is_numbered else tr("The webcam")
    before, _, after = rest.rpartition("@")
    host = _HOST.match(after)
    if "/" in before or "?" in before or not host:  # The "@" may be inside a password further on.
        return tr("The {scheme} stream", scheme=scheme)
    origin = f"{scheme}://{host[0]}"
    return tr("The stream at {address}", address=origin)


class Camera:
    """A live camera. Making one connects to it, and raises `SourceError` if it gives no picture.

    With `connect=False`, that is left to the first `read`.

    The camera runs in a process of its own, so a driver that hangs can be killed. That process
    never waits for the reader, which gets the newest frame.
    """

    def __init__(
        self, address: int | str, silence_seconds: float = SILENCE_SECONDS, *, connect: bool = True
    ) -> None:
        self.name = camera_name(address)
        self._address = address
        self._silence_seconds = silence_seconds
        self._lock = threading.Lock()
        self._closed = self._has_worked = False
        self._capture: _Capture | None = None
        self._began: float | None = None
        try:
            if connect:
                self._next_frame()
        except BaseException:  # Ctrl-C too, since the caller has nothing to close yet.
            self.close()
            raise

    def read(self) -> Frame | None:
        """Wait for the next frame. None means that no more will come: closed, or a recording ended.

        Raises `SourceError` when the camera is lost. Reading again tries to connect again, and
        frame times run on through the gap.
        """
        frame = self._next_frame()
        if frame is None:
            return None
        now = time.monotonic()
        if self._began is None:
            self._began = now
        return frame.at(now - self._began)

    def close(self) -> None:
        """Let go of the camera. Any thread may call this, and it ends a `read` that is waiting."""
        with self._lock:
            self._closed = True
        self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _next_frame(self) -> Frame | None:
        with self._lock:
            if self._closed:
                return None
            timeout = self._silence_seconds if self._capture else CONNECT_SECONDS
            capture = self._capture = self._capture or _Capture(self._address)
        try:
            frame = capture.take(timeout)
        except SourceError as problem:
            self._disconnect()
            if self._closed:
                return None
            failure = (
                tr("{name} is lost: {cause}.")
                if self._has_worked
                else tr("{name} cannot be opened: {cause}.")
            )
            raise type(problem)(failure.format(name=self.name, cause=str(problem))) from None
        self._has_worked = True
        if frame is None:
            self._disconnect()
        return frame

    def _disconnect(self) -> None:
        with self._lock:
            capture, self._capture = self._capture, None
        if capture:
            capture.end()


class _Capture:
    """One run of `juse.vision.sources.capture`, which describes what passes through the pipes."""

    def __init__(self, address: int | str) -> None:
        # The address goes through the pipe, as a command line is there for every user to read.
        # Drivers' chatter is dropped, as it repeats the address.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "juse.vision.sources.capture"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A camera is on this network, and FFmpeg would send its password to a proxy.
            env={key: text for key, text in os.environ.items() if "_proxy" not in key.lower()},
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._requests.write(json.dumps(address).encode() + b"\n")
        self._deadline = math.inf
        threading.Thread(target=self._kill_if_late, name="watchdog", daemon=True).start()

    def take(self, timeout_seconds: float) -> Frame | None:
        """The next frame, or None at a recording's end."""
        self._deadline = time.monotonic() + timeout_seconds
        try:
            while "ended" not in (header := self._ask()):
                size = math.prod(header["shape"])
                if len(picture := self._answers.read(size)) < size:
                    raise ValueError("half a picture")
                try:
                    frame = _frame_of(picture, header["format"], header["shape"])
                    check_side(frame.size)
                except OversizeError:
                    raise SourceError(
                        tr("its picture is over {limit} pixels across", limit=LONGEST_SIDE)
                    ) from None
                except SourceError:  # One garbled JPEG does not end a game.
                    continue
                return frame
            return None
        except (OSError, ValueError):  # A broken pipe or half an answer: the process has died.
            raise SourceError(tr("it does not answer")) from None
        finally:
            self._deadline = math.inf

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()

    def _kill_if_late(self) -> None:
        while self._process.poll() is None and time.monotonic() < self._deadline:
            time.sleep(_WATCH_SECONDS)
        self._process.kill()

    def _ask(self) -> dict[str, Any]:
        with suppress(OSError):  # A process that has ended may have left its reason behind.
            self._requests.write(b"?")
            self._requests.flush()
        header: dict[str, Any] = json.loads(self._answers.readline())
        if "asking" in header:
            raise PermissionPendingError(tr("macOS is asking whether Juse may use the camera"))
        if "problem" in header:
            raise SourceError(_PROBLEMS[header["problem"]].format(detail=header.get("detail")))
        return header


def _frame_of(picture: bytes, kind: str, shape: list[int]) -> Frame:
    """Nothing is copied, decoded or converted."""
    if kind == "jpeg":
        return Frame.from_jpeg(picture, 0.0)
    pixels = np.frombuffer(picture, np.uint8).reshape(shape)
    if kind == "bgr24":
        return Frame.from_bgr(pixels, 0.0)
    return Frame.from_decoded(VideoFrame.from_numpy_buffer(pixels, kind), 0.0)
