"""The one connection to each live camera, which any number of feeds share.

A webcam can be opened only once, and many network cameras too. Yet set-up, its previews and a table
all want the picture, so the connections belong to the whole process.
"""

import re
import time
from threading import Condition, Event, Lock, Thread

from juse.referee.core.message import tr
from juse.vision.sources.camera import SILENCE_SECONDS, Camera, camera_name
from juse.vision.sources.frames import Frame, SourceError

# The referee looks about 8 times a second, and this is still smooth to watch and to replay.
MAX_FRAMES_PER_SECOND = 15
# Between tries at a lost camera: soon enough for a replugged cable, rare enough to cost nothing.
RETRY_SECONDS = 2.0
# A page that has sent nothing for this long gives way to another, such as itself after a reload.
HANDOVER_SECONDS = 2.0
PHONE_PREFIX = "phone:"


class Connection:
    """The newest that a camera has to give. Frames are timed by `time.monotonic`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.has_ended = False
        self._changed = Condition()
        self._newest: Frame | SourceError | None = None
        self._holders: set[object] = set()

    def hold(self, holder: object) -> None:
        with self._changed:
            self._holders.add(holder)

    def release(self, holder: object) -> None:
        with self._changed:
            self._holders.discard(holder)

    def news(self, known: Frame | SourceError | None, seconds: float) -> Frame | SourceError | None:
        """The newest, after waiting a while for it to differ from `known`. None: connecting."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not known, seconds)
            return self._newest

    def _post(self, news: Frame | SourceError) -> None:
        with self._changed:
            self._newest = news.at(time.monotonic()) if isinstance(news, Frame) else news
            self._changed.notify_all()


class CameraConnection(Connection):
    """A webcam or a stream. A thread reads it, and tries it again, for as long as it is held."""

    def __init__(self, address: int | str) -> None:
        super().__init__(camera_name(address))
        self._address = address
        self._running: tuple[Camera, Event] | None = None

    def hold(self, holder: object) -> None:
        with self._changed:
            super().hold(holder)
            if self._running is None or self.has_ended:
                self._running = Camera(self._address, SILENCE_SECONDS, connect=False), Event()
                self._newest, self.has_ended = None, False
                Thread(target=self._read, args=self._running, name="camera", daemon=True).start()

    def release(self, holder: object) -> None:
        with self._changed:
            super().release(holder)
            if self._holders or self._running is None:
                return
            (camera, stop), self._running, self._newest = self._running, None, None
            stop.set()
        camera.close()

    def _read(self, camera: Camera, stop: Event) -> None:
        due = time.monotonic()
        while not stop.wait(due - time.monotonic()):
            news: Frame | SourceError | None
            try:
                news = camera.read()
                due = max(due + 1 / MAX_FRAMES_PER_SECOND, time.monotonic())
            except SourceError as loss:
                news, due = loss, time.monotonic() + RETRY_SECONDS
            with self._changed:
                if stop.is_set():
                    return
                if news is None:
                    self.has_ended = True
                    return
                self._post(news)


class PhoneConnection(Connection):
    """A phone's browser, which sends its pictures unasked."""

    def __init__(self, phone: str) -> None:
        super().__init__(tr("Phone {number}", number=phone))
        self._newest = SourceError(
            tr("{name} has sent no picture yet. Scan its code in Set-up.", name=self.name)
        )
        self._sender = ""

    @property
    def is_watched(self) -> bool:
        return bool(self._holders)

    def receive(self, jpeg: bytes, sender: str) -> None:
        """Raises `SourceError` for a bad picture, or if another page is being this camera."""
        frame = Frame.from_jpeg(jpeg, 0.0)
        with self._changed:
            if sender != self._sender and self._has_sent_within(HANDOVER_SECONDS):
                raise SourceError(tr("Another phone or tab is already being this camera."))
            self._sender = sender
            self._post(frame)

    def news(self, known: Frame | SourceError | None, seconds: float) -> Frame | SourceError | None:
        with self._changed:
            if isinstance(self._newest, Frame) and not self._has_sent_within(SILENCE_SECONDS):
                cause = tr("it is asleep, off the Wi-Fi or on another page")
                self._post(SourceError(tr("{name} is lost: {cause}.", name=self.name, cause=cause)))
            return super().news(known, seconds)

    def _has_sent_within(self, seconds: float) -> bool:
        return isinstance(self._newest, Frame) and time.monotonic() < self._newest.time + seconds


_cameras: dict[int | str, CameraConnection] = {}
_phones: dict[str, PhoneConnection] = {}
_lock = Lock()


def camera_connection(address: int | str) -> CameraConnection:
    with _lock:
        return _cameras.setdefault(address, CameraConnection(address))


def phone_connection(phone: str) -> PhoneConnection:
    with _lock:
        return _phones.setdefault(phone, PhoneConnection(phone))


def phone_named(source: str) -> str | None:
    """The phone in a source such as `phone:1`, or None if it is another kind of source."""
    if not source.startswith(PHONE_PREFIX):
        return None
    phone = source.removeprefix(PHONE_PREFIX)
    if not re.fullmatch(r"[\w-]{1,32}", phone, re.ASCII):
        raise SourceError(tr("A phone is named by up to 32 letters or digits, as in phone:1."))
    return phone
