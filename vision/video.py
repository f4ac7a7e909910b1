"""Frames from a video file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from juse.vision.files import open_media
from juse.vision.frames import Frame, SourceError

# Containers that hold their own pictures. Playlists, which name other files and addresses, do not.
PLAIN_MEDIA = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg"
# Whole files stop up to this far before their stated end: sound runs on, or the last frame is held.
END_SLACK_SECONDS = 1.0
# Marks near the start of MP4 or MOV, Matroska or WebM, and AVI files.
_SIGNATURES = (b"ftyp", b"\x1a\x45\xdf\xa3", b"AVI ")


class CutOffError(SourceError):
    """The file stops short. Every frame up to `ends_at` seconds has been delivered."""

    def __init__(self, path: Path, ends_at: float, duration: float | None) -> None:
        whole = f" of {duration:.1f} s" if duration and duration > ends_at else ""
        super().__init__(f"{path} is cut off: it ends at {ends_at:.1f} s{whole}.")
        self.ends_at = ends_at


class VideoFile:
    """A video on disk. Making one checks that it plays, and raises `SourceError` if not.

    `duration` is the length in seconds that the file states, or None if it states none.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        with self._open() as (container, stream):
            self.duration = _stated_duration(container, stream)
            if next(_Decoder(container, stream).pictures(), None) is None:
                raise SourceError(f"{self.path} is cut off or damaged: no frame can be decoded.")

    def frames(self) -> Iterator[Frame]:
        """Every frame from the start, in time order, passing over damaged ones.

        If the file is cut off, this raises `CutOffError` after the last frame that it has.
        """
        with self._open() as (container, stream):
            stream.thread_type = "AUTO"
            decoder = _Decoder(container, stream)
            usual_step = 1 / float(stream.guessed_rate or 25)
            origin: float | None = None
            time, ends_at = -usual_step, 0.0
            for picture in decoder.pictures():
                stamp = picture.time if picture.pts is not None else None
                if origin is None:
                    origin = stamp or 0.0
                if stamp is not None and stamp - origin > time:
                    time = stamp - origin
                else:  # No timestamp, or one that runs backwards.
                    time += usual_step
                shown_for = float(picture.duration * (picture.time_base or 0)) or usual_step
                ends_at = time + shown_for
                yield Frame.from_decoded(picture, time)
        self._check_end(ends_at, decoder)

    def check_whole(self) -> None:
        """Raise `CutOffError` now if the file is cut off. This reads it, but decodes nothing."""
        with self._open() as (container, stream):
            decoder = _Decoder(container, stream)
            ends = (
                (each.pts or each.dts or 0) + (each.duration or 0) for each in decoder.packets()
            )
            ticks = max(ends, default=0) - (stream.start_time or 0)
            self._check_end(float(ticks * (stream.time_base or 0)), decoder)

    def _check_end(self, ends_at: float, decoder: "_Decoder") -> None:
        stops_short = self.duration is not None and ends_at < self.duration - END_SLACK_SECONDS
        if stops_short or decoder.broke_off:
            raise CutOffError(self.path, ends_at, self.duration)

    @contextmanager
    def _open(self) -> Iterator[tuple[InputContainer, VideoStream]]:
        with open_media(self.path) as file, self._container(file) as container:
            covers = Disposition.attached_pic
            moving = [each for each in container.streams.video if covers not in each.disposition]
            if not moving:
                raise SourceError(f"{self.path} has no video in it.")
            yield container, moving[0]

    def _container(self, file: BinaryIO) -> InputContainer:
        start = file.read(12)
        file.seek(0)
        options = {"format_whitelist": PLAIN_MEDIA, "protocol_whitelist": "none"}
        try:
            return av.open(
                _Nameless(file), "r", container_options=options, metadata_errors="replace"
            )
        except (av.FFmpegError, OSError):
            if any(signature in start for signature in _SIGNATURES):
                raise SourceError(
                    f"{self.path} is cut off or damaged, and cannot be opened."
                ) from None
            raise SourceError(f"{self.path} is not a video (MP4, MOV, MKV, WebM or AVI).") from None


class _Nameless:
    """A file without its name, so that FFmpeg goes by what is in it and not by its extension."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.seek, self.tell = file.read, file.seek, file.tell


class _Decoder:
    """Decodes what it can. Afterwards, `broke_off` says whether the last packet was incomplete."""

    def __init__(self, container: InputContainer, stream: VideoStream) -> None:
        self._container = container
        self._stream = stream
        self.broke_off = False

    def pictures(self) -> Iterator[av.VideoFrame]:
        for packet in chain(self.packets(), [None]):  # None asks for the frames still held back.
            with suppress(av.FFmpegError):  # The picture comes back with the next key frame.
                yield from self._stream.decode(packet)

    def packets(self) -> "Iterator[av.Packet[VideoStream]]":
        try:
            for packet in self._container.demux(self._stream):
                if packet.size:
                    self.broke_off = packet.is_corrupt
                    if not packet.is_corrupt:
                        yield packet
        except (av.FFmpegError, OSError):
            self.broke_off = True


def _stated_duration(container: InputContainer, stream: VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        # FFmpeg scales an AVI's duration to the bytes that are left, but not its frame count.
        return float(stream.frames * stream.time_base)
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    start = float((stream.start_time or 0) * (stream.time_base or 0))
    with suppress(KeyError, ValueError):  # Matroska keeps each stream's end in a tag.
        hours, minutes, seconds = map(float, stream.metadata["DURATION"].split(":"))
        return 3600 * hours + 60 * minutes + seconds - start
    return container.duration / av.time_base - start if container.duration else None
