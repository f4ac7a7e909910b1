"""One game and its pictures as a folder, on its way into the library. An archive is one, zipped.

Whatever is slow, such as analysing or checking, is done before the folder is whole. Storing it
takes only short transactions, so that a live table never waits.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import ne
from pathlib import Path
from typing import NamedTuple, TypeVar

from juse.web.footage.footage import link_or_copy
from juse.web.library.close_ups import CloseUp, CloseUps
from juse.web.library.games import BATCH, EditKind, Games, StoredGame, add_edit
from juse.web.library.manifest import LOOKS, MANIFEST, Media, file_name, read_manifest
from juse.web.library.summaries import keep_summary
from juse.web.storage.store import LOOKS_A_BATCH, Exhibit

# Seconds around a foul that show the card being drawn, and the table's answer to it.
CLIP_BEFORE, CLIP_AFTER = 5.0, 4.0

Item = TypeVar("Item")  # Not for readers


class Stored(NamedTuple):
    game: int
    is_new: bool


def game_folder_at(folder: Path, number: int) -> Path:
    """Of a job's games, counted from 1. It exists only once it is whole."""
    return folder / f"game-{number}"


def store_game_folder(
    games: Games,
    folder: Path,
    video: int | None = None,
    when_whole: Callable[[sqlite3.Connection, int], None] = lambda sql, game: None,
) -> Stored:
    """`when_whole` is called in the transaction that brings the game into the library."""
    game, media = read_manifest((folder / MANIFEST).read_bytes())
    if known := games.with_key(game.key):
        _complete(games, known, game, folder, media)
        with games.store.transaction() as sql:
            when_whole(sql, known)
        return Stored(known, is_new=False)
    _check_cap(games, folder, media)
    game_id = _begin(games, game, video)
    try:
        _store_looks(games, game_id, folder / LOOKS)
        _store_pictures(games, game_id, folder, media)
        _store_video(games, game_id, game, folder, media)
        _finish(games, game_id, game, when_whole)
    except BaseException:
        games.discard(game_id)
        raise
    return Stored(game_id, is_new=True)


def store_game(games: Games, game: StoredGame) -> int:
    """One with no pictures."""
    game_id = _begin(games, game, None)
    _finish(games, game_id, game, lambda sql, game: None)
    return game_id


def _complete(games: Games, known: int, game: StoredGame, folder: Path, media: Media) -> None:
    """A game that is here already takes a copy's later corrections, and video that it lacks."""
    store = games.store
    with store.transaction() as sql:
        here, there = store.entries(known), game.log.entries
        if store.is_live(known) or any(map(ne, here, there)):
            return
        if len(there) > len(here):
            store.append(known, there[len(here) :])
            store.set_players(known, game.log.record.setup.players)
            later = EditKind.CORRECTION, EditKind.SECOND_LOOK
            sql.execute("DELETE FROM edits WHERE game_id = ? AND kind IN (?, ?)", (known, *later))
            for edit in game.edits:
                add_edit(sql, known, edit)
    if not games.footage.stretches(known):
        _check_cap(games, folder, media)
        _store_video(games, known, game, folder, media)


def _check_cap(games: Games, folder: Path, media: Media) -> None:
    if media.footage:
        games.footage.check_cap(sum(film.stat().st_size for film in folder.glob("*.mp4")))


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
            "UPDATE games SET started_at = ?, style = ?, key = coalesce(?, key) WHERE id = ?",
            (game.started_at, game.style, game.key or None, game_id),
        )
        sql.execute(
            "INSERT INTO imported_games (game_id, video, note, comments) VALUES (?, ?, ?, ?)",
            (game_id, video, game.note, json.dumps(game.remarks)),
        )
        for edit in game.edits:
            add_edit(sql, game_id, edit)
    for entries in _batches(game.log.entries):
        store.append(game_id, entries)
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
        for batch in _batches(lines, LOOKS_A_BATCH):
            games.store.add_looks(game, batch)


def _store_pictures(games: Games, game: int, folder: Path, media: Media) -> None:
    def read(kind: str, place: int) -> bytes:
        return (folder / file_name(kind, place)).read_bytes()

    for place, each in enumerate(media.evidence):
        exhibit = Exhibit(read("evidence", place), each.size, each.corners)
        games.store.append(game, [], exhibits={each.entry: exhibit})
    for batch in _batches(enumerate(media.close_ups)):
        taken = [CloseUp(each.time, each.card, read("close_ups", place)) for place, each in batch]
        CloseUps(games.store).add(game, taken)


def _store_video(games: Games, game_id: int, game: StoredGame, folder: Path, media: Media) -> None:
    for place, stretch in enumerate(media.footage):
        # A second name for the file, so that the folder stays whole if storing is broken off.
        path = folder / file_name("footage", place)
        twin = link_or_copy(path, path.with_suffix(".twin"))
        games.footage.adopt(game_id, twin, stretch.start, stretch.end)
    for entry, call in game.as_played.calls.items():
        if call.time is not None and media.footage:
            games.footage.keep_clip(game_id, entry, call.time - CLIP_BEFORE, call.time + CLIP_AFTER)


def _batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
