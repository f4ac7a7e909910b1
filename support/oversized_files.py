"""Files past the limits. The huge ones are sparse or compressed, so they cost no disk or time."""

import io
import json
import struct
import zlib
from fractions import Fraction
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import av
from PIL import Image

from juse.referee import Draw, GameLog, Setup
from juse.web.library.games import StoredGame
from juse.web.library.manifest import manifest_of

MB, GB = 10**6, 10**9
HEADER = b"game: juse\nplayers: Asha, Bimal\ncentre: 5S\n"


def padded(path: Path, start: bytes, size: int = 0) -> Path:
    """`start`, and then a hole up to `size`."""
    with path.open("wb") as file:
        file.write(start)
        file.truncate(max(size, len(start)))
    return path


def picture(kind: str = "JPEG", size: tuple[int, int] = (64, 64)) -> bytes:
    Image.new("L", size).save(content := io.BytesIO(), kind)
    return content.getvalue()


def claiming(content: bytes, side: int) -> bytes:
    """With the header of each small JPEG in it changed to that of a square of `side` pixels."""
    frame = b"\xff\xc0\x00\x0b\x08"
    assert frame in content
    return content.replace(frame + struct.pack(">HH", 64, 64), frame + struct.pack(">H", side) * 2)


def png_bomb(side: int) -> bytes:
    """A whole, black, square picture."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    checksum = struct.pack(">HH", side * (side + 1) % 65521, 1)  # Adler-32, of zeros
    rows = b"\x78\x9c" + _deflated(bytes(side + 1), side) + checksum
    header = chunk(b"IHDR", struct.pack(">IIB4x", side, side, 8))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def manifest(entries: int = 1, **fields: object) -> bytes:
    """Of an exported game."""
    log = GameLog()
    log.append(Setup("juse", ("Asha", "Bimal")), 0.0)
    draw = log.append(Draw(0), 0.0).to_json()
    stored = manifest_of(
        StoredGame(log, title="", origin="record", source="", layout="french", started_at="")
    )
    stored["log"][1:] = [draw | {"id": number + 1} for number in range(1, entries)]
    empty = {"started_at": "2025-03-01T20:00:00Z", "footage": [], "evidence": [], "close_ups": []}
    return json.dumps(stored | empty | fields).encode()


def video(path: Path, jpeg: bytes, seconds: int = 1) -> Path:
    """The picture twice, that far apart."""
    with av.open(path, "w", "matroska") as film:
        stream = film.add_stream("mjpeg", rate=1, width=64, height=64, pix_fmt="yuvj420p")
        for time in (0, seconds):
            packet = av.Packet(jpeg)
            packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1), True
            packet.pts = packet.dts = time
            film.mux(packet)
    return path


def archive(path: Path, members: dict[str, bytes], method: int = ZIP_DEFLATED) -> Path:
    """A sound one, but for `members`."""
    with ZipFile(path, "w", method) as zipped:
        for name, content in ({"game.json": manifest(), "looks.jsonl": b""} | members).items():
            zipped.writestr(name, content)
    return path


def archive_bomb(path: Path, size: int) -> Path:
    """Its video unpacks to `size` bytes."""
    with ZipFile(path, "w") as zipped:
        zipped.writestr("game.json", manifest(footage=[{"start": 0, "end": 1}]))
        zipped.writestr("footage-0.mp4", _deflated(bytes(MB), size // MB))
        member = zipped.getinfo("footage-0.mp4")
        member.compress_type, member.file_size = ZIP_DEFLATED, size
    return path


def _deflated(piece: bytes, times: int) -> bytes:
    """A flushed block stands alone, so the piece is compressed only once."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)
    return block * times + packer.flush()
