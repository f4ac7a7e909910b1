"""A backup is a ZIP file of each game's archive, the learned decks, and a list of the rest."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from juse.vision.decks.store import FILE_NAME as DECKS
from juse.web.backups import contents
from juse.web.backups.contents import CONTENTS, FORMAT, VERSION, Contents, archive_name
from juse.web.club.roster import everyone
from juse.web.exports.archive import Member, archive_of, zipped
from juse.web.library.games import GAME_ROWS, IS_WHOLE, MATCH_KEY, BusyError, Games, NoGameError
from juse.web.storage.database import explained
from juse.web.storage.saved_games import SavedGames
from juse.web.storage.store import Store


def backup_of(games: Games, folder: Path, *, video: bool) -> Iterator[bytes]:
    """The file, piece by piece. Tables can play on, and a game that is not over yet is left out."""
    return zipped(_members(games, folder, video=video))


def _members(games: Games, folder: Path, *, video: bool) -> Iterator[Member]:
    listed, written = _contents(games.store, SavedGames(folder)), []
    with games.saving({each.id for each in listed.games}):
        for each in listed.games:
            try:
                game = games.open(each.id, even_if_live=True)
            except (NoGameError, BusyError):
                continue
            if game.at_table is None or game.log.verdict.outcome:
                written.append(each)
                yield archive_name(game.id), archive_of(games, game, video=video)
    if (path := folder / DECKS).exists() and path.stat().st_size:  # A refused change leaves 0.
        with explained(path), closing(sqlite3.connect(path)) as decks:
            yield DECKS, iter([decks.serialize()])
    listed.games = written
    yield CONTENTS, iter([msgspec.json.encode(listed)])


def _contents(store: Store, saved: SavedGames) -> Contents:
    with store.transaction() as sql:
        sql.execute(
            "INSERT INTO player_keys SELECT lower(hex(randomblob(16))), id FROM players"
            " WHERE id NOT IN (SELECT player_id FROM player_keys)"
        )
        keys = "SELECT key FROM player_keys WHERE player_id = ?"
        games = (
            f"SELECT games.id, key, {MATCH_KEY}, seating_id FROM {GAME_ROWS}"
            f" WHERE {IS_WHOLE} ORDER BY games.id"
        )
        evenings = "SELECT id, key, game, started_at, is_over FROM evenings ORDER BY id"
        practice = (
            "SELECT id, player_id, kind, seed, bots, penalty, record, started_at"
            " FROM practice_games ORDER BY id"
        )
        attempts = (
            "SELECT player_id, kind, skill, is_right, occasion, made_at FROM attempts ORDER BY id"
        )
        return Contents(
            FORMAT,
            VERSION,
            [
                contents.SavedPlayer(player, name, [key for (key,) in sql.execute(keys, [player])])
                for player, name in everyone(store).items()
            ],
            [_evening(sql, *row) for row in sql.execute(evenings)],
            [contents.SavedGame(*row) for row in sql.execute(games)],
            dict(sql.execute("SELECT key, title FROM match_titles")),
            [contents.SavedPractice(*row) for row in sql.execute(practice)],
            [contents.SavedAttempt(*row) for row in sql.execute(attempts)],
            [game.rule_file for game in saved.all().values() if game.rule_file],
        )


def _evening(
    sql: sqlite3.Connection, evening: int, key: str, game: str, started_at: str, is_over: bool
) -> contents.SavedEvening:
    present = "SELECT player_id FROM attendance WHERE evening_id = ?"
    seatings = "SELECT id, round, number FROM seatings WHERE evening_id = ? ORDER BY id"
    return contents.SavedEvening(
        key,
        json.loads(game),
        started_at,
        is_over,
        [player for (player,) in sql.execute(present, [evening])],
        [_seating(sql, *row) for row in sql.execute(seatings, [evening])],
    )


def _seating(
    sql: sqlite3.Connection, seating: int, round_: int, number: int
) -> contents.SavedSeating:
    seats = "SELECT player_id FROM seats WHERE seating_id = ? ORDER BY seat"
    results = "SELECT id, key, entered_at FROM results WHERE seating_id = ? ORDER BY id"
    placings = "SELECT player_id, has_won, score FROM placings WHERE result_id = ? ORDER BY seat"
    return contents.SavedSeating(
        seating,
        round_,
        number,
        [player for (player,) in sql.execute(seats, [seating])],
        [
            contents.SavedResult(key, entered_at, sql.execute(placings, [result]).fetchall())
            for result, key, entered_at in sql.execute(results, [seating])
        ],
    )
