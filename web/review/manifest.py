"""The JSON form of a stored game, which exports write and imports read. See `docs/review.md`."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, get_args

from juse.referee import Entry, GameLog, JuseError, Setup, UnreadableError, start
from juse.referee.errors import quoted
from juse.vision.decks.deck import LAYOUTS
from juse.web import Json
from juse.web.review.games import Edit, EditKind, Remark, StoredGame, as_title
from juse.web.review.library import stamp
from juse.web.store import Origin

FORMAT = "juse-game"
VERSION = 1
# The longest simulated games have 5,000 events, and a camera logs about four entries for each.
MAX_ENTRIES = 50_000
MAX_MANIFEST_BYTES = 64_000_000
# An entry has under 50. Parsed, a value takes up to 100 bytes, however short its text.
MAX_VALUES = 3_000_000
_STYLES = ("referee", "players")


def manifest_of(game: StoredGame) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": game.title,
        "origin": game.origin,
        "source": game.source,
        "layout": game.layout,
        "style": game.style,
        "started_at": game.started_at,
        "note": game.note,
        "edits": [edit._asdict() for edit in game.edits],
        "comments": [remark._asdict() for remark in game.remarks],
        "log": [entry.to_json() for entry in game.log.entries],
    }


def read_manifest(content: bytes) -> Json:
    if len(content) > MAX_MANIFEST_BYTES:
        raise UnreadableError(f"an exported game's JSON has at most {MAX_MANIFEST_BYTES:,} bytes")
    if sum(map(content.count, b",[{")) > MAX_VALUES:
        raise UnreadableError(f"an exported game's JSON has at most {MAX_VALUES:,} values")
    try:
        manifest = json.loads(content)
        json.dumps(manifest, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise UnreadableError("its JSON is damaged or cut off") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise UnreadableError("it is not a game that Juse exported")
    if manifest.get("version") != VERSION:
        raise UnreadableError("it is from a newer release: upgrade Juse to import it")
    return manifest


def game_in(manifest: Mapping[str, Any]) -> StoredGame:
    """Raises a `JuseError` for anything that `manifest_of` could not have made."""
    log = _log_in(field(manifest, "log", list))
    edits = [_edit(each, log) for each in field(manifest, "edits", list)]
    try:
        started_at = stamp(datetime.fromisoformat(field(manifest, "started_at", str)))
    except (ValueError, OverflowError):
        raise UnreadableError("its date cannot be read") from None
    return StoredGame(
        log,
        title=as_title(field(manifest, "title", str)),
        origin=_one_of(manifest, "origin", get_args(Origin)),
        source=as_title(field(manifest, "source", str)),
        layout=_one_of(manifest, "layout", tuple(LAYOUTS)),
        style=_one_of(manifest, "style", _STYLES),
        started_at=started_at,
        note=field(manifest, "note", str),
        edits=edits,
        remarks=[
            Remark(
                field(each, "entry", int, type(None)),
                field(each, "text", str),
                field(each, "beside", bool),
            )
            for each in field(manifest, "comments", list)
        ],
    )


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise JuseError(f"a stored game has at most {MAX_ENTRIES:,} events")


def check_storable(log: GameLog) -> None:
    setup = log.record.setup
    start(setup)
    if len({name.casefold() for name in setup.players}) < len(setup.players):
        raise JuseError("two players' names differ only in their capitals")


def field(holder: object, name: str, *kinds: type) -> Any:
    value = holder.get(name, ...) if isinstance(holder, Mapping) else ...
    if type(value) not in kinds:
        raise UnreadableError(f"its {quoted(name)} is missing or damaged")
    return value


def _one_of(manifest: Mapping[str, Any], name: str, choices: tuple[str, ...]) -> Any:
    if (value := field(manifest, name, str)) not in choices:
        raise UnreadableError(f"its {quoted(name)} cannot be {quoted(value)}")
    return value


def _log_in(stored: list[Any]) -> GameLog:
    check_count(len(stored))
    log = GameLog(map(Entry.from_json, stored))
    check_storable(log)
    if [entry.id for entry in log.entries] != [*range(1, len(stored) + 1)]:
        raise UnreadableError("entries are missing from its log")
    return log


def _edit(stored: object, log: GameLog) -> Edit:
    kind, first = field(stored, "kind", str), field(stored, "first_entry", int)
    entries, last = field(stored, "entries", int), len(log.entries)
    is_inside = entries >= 0 and first + entries <= last + 1
    if kind not in list(EditKind) or not is_inside or not _is_dealt_before(first, log):
        raise UnreadableError("its list of changes does not match its log")
    words, is_undone = field(stored, "words", str), field(stored, "is_undone", bool)
    return Edit(EditKind(kind), first, entries, words, is_undone)


def _is_dealt_before(entry: int, log: GameLog) -> bool:
    return any(isinstance(each.body, Setup) for each in log.entries if each.id < entry)
