"""Every finished game, whether it was refereed or only its end was entered."""

from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from typing import NamedTuple

from juse.web.club.roster import everyone
from juse.web.library.games import GAME_ROWS, IS_LIVE, IS_WHOLE, Games
from juse.web.library.summaries import kept_summaries, summaries
from juse.web.storage.database import folded


class Scope(NamedTuple):
    """Which games are meant. `None` is any."""

    game: str | None = None
    since: str | None = None
    evening: int | None = None


class Placing(NamedTuple):
    player: int | None
    """`None` for P1, P2... who are nobody."""
    name: str
    has_won: bool
    score: int | None
    moves: int = 0
    fouls: int = 0


class FinishedGame(NamedTuple):
    played_at: str
    key: str
    seating: int | None
    placings: list[Placing]
    game: int | None = None
    result: int | None = None


def finished_games(games: Games, scope: Scope) -> list[FinishedGame]:
    """From the oldest, in an order that is the same in every installation."""
    names = everyone(games.store)
    return sorted([*_refereed(games, scope, names), *_entered(games, scope, names)])


def _within(kind: str, time: str) -> str:
    return (
        f"{kind} = coalesce(:game, {kind}) AND {time} >= coalesce(:since, '')"
        " AND (:evening IS NULL OR evening_id = :evening)"
    )


def _refereed(games: Games, scope: Scope, names: Mapping[int, str]) -> Iterator[FinishedGame]:
    """A game that is still at its table has been summed up only if it is over."""
    with games.store.transaction() as sql:
        rows = sql.execute(
            f"SELECT games.id, {IS_LIVE}, started_at, games.key, seating_id FROM {GAME_ROWS}"
            f" LEFT JOIN seatings ON seatings.id = seating_id WHERE {IS_WHOLE}"
            f" AND origin != 'practice' AND {_within('kind', 'started_at')}",
            scope._asdict(),
        ).fetchall()
    found = summaries(games, [game for game, is_live, *_ in rows if not is_live])
    found |= kept_summaries(games, [game for game, is_live, *_ in rows if is_live])
    ids = {folded(name): player for player, name in names.items()}
    for game, _, started_at, key, seating in rows:
        if game not in found or found[game]["misfit"]:
            continue
        placings = [
            Placing(
                ids.get(folded(each["name"])) if each["is_person"] else None,
                each["name"],
                each["won"],
                score,
                each["moves"],
                sum(each["fouls"].values()),
            )
            for each, score in zip_longest(found[game]["players"], found[game]["scores"])
            if each["won"] is not None
        ]
        if placings:
            yield FinishedGame(started_at, key, seating, placings, game=game)


def _entered(games: Games, scope: Scope, names: Mapping[int, str]) -> Iterator[FinishedGame]:
    within = _within("json_extract(game, '$.name')", "entered_at")
    with games.store.transaction() as sql:
        rows = sql.execute(
            "SELECT results.id, entered_at, results.key, seating_id, player_id, has_won, score"
            " FROM placings JOIN results ON results.id = result_id"
            " JOIN seatings ON seatings.id = seating_id JOIN evenings ON evenings.id = evening_id"
            f" WHERE {within} ORDER BY result_id, seat",
            scope._asdict(),
        ).fetchall()
    for (result, entered_at, key, seating), seats in groupby(rows, lambda row: row[:4]):
        placings = [Placing(who, names[who], bool(won), score) for *_, who, won, score in seats]
        yield FinishedGame(entered_at, key, seating, placings, result=result)
