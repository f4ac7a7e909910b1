"""Command lines that go past the limits."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_BZIP2

from juse.vision.decks.store import DeckStore
from support import oversized_files
from support.decks import example, ordinary
from support.oversized_files import GB, HEADER, MB, manifest, padded, picture


class Command(NamedTuple):
    limit: str
    """Its row in `docs/reference/limits.md`."""
    offered: str
    refusal: str
    """What the message must hold."""
    arguments: list[object]
    piped: Iterable[bytes] = ()


def commands(folder: Path) -> Iterator[Command]:
    """Each is to be run on the data folder `folder`, before the next is asked for."""

    def file(start: bytes, size: int = 0) -> Path:
        return padded(folder / "file", start, size)

    def check(start: bytes, size: int = 0) -> list[object]:
        return ["check", file(start, size)]

    def store(path: Path) -> list[object]:
        return ["games", "import", path]

    def zipped(members: dict[str, bytes], **how: int) -> list[object]:
        return store(oversized_files.archive(folder / "file", members, **how))

    limit, refusal = "A record's size", "8,000,000 bytes"
    yield Command(limit, "a byte more", refusal, check(HEADER.ljust(8 * MB + 1, b"\n")))
    yield Command(limit, "50 GB", refusal, check(HEADER, 50 * GB))
    yield Command(limit, "50 GB, imported", refusal, store(file(HEADER, 50 * GB)))
    yield Command(limit, "an endless pipe", refusal, ["check", "-"], repeat(b"undo\n" * 10_000))
    limit, refusal = "A record's lines", "200,000 lines"
    yield Command(limit, "one more", refusal, check(HEADER + b"#\n" * 199_997 + b"#"))
    yield Command(limit, "8 million", refusal, check(HEADER.ljust(8 * MB, b"\n")))
    yield Command("A line", "one more", "2,000 characters", check(HEADER + b"#" * 2001))
    yield Command("A line", "8 MB", "2,000 characters", check(HEADER.ljust(8 * MB, b"#")))
    yield Command("Jokers", "7", "0 to 6 jokers", check(HEADER + b"jokers: 7\n"))
    for count in (9, 999_999_999):
        yield Command("Players", f"{count:,}", "2 to 8", ["simulate", "--players", count])

    for side in (14_492, 60_000):
        bomb = file(oversized_files.png_bomb(side))
        yield Command("A photo's pixels", f"{side:,} square", "210 megapixels", ["detect", bomb])
    for kind, size in (("JPEG", 200 * MB + 1), ("WEBP", 50 * GB)):
        large = file(picture(kind), size)
        yield Command("A photo's file", f"{size:,} bytes", "200 MB", ["detect", large])
    for offered, jpeg in (
        ("one more", picture(size=(8193, 64))),
        ("16,000 square", picture(size=(16_000, 16_000))),
    ):
        film = oversized_files.video(folder / "file", jpeg)
        yield Command("A video's picture", offered, "8192 pixels", ["analyze", film])

    yield Command("An imported file", "a byte more", "256 GB", store(file(b"", 256 * GB + 1)))
    for hours in (13, 10_000):
        film = oversized_files.video(folder / "file", picture(), hours * 3600)
        yield Command("An imported video", f"{hours:,} hours", "12 hours", store(film))
    limit, refusal = "A stored game", "50,000 events"
    yield Command(limit, "one more, as JSON", refusal, store(file(manifest(50_001))))
    longest = file(HEADER + b"Asha 9H own\nundo\n" * 99_990)
    yield Command(limit, "the longest record", refusal, store(longest))
    limit, refusal = "A game's JSON", "64,000,000 bytes"
    yield Command(limit, "a byte more", refusal, zipped({"game.json": bytes(64 * MB + 1)}))
    yield Command(limit, "50 GB", refusal, store(file(manifest(), 50 * GB)))
    lists = {"game.json": b'{"log": [' + b"[]," * 21 * MB + b"[]]}"}
    yield Command("Values in that JSON", "21 million lists", "3,000,000 values", zipped(lists))
    bomb = oversized_files.archive_bomb(folder / "file", 4 * GB)
    yield Command("An archive, unpacked", "4 GB from 4 MB", "200 times", store(bomb))
    yield Command("An archive's compression", "bzip2", "Deflate", zipped({}, method=ZIP_BZIP2))
    listing = manifest(close_ups=[{"time": 0, "card": None}])
    members = {"game.json": listing, "close_ups-0.jpg": picture().ljust(16 * MB + 1)}
    yield Command("A picture in an archive", "a byte more", "16 MB", zipped(members))
    looks = {"looks.jsonl": bytes(90 * MB)}
    yield Command("A look in an archive", "90 MB", "looks.jsonl is damaged", zipped(looks))

    yield Command("A deck's name", "41", "40 characters", ["deck", "learn", "n" * 41, "none.jpg"])
    correction = example("3D", ordinary()["3D"])
    for _ in range(200):
        DeckStore(folder).correct("french", correction)
    yield Command(
        "A deck's corrections", "one more", "200", ["deck", "correct", file(picture()), "3D"]
    )
