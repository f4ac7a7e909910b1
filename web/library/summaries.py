"""What the library says of each game. It is judged once, and again only after it changes."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from juse.referee import describe_outcome
from juse.referee.engine.names import is_stand_in
from juse.referee.log.insight import PlayerFigures
from juse.web.library.games import Games, NoGameError, StoredGame
from juse.web.shapes.library import FiguresJson, SummaryJson
from juse.web.storage.messages import message_in, stored
from juse.web.views.impossible import impossible_json
from juse.web.views.misfits import misfit_json

# Raise it with any change to what a summary holds or how a game is judged.
SUMMARY_FORMAT = 5
_IDS_A_QUERY = 500


def summary_of(game: StoredGame) -> SummaryJson:
    verdict, setup = game.log.verdict, game.log.record.setup
    outcome, figures = verdict.outcome, game.insight.figures
    times = [played.time for played in verdict.moves if played.time is not None]
    return {
        "moves": len(verdict.moves),
        "fouls": sum(sum(each.fouls.values()) for each in figures),
        "seconds": round(max(times) - min(times)) if times else None,
        "scores": list(outcome.scores) if outcome else [],
        "result": describe_outcome(outcome, setup) if outcome else None,
        "misfit": misfit_json(game.log),
        "impossible": impossible_json(verdict),
        "players": [
            _figures(each, outcome.has_won(n) if outcome else None)
            for n, each in enumerate(figures)
        ],
    }


def keep_summary(games: Games, game_id: int, game: StoredGame) -> SummaryJson:
    summary = summary_of(game)
    with games.store.transaction() as sql:
        sql.execute(
            "INSERT OR REPLACE INTO summaries SELECT id, ?, ?, ? FROM games WHERE id = ?",
            (game.version, SUMMARY_FORMAT, json.dumps(_reworded(summary, stored)), game_id),
        )
    return summary


def summaries(games: Games, ids: Sequence[int]) -> dict[int, SummaryJson]:
    """Of those that were dealt and are still there."""
    found = kept_summaries(games, ids)
    for game in set(ids) - found.keys():
        with suppress(NoGameError):
            found[game] = keep_summary(games, game, games.open(game))
    return found


def kept_summaries(games: Games, ids: Sequence[int]) -> dict[int, SummaryJson]:
    """Of those that have not changed since they were summed up."""
    found: dict[int, SummaryJson] = {}
    for first in range(0, len(ids), _IDS_A_QUERY):
        with games.store.transaction() as sql:
            rows = sql.execute(
                "SELECT game_id, json FROM summaries"
                " WHERE game_id IN (SELECT value FROM json_each(?)) AND format = ?"
                " AND last_entry = (SELECT max(id) FROM entries WHERE game_id = summaries.game_id)",
                (json.dumps(ids[first : first + _IDS_A_QUERY]), SUMMARY_FORMAT),
            ).fetchall()
        found.update(
            (game, _reworded(msgspec.json.decode(text), message_in)) for game, text in rows
        )
    return found


def _reworded(summary: Any, change: Callable[[Any], object]) -> Any:
    """A copy, with `change` made to each of its messages."""
    result, misfit, impossible = summary["result"], summary["misfit"], summary["impossible"]
    return summary | {
        "result": result and change(result),
        "misfit": misfit and {key: change(words) for key, words in misfit.items()},
        "impossible": impossible and impossible | {"words": change(impossible["words"])},
    }


def _figures(figures: PlayerFigures, has_won: bool | None) -> FiguresJson:
    return {
        "name": figures.name,
        "is_person": not is_stand_in(figures.name),
        "moves": figures.moves,
        "fouls": {kind.value: count for kind, count in figures.fouls.items()},
        "uncalled": figures.uncalled,
        "missed_plays": figures.missed_plays,
        "accuracy": figures.accuracy,
        "thinking_time": figures.thinking_time,
        "won": has_won,
    }
