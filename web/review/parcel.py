"""One game and its pictures as a folder, on its way into the library. An archive is one, zipped.

Whatever is slow, such as analysing or checking, is done before the folder is whole. Storing it
takes only short transactions, so that a live table never waits.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

from juse.vision.detection.sightings import Look
from juse.web import Json
from juse.web.footage.archive import link_or_copy
from juse.web.review.close_ups import CloseUp, CloseUps
from juse.web.review.games import BATCH, Games, StoredGame, add_edit
from juse.web.review.manifest import game_in, manifest_of, read_manifest
from juse.web.review.summaries import keep_summary
from juse.web.store import Exhibit

MANIFEST = "game.json"
LOOKS = "looks.jsonl"
# Seconds around a foul that show the card being drawn, and the table's answer to it.
CLIP_BEFORE, CLIP_AFTER = 5.0, 4.0

Item = TypeVar("Item")


@dataclass
class Media:
    """What is known of each picture and film. Its place in its list gives its file's name."""

    footage: list[Json] = field(default_factory=list)
    evidence: list[Json] = field(default_factory=list)
    close_ups: list[Json] = field(default_factory=list)

    def add_footage(self, start: float, end: float) -> str:
        return self._add("footage", {"start": start, "end": end})

    def add_exhibit(self, entry: int, exhibit: Exhibit) -> str:
        facts = {"entry": entry, "size": exhibit.size, "corners": exhibit.corners}
        return self._add("evidence", facts)

    def add_close_up(self, time: float, card: str | None) -> str:
        return self._add("close_ups", {"time": time, "card": card})

    def _add(self, kind: str, facts: Json) -> str:
        listed: list[Json] = getattr(self, kind)
        listed.append(facts)
        return file_name(kind, len(listed) - 1)


def file_name(kind: str, place: int) -> str:
    return f"{kind}-{place}.{'mp4' if kind == 'footage' else 'jpg'}"


def manifest_text(game: StoredGame, media: Media) -> str:
    return json.dumps(manifest_of(game) | vars(media), ensure_ascii=False)


def look_line(look: Look) -> str:
    return json.dumps(look.to_json(), separators=(",", ":"), allow_nan=False) + "\n"


def looks_in(lines: Iterable[str]) -> Iterator[Look]:
    return (Look.from_json(json.loads(line)) for line in lines)


def store_parcel(
    games: Games,
    folder: Path,
    video: int | None = None,
    when_whole: Callable[[sqlite3.Connection, int], None] = lambda sql, game: None,
) -> int:
    """`when_whole` is called in the transaction that brings the game into the library."""
    manifest = read_manifest((folder / MANIFEST).read_bytes())
    game = game_in(manifest)
    game_id = _begin(games, game, video)
    try:
        _store_looks(games, game_id, folder / LOOKS)
        _store_media(games, game_id, folder, manifest)
        for entry, call in game.as_played.calls.items():
            if call.time is not None and manifest["footage"]:
                span = call.time - CLIP_BEFORE, call.time + CLIP_AFTER
                games.footage.keep_clip(game_id, entry, *span)
        _finish(games, game_id, game, when_whole)
    except BaseException:
        games.discard(game_id)
        raise
    return game_id


def store_game(games: Games, game: StoredGame) -> int:
    """One with no pictures."""
    game_id = _begin(games, game, None)
    _finish(games, game_id, game, lambda sql, game: None)
    return game_id


def discard_halves(games: Games) -> None:
    """Remove the games whose import was broken off."""
    with games.store.transaction() as sql:
        halves = sql.execute("SELECT game_id FROM imported_games WHERE NOT is_whole").fetchall()
    for (game,) in halves:
        games.discard(game)


def _begin(games: Games, game: StoredGame, video: int | None) -> int:
    store, setup = games.store, game.log.record.setup
    with store.transaction() as sql:
        game_id = store.add_game(
            setup.game,
            game.source,
            setup.players,
            origin=game.origin,
            title=game.title,
            layout=game.layout,
        )
        sql.execute(
            "UPDATE games SET started_at = ?, style = ? WHERE id = ?",
            (game.started_at, game.style, game_id),
        )
        sql.execute(
            "INSERT INTO imported_games (game_id, video, note, comments) VALUES (?, ?, ?, ?)",
            (game_id, video, game.note, json.dumps(game.remarks)),
        )
        for edit in game.edits:
            add_edit(sql, game_id, edit)
    for entries in _batches(game.log.entries):
        store.append(game_id, entries, None, {})
    return game_id


def _finish(
    games: Games,
    game_id: int,
    game: StoredGame,
    when_whole: Callable[[sqlite3.Connection, int], None],
) -> None:
    keep_summary(games, game_id, game)
    with games.store.transaction() as sql:
        sql.execute("UPDATE imported_games SET is_whole = 1 WHERE game_id = ?", [game_id])
        when_whole(sql, game_id)


def _store_looks(games: Games, game: int, path: Path) -> None:
    with path.open(encoding="utf-8") as lines:
        for batch in _batches(lines):
            with games.store.transaction() as sql:
                sql.executemany(
                    "INSERT INTO looks (game_id, time, json)"
                    " VALUES (:game, json_extract(:look, '$.time'), :look)",
                    [{"game": game, "look": line.rstrip()} for line in batch],
                )


def _store_media(games: Games, game: int, folder: Path, manifest: Json) -> None:
    def listed(kind: str) -> Iterator[tuple[Json, Path]]:
        return ((each, folder / file_name(kind, n)) for n, each in enumerate(manifest[kind]))

    for each, path in listed("evidence"):
        width, height = each["size"]
        exhibit = Exhibit(path.read_bytes(), (width, height), each["corners"])
        games.store.append(game, [], None, {each["entry"]: exhibit})
    for batch in _batches(listed("close_ups")):
        taken = [CloseUp(each["time"], each["card"], path.read_bytes()) for each, path in batch]
        CloseUps(games.store).add(game, taken)
    for each, path in listed("footage"):
        # A second name for the file, so that the parcel stays whole if storing is broken off.
        twin = link_or_copy(path, path.with_suffix(".twin"))
        games.footage.adopt(game, twin, each["start"], each["end"])


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch
