"""A verdict as plain JSON."""

from __future__ import annotations

from typing import Any

from ..core.cards import Card
from ..core.events import DiscardPile
from ..core.fouls import Foul, Move, Note
from ..core.record import Setup
from ..engine.verdict import Played, Verdict
from ..text.records import line_numbers
from .wording import describe_foul, describe_note

Json = dict[str, Any]


def verdict_json(verdict: Verdict) -> Json:
    """What `juse check --json` prints."""
    setup, game, outcome = verdict.record.setup, verdict.position.game, verdict.outcome
    names, lines = setup.players, line_numbers(verdict.record)
    report: Json = {
        "game": game.name,
        "players": list(names),
        "fouls": [_foul(foul, setup, lines[foul.index]) for foul in verdict.fouls],
        "moves": [_move(played, setup) for played in verdict.moves],
        "notes": [_note(note, setup, lines[note.index]) for note in verdict.notes],
    }
    if game.result != "scores":
        report["cards_left"] = dict(zip(names, verdict.position.cards_left, strict=True))
    report["finished"] = outcome is not None
    if outcome:
        report["ending"] = outcome.reason.value
        if game.result == "scores":
            report["scores"] = dict(zip(names, outcome.scores, strict=False))
        else:
            report[game.result] = [names[seat] for seat in outcome.winners or outcome.losers]
    if verdict.locked:
        report["locked"] = True
    if failure := verdict.failure:
        report["error"] = {"line": lines[failure.at], "cause": str(failure.error)}
    return report


def _card(card: Card | None) -> str | None:
    return str(card) if card else None


def _timed(time: float | None) -> Json:
    return {} if time is None else {"time": time}


def _foul(foul: Foul, setup: Setup, line: int) -> Json:
    words = describe_foul(foul, setup)
    return {
        "line": line,
        "player": words.who,
        "kind": foul.kind.value,
        **_timed(foul.time),
        "card": _card(foul.card),
        "status": foul.status.value,
        "why": words.why,
        "right_play": words.right_play,
        "steps": list(words.steps),
    }


def _move(played: Played, setup: Setup) -> Json:
    player = setup.players[played.move.seat]
    return {"player": player, **move_json(played.move, setup), **_timed(played.time)}


def move_json(move: Move, setup: Setup) -> Json:
    """A card and where it went."""
    to = "centre"
    if isinstance(move.to, DiscardPile):
        to = "own" if move.to.seat == move.seat else setup.players[move.to.seat]
    takes = {"takes": _card(move.onto)} if move.captures else {}
    return {"card": _card(move.card), "to": to, **takes}


def _note(note: Note, setup: Setup, line: int) -> Json:
    text = describe_note(note, setup)
    return {"line": line, "kind": note.kind.value, **_timed(note.time), "text": text}
