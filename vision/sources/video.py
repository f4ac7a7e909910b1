"""Frames from a video file."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from juse.referee.core.message import tr
from juse.vision.sources.containers import open_container
from juse.vision.sources.files import open_media
from juse.vision.sources.frames import LONGEST_SIDE, Frame, SourceError
from juse.vision.sources.hdr import HdrFrame, is_hdr

# Containers that hold their own pictures. Playlists, which name other files and addresses, do not.
PLAIN_MEDIA = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg"
# Whole files stop up to this far before their stated end: sound runs on, or the last frame is held.
END_SLACK_SECONDS = 1.0
# Frames are stored out of order, and sound apart from them, by less than this.
SEEK_RUN_UP_SECONDS = 2.0
# One thread decodes such a video faster than it is looked at. More would add a third to the work.
LIGHT_SIDE, LIGHT_BITS_A_SECOND = 1920, 2_000_000
# A frame is stored after those on either side of it, and within so many of them.
_REORDERED_FRAMES = 6
# These have no index, so a seek may land past the key frame that it needs.
_UNINDEXED = ("mpegts", "mpeg")
# A camera whose clock was never set dates its files from some year before this.
EARLIEST_YEAR = 2001
# Marks near the start of MP4 or MOV, Matroska or WebM, and AVI files.
_SIGNATURES = (b"ftyp", b"\x1a\x45\xdf\xa3", b"AVI ")


class CutOffError(SourceError):
    """The file stops short. Every frame up to `ends_at` seconds has been delivered."""

    def __init__(self, path: Path, ends_at: float, duration: float | None) -> None:
        super().__init__(path, ends_at, duration)
        self.ends_at = ends_at

    def __str__(self) -> str:
        path, ends_at, duration = self.args
        if duration and duration > ends_at:
            return tr(
                "{path} is cut off: it ends at {ends_at:.1f} s of {duration:.1f} s.",
                path=path,
                ends_at=ends_at,
                duration=duration,
            )
        return tr("{path} is cut off: it ends at {ends_at:.1f} s.", path=path, ends_at=ends_at)


class Picture(NamedTuple):
    """What the decoder gave, with its time in seconds from the first frame."""

    time: float
    decoded: av.VideoFrame

    def frame(self) -> Frame:
        if is_hdr(self.decoded):
            return HdrFrame(self.decoded, self.time)
        return Frame.from_decoded(self.decoded, self.time)


class VideoFile:
    """A video on disk. Making one checks that it plays, and raises `SourceError` if not.

    `duration` is the length in seconds that the file states, and `filmed_at` the date. Either is
    None if it states none.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        with self._open() as (container, stream):
            self.duration = _stated_duration(container, stream)
            self.filmed_at = _stated_date(container)
            first = next(_Decoder(container, stream).pictures(), None)
            if first is None:
                raise SourceError(
                    tr("{path} is cut off or damaged: no frame can be decoded.", path=self.path)
                )
            self._origin = (first.time if first.pts is not None else None) or 0.0

    def frames(self, start: float = 0.0, gap: float = 0.0) -> Iterator[Frame]:
        """The frames from `start` seconds on, in time order, passing over damaged ones.

        Frames are left out, undecoded if possible, as long as the rest are within `gap` seconds.
        If the file is cut off, this raises `CutOffError` after the last frame that it has.
        """
        return (picture.frame() for picture in _thinned(self.pictures(start, gap), gap))

    def pictures(self, start: float = 0.0, gap: float = 0.0) -> Iterator[Picture]:
        """What the decoder gives, for a caller that encodes it again."""
        with self._open() as (container, stream):
            is_small = max(stream.width, stream.height) <= LIGHT_SIDE
            is_light = is_small and 0 < container.bit_rate < LIGHT_BITS_A_SECOND
            stream.thread_type = "NONE" if is_light else "AUTO"
            self._seek(container, start)
            decoder = _Decoder(container, stream)
            usual_step = 1 / float(stream.guessed_rate or 25)
            pixel_shape = stream.sample_aspect_ratio or 1
            time, ends_at = -usual_step, 0.0
            for picture in decoder.pictures(gap):
                stamp = picture.time if picture.pts is not None else None
                if stamp is not None and stamp - self._origin > time:
                    time = stamp - self._origin
                else:  # No timestamp, or one that runs backwards.
                    time += usual_step
                shown_for = float(picture.duration * (picture.time_base or 0)) or usual_step
                ends_at = time + shown_for
                if time >= start:
                    yield Picture(time, _with_square_pixels(picture, float(pixel_shape)))
        self._check_end(ends_at, decoder)

    def sound(self, start: float = 0.0) -> Iterator[tuple[float, av.AudioFrame]]:
        """The first sound track that can be decoded, on the frames' clock, until it breaks off."""
        with self._open() as (container, _), suppress(av.FFmpegError, OSError):
            tracks = [track for track in container.streams.audio if track.codec_context]
            self._seek(container, start)
            for piece in container.decode(tracks[0]) if tracks else ():
                if piece.time is not None and piece.time - self._origin >= start:
                    yield piece.time - self._origin, piece

    def _seek(self, container: InputContainer, time: float) -> None:
        if time > SEEK_RUN_UP_SECONDS and container.format.name not in _UNINDEXED:
            with suppress(av.FFmpegError):  # It is then read from its start.
                container.seek(round((self._origin + time - SEEK_RUN_UP_SECONDS) * av.time_base))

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
                raise SourceError(tr("{path} has no video in it.", path=self.path))
            if moving[0].codec_context is None:
                raise SourceError(
                    tr("{path} is compressed in a way that Juse cannot read.", path=self.path)
                )
            if max(moving[0].width, moving[0].height) > LONGEST_SIDE:
                raise SourceError(
                    tr("{path} is over {limit} pixels across.", path=self.path, limit=LONGEST_SIDE)
                )
            yield container, moving[0]

    def _container(self, file: BinaryIO) -> InputContainer:
        start = file.read(12)
        file.seek(0)
        options = {"format_whitelist": PLAIN_MEDIA, "protocol_whitelist": "none"}
        try:
            return open_container(_Nameless(file), container_options=options)
        except (av.FFmpegError, OSError):
            if any(signature in start for signature in _SIGNATURES):
                raise SourceError(
                    tr("{path} is cut off or damaged, and cannot be opened.", path=self.path)
                ) from None
            raise SourceError(
                tr("{path} is not a video (MP4, MOV, MKV, WebM or AVI).", path=self.path)
            ) from None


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

    def pictures(self, gap: float = 0.0) -> Iterator[av.VideoFrame]:
        """H.264 marks frames that no other needs. Half of them all, often, can go undecoded."""
        codec, kept = self._stream.codec_context, deque[float](maxlen=_REORDERED_FRAMES)
        for packet in chain(self.packets(), [None]):  # None asks for the frames still held back.
            if codec.name == "h264" and packet and packet.pts is not None and packet.time_base:
                time = float(packet.pts * packet.time_base)
                is_spare = _is_spare(time, kept, gap)
                codec.skip_frame = "NONREF" if is_spare else "DEFAULT"
                if not is_spare:
                    kept.append(time)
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


def _is_spare(time: float, kept: Collection[float], gap: float) -> bool:
    """Whether the frames on either side are a step apart of which a whole number nearly fill `gap`.

    Any other step would leave a gap, or make the models look more often than decoding is worth.
    """
    before = max((each for each in kept if each < time), default=-math.inf)
    after = min((each for each in kept if each > time), default=math.inf)
    return gap % (after - before) < gap / 5


def _thinned(pictures: Iterator[Picture], gap: float) -> Iterator[Picture]:
    """The first, the last, and as few between them as leave no more than `gap` seconds."""
    given_at, waiting = -math.inf, None
    try:
        for picture in pictures:
            if waiting and picture.time - given_at > gap:
                given_at = waiting.time
                yield waiting
            waiting = picture
    except CutOffError:
        yield from [waiting] if waiting else ()
        raise
    yield from [waiting] if waiting else ()


def _with_square_pixels(picture: av.VideoFrame, pixel_shape: float) -> av.VideoFrame:
    """Camcorders store a wide picture in fewer, wider pixels, which would make cards too thin."""
    width = 2 * round(picture.width * pixel_shape / 2)
    if abs(width - picture.width) <= 2 or not 0 < width <= LONGEST_SIDE:
        return picture
    return picture.reformat(width=width, threads=1)


def _stated_date(container: InputContainer) -> datetime | None:
    with suppress(KeyError, ValueError, OverflowError):
        date = datetime.fromisoformat(container.metadata["creation_time"]).astimezone(UTC)
        return date if date.year >= EARLIEST_YEAR else None
    return None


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
