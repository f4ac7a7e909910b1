"""Copies video from file to file without encoding it again: whole files, and clips of calls."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer, OutputContainer
from av.video.stream import VideoStream

from juse.vision.sources.containers import open_container

# A frame's length, where nothing follows it to tell.
_LAST_FRAME_SECONDS = 0.1


def playable_seconds(path: Path) -> float:
    """How much of a file can be read, however it was cut off. 0 if none."""
    try:
        with _open(path) as container:
            last = max((_seconds(packet) for packet in _packets(container)), default=None)
    except (av.InvalidDataError, EOFError, IndexError, FileNotFoundError, NotADirectoryError):
        return 0.0
    return 0.0 if last is None else last + _LAST_FRAME_SECONDS


def make_seekable(path: Path) -> None:
    """Rewrite fragmented MP4 as plain MP4, in which every browser can seek at once.

    Without room for the copy the file stays as it is, which plays too.
    """
    copy = path.with_suffix(".tmp")
    with suppress(av.FFmpegError, OSError):
        try:
            with copy.open("wb") as file:
                _join([(path, 0.0)], 0.0, math.inf, file)
                file.flush()
                os.fsync(file.fileno())  # Or a power cut could leave neither.
            copy.replace(path)
        finally:
            copy.unlink(missing_ok=True)


def cut(files: Sequence[tuple[Path, float]], start: float, end: float) -> bytes | None:
    """MP4 of a span, from the key frame before `start`. None if the files hold none of it.

    Each of `files` is a path, and the time of its second 0.
    """
    clip = BytesIO()
    try:
        return clip.getvalue() if _join(files, start, end, clip) else None
    except (av.FFmpegError, OSError, IndexError):  # Footage that is damaged, or has just gone.
        return None


def _join(files: Sequence[tuple[Path, float]], start: float, end: float, file: BinaryIO) -> bool:
    with ExitStack() as stack:
        sources = [(stack.enter_context(_open(path)), zero) for path, zero in files]
        if not sources:
            return False
        # A camera may change its picture's size, and one track has one size. A call comes last.
        model = sources[-1][0].streams.video[0]
        output: OutputContainer = stack.enter_context(av.open(file, "w", format="mp4"))
        track = output.add_stream_from_template(model)
        origin: float | None = None
        newest = -math.inf
        for source, zero in sources:
            stream = source.streams.video[0]
            if stream.codec_context.extradata != model.codec_context.extradata:
                continue
            tick = stream.time_base or Fraction(1)
            if start > zero:
                source.seek(int((start - zero) / tick), stream=stream)
            for packet in _packets(source):
                assert packet.pts is not None and packet.dts is not None
                decoded_at = zero + float(packet.dts * tick)
                if decoded_at > end:
                    break
                if decoded_at <= newest:
                    continue
                if origin is None:
                    origin = zero + _seconds(packet)
                shift, newest = round((zero - origin) / tick), decoded_at
                packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                packet.stream = track
                output.mux(packet)
    return origin is not None


def _open(path: Path) -> InputContainer:
    bounds = {"start": "0", "end": str(_whole_bytes(path))}
    return open_container(f"subfile:file:{path}", format="mp4", options=bounds)


def _whole_bytes(path: Path) -> int:
    """Where the last whole fragment ends. FFmpeg refuses a file that stops inside a header."""
    size, position, whole = path.stat().st_size, 0, 0
    with path.open("rb", buffering=0) as file:
        while len(header := file.read(16)) >= 8:
            length, kind = int.from_bytes(header[:4]), header[4:8]
            if length == 1:  # A box of over 4 GB gives its length after its kind.
                length = int.from_bytes(header[8:])
            if length < 8 or position + length > size:
                break
            position = file.seek(position + length)
            if kind != b"moof":
                whole = position
    return whole


def _packets(container: InputContainer) -> "Iterator[av.Packet[VideoStream]]":
    """Those before any damage."""
    with suppress(av.FFmpegError):
        for packet in container.demux(container.streams.video[0]):
            if packet.is_corrupt:
                return
            if packet.size and packet.pts is not None and packet.dts is not None:
                yield packet


def _seconds(packet: "av.Packet[VideoStream]") -> float:
    return float((packet.pts or 0) * (packet.time_base or 0))
