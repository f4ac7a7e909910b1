"""Finding games and matches."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from juse.referee import game_of
from juse.referee.core.message import tr
from juse.referee.log.match import match_of
from juse.web import Json
from juse.web.library.games import (
    GAME_ROWS,
    IS_WHOLE,
    MATCH_KEY,
    MAX_TITLE_CHARACTERS,
    Games,
    NoGameError,
    checked_title,
    shown_note,
    shown_title,
    stamp,
)
from juse.web.library.summaries import summaries
from juse.web.shapes.library import ListingJson
from juse.web.storage.database import folded
from juse.web.views.impossible import standings_note
from juse.web.views.position import standings_json

PAGE = 25  # games: two screens' worth
MAX_WORDS = 10
# A keyboard picks among each of these by itself. The last three stand only for themselves.
_ALIKE = ("'\u2018\u2019\u02bc", '"\u201c\u201d', "*", "?", "[")
_IN_A_PATTERN = {letter: f"[{letters}]" for letters in _ALIKE for letter in letters}


@dataclass(frozen=True)
class Query:
    words: str = ""
    """Each must be part of a player's name or of a title."""
    game: str | None = None
    since: datetime | None = None
    before: datetime | None = None
    match: str | None = None
    player: str | None = None
    """A whole name."""


def find(
    games: Games, search: Query, skip: int = 0, most: int = PAGE
) -> tuple[list[ListingJson], int]:
    """The newest first, and how many there are in all. A live game is listed with no summary."""
    where, values = _conditions(search)
    rows = (
        f"FROM {GAME_ROWS} LEFT JOIN live_games ON live_games.game_id = games.id"
        f" LEFT JOIN match_titles ON match_titles.key = {MATCH_KEY} WHERE {where}"
    )
    with games.store.transaction() as sql:
        [total] = sql.execute(f"SELECT count(*) {rows}", values).fetchone()
        cursor = sql.execute(
            "SELECT games.id, kind AS game, games.title, origin, started_at, note,"
            f" live_games.table_id AS at_table, {MATCH_KEY} AS match, match_titles.title AS of,"
            " max((SELECT count(*) FROM imported_games AS its"
            "  WHERE its.video = imported_games.video AND its.is_whole),"
            " (SELECT count(*) FROM games AS its WHERE its.table_id = games.table_id"
            "  AND its.match = games.match"
            "  AND EXISTS (SELECT 1 FROM entries WHERE game_id = its.id))) AS among"
            f" {rows} ORDER BY started_at DESC, games.id DESC LIMIT ? OFFSET ?",
            [*values, most, skip],
        )
        columns = [column[0] for column in cursor.description]
        found = [dict(zip(columns, row, strict=True)) for row in cursor]
    known = summaries(games, [row["id"] for row in found if row["at_table"] is None])
    for row in found:
        title, size = row.pop("of"), row.pop("among")
        match = {"key": row["match"], "title": title or "", "games": size} if size > 1 else None
        row.update(match=match, summary=known.get(row["id"]))
        row.update(title=shown_title(row["title"], row["origin"]), note=shown_note(row["note"]))
    return cast(list[ListingJson], found), total


def listed(row: ListingJson) -> Json:
    """As `juse games list --json` and `/api/v1/games` give it."""
    summary: Json = dict(row["summary"] or {})
    return {
        **{key: row.get(key) for key in ("id", "game", "title", "origin", "started_at")},
        "live": row["at_table"] is not None,
        "players": [player["name"] for player in summary.get("players", ())],
        **{key: summary.get(key) for key in ("moves", "fouls", "result", "impossible")},
    }


def describe_match(games: Games, key: str) -> Json:
    """Games that are unfinished, or among other players, are left out of the standings."""
    played = [games.open(game) for game in _games_of(games, key)]
    setup = played[0].log.record.setup
    match = match_of(setup, (game.log.verdict for game in played))
    with games.store.transaction() as sql:
        title = sql.execute("SELECT title FROM match_titles WHERE key = ?", [key]).fetchone()
    return {
        "key": key,
        "title": title[0] if title else "",
        "games": len(played),
        "ranks_by": game_of(setup).result,
        "winners": [match.winner] if match.winner else [],
        "standings": standings_json(match),
        "note": standings_note(game.log.verdict for game in played),
    }


def rename_match(games: Games, key: str, title: str) -> None:
    _games_of(games, key)
    with games.store.transaction() as sql:
        sql.execute(
            "INSERT OR REPLACE INTO match_titles VALUES (?, ?)", (key, checked_title(title))
        )


def delete_match(games: Games, key: str) -> None:
    """A game of it that is still at its table stays."""
    for game in _games_of(games, key):
        games.delete(game)
    with games.store.transaction() as sql:
        sql.execute("DELETE FROM match_titles WHERE key = ?", [key])


def _games_of(games: Games, key: str) -> list[int]:
    if not (ids := games.of_match(key)):
        raise NoGameError(tr("That match has no games, or none that is over."))
    return ids


def _conditions(search: Query) -> tuple[str, list[Any]]:
    conditions = [IS_WHOLE, "EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)"]
    values: list[Any] = []
    for condition, value in {
        "kind = ?": search.game,
        "started_at >= ?": search.since and stamp(search.since),
        "started_at < ?": search.before and stamp(search.before),
        f"{MATCH_KEY} = ?": search.match,
        "games.id IN (SELECT game_id FROM game_players JOIN players ON id = player_id"
        " WHERE folded_name = ?)": folded(search.player),
    }.items():
        if value:
            conditions.append(condition)
            values.append(value)
    for word in folded(search.words).replace(",", " ").split()[:MAX_WORDS]:
        conditions.append(
            "(games.id IN (SELECT game_id FROM game_players JOIN players ON id = player_id"
            " WHERE folded_name GLOB ?)"
            " OR casefold(games.title || ' ' || coalesce(match_titles.title, '')) GLOB ?)"
        )
        values += [_pattern_for(word)] * 2
    return " AND ".join(conditions), values


def _pattern_for(word: str) -> str:
    """For GLOB. SQLite refuses a very long one."""
    letters = (_IN_A_PATTERN.get(letter, letter) for letter in word[: 2 * MAX_TITLE_CHARACTERS])
    return f"*{''.join(letters)}*"
