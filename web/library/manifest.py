"""A game as files: its manifest, looks, pictures and video. See `docs/review.md`."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from juse.referee import Entry, GameLog, JuseError, Setup, UnreadableError, start
from juse.referee.core.message import tr, trn, with_commas
from juse.referee.engine.names import caseless
from juse.vision.decks.deck import LAYOUTS
from juse.vision.detection.sightings import Look
from juse.web.library.edit_words import describe_edit
from juse.web.library.games import Edit, EditKind, Remark, StoredGame, as_title, stamp
from juse.web.shapes.common import Corners
from juse.web.storage.messages import in_english
from juse.web.storage.store import Exhibit, Origin

MANIFEST, LOOKS = "game.json", "looks.jsonl"
FORMAT, VERSION = "juse-game", 1
# The longest simulated games have 5,000 events, and a camera logs about four entries for each.
MAX_ENTRIES = 50_000
MAX_MANIFEST_BYTES = 64_000_000
# An entry has under 50. Parsed, a value takes up to 100 bytes, however short its text.
MAX_VALUES = 3_000_000

T = TypeVar("T")
_Side = Annotated[int, Meta(gt=0, lt=2**16)]


class _Mark(Struct):
    format: Any = None
    version: Any = None


class _Comment(Struct):
    entry: int | None
    text: str
    beside: bool


class _Stretch(Struct):
    start: float
    end: float


class _Evidence(Struct):
    entry: int
    size: tuple[_Side, _Side]
    corners: Corners


class _CloseUp(Struct):
    time: float
    card: str | None


class Media(Struct):
    """What is known of each picture and film. Its place in its list gives its file's name."""

    footage: list[_Stretch] = []
    evidence: list[_Evidence] = []
    close_ups: list[_CloseUp] = []

    def add_footage(self, start: float, end: float) -> str:
        self.footage.append(_Stretch(start, end))
        return file_name("footage", len(self.footage) - 1)

    def add_exhibit(self, entry: int, exhibit: Exhibit) -> str:
        self.evidence.append(
            _Evidence(entry, exhibit.size, msgspec.convert(exhibit.corners, Corners))
        )
        return file_name("evidence", len(self.evidence) - 1)

    def add_close_up(self, time: float, card: str | None) -> str:
        self.close_ups.append(_CloseUp(time, card))
        return file_name("close_ups", len(self.close_ups) - 1)


class _Manifest(Struct):
    title: str
    origin: Origin
    source: str
    layout: str
    style: Literal["referee", "players"]
    started_at: datetime
    note: str
    edits: list[Edit]
    comments: list[_Comment]
    log: list[Any]
    key: Annotated[str, Meta(max_length=64)] = ""


def file_name(kind: str, place: int) -> str:
    return f"{kind}-{place}.{'mp4' if kind == 'footage' else 'jpg'}"


def look_line(look: Look) -> str:
    return json.dumps(look.to_json(), separators=(",", ":"), allow_nan=False) + "\n"


def looks_in(lines: Iterable[str]) -> Iterator[Look]:
    return (Look.from_json(json.loads(line)) for line in lines)


def manifest_of(game: StoredGame) -> dict[str, Any]:
    plain = ("title", "origin", "source", "layout", "style", "started_at", "note", "key")
    return {
        "format": FORMAT,
        "version": VERSION,
        **{name: getattr(game, name) for name in plain},
        "edits": [
            msgspec.to_builtins(edit) | {"words": describe_edit(game.log, edit)}
            for edit in game.edits
        ],
        "comments": [remark._asdict() for remark in game.remarks],
        "log": [entry.to_json() for entry in game.log.entries],
    }


def manifest_bytes(game: StoredGame, media: Media) -> bytes:
    return msgspec.json.encode(manifest_of(game) | msgspec.to_builtins(media), enc_hook=in_english)


def read_manifest(content: bytes) -> tuple[StoredGame, Media]:
    """Raises a `JuseError` for anything that `manifest_bytes` could not have made."""
    if len(content) > MAX_MANIFEST_BYTES:
        raise UnreadableError(
            trn(
                "an exported game's JSON has at most {count:,} byte",
                "an exported game's JSON has at most {count:,} bytes",
                MAX_MANIFEST_BYTES,
            )
        )
    if sum(map(content.count, b",[{")) > MAX_VALUES:
        raise UnreadableError(
            trn(
                "an exported game's JSON has at most {count:,} value",
                "an exported game's JSON has at most {count:,} values",
                MAX_VALUES,
            )
        )
    mark = _decoded(content, _Mark)
    if mark.format != FORMAT:
        raise UnreadableError(tr("it is not a game that Juse exported"))
    if mark.version != VERSION:
        raise UnreadableError(tr("it is from a newer release: upgrade Juse to import it"))
    return _game_in(_decoded(content, _Manifest)), _decoded(content, Media)


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise JuseError(
            trn(
                "a stored game has at most {count:,} event",
                "a stored game has at most {count:,} events",
                MAX_ENTRIES,
            )
        )


def check_storable(log: GameLog) -> None:
    setup = log.record.setup
    start(setup)
    if len({*map(caseless, setup.players)}) < len(setup.players):
        raise JuseError(tr("two players' names differ only in their capitals"))


def _decoded(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content.decode(json.detect_encoding(content)), type=kind)
    except msgspec.ValidationError as error:
        raise UnreadableError(tr("its JSON is damaged: {cause}", cause=str(error)[:200])) from None
    except (ValueError, RecursionError):
        raise UnreadableError(tr("its JSON is damaged or cut off")) from None


def _game_in(manifest: _Manifest) -> StoredGame:
    check_count(len(manifest.log))
    log = GameLog(map(Entry.from_json, manifest.log))
    check_storable(log)
    if [entry.id for entry in log.entries] != [*range(1, len(manifest.log) + 1)]:
        raise UnreadableError(tr("entries are missing from its log"))
    if manifest.layout not in LAYOUTS:
        raise UnreadableError(
            tr("its layout must be one of {layouts}", layouts=with_commas(LAYOUTS))
        )
    if not 1970 < manifest.started_at.year < 3000:  # Every system can tell the local time then.
        raise UnreadableError(tr("its date cannot be read"))
    dealt = next(entry.id for entry in log.entries if isinstance(entry.body, Setup))
    for edit in manifest.edits:
        is_inside = dealt < edit.first_entry <= edit.first_entry + edit.entries <= log.last_id + 1
        if not is_inside or edit.kind not in (EditKind.CORRECTION, EditKind.SECOND_LOOK):
            raise UnreadableError(tr("its list of changes does not match its log"))
    return StoredGame(
        log,
        as_title(manifest.title),
        manifest.origin,
        as_title(manifest.source),
        manifest.layout,
        stamp(manifest.started_at),
        manifest.style,
        manifest.note,
        manifest.edits,
        remarks=[Remark(each.entry, each.text, each.beside) for each in manifest.comments],
        key=manifest.key,
    )
