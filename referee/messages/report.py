"""A verdict as plain JSON."""

from __future__ import annotations

from typing import Any

from ..core.cards import Card
from ..core.events import DiscardPile
from ..core.fouls import Foul, Move, Note, RuledChallenge
from ..core.position import Position
from ..core.record import Setup
from ..engine.disputes import is_open
from ..engine.steps import as_of_now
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
        "fouls": [_foul(foul, verdict.position, lines[foul.index]) for foul in verdict.fouls],
        "moves": [_move(played, setup) for played in verdict.moves],
        "challenges": [_challenge(each, setup, lines[each.at]) for each in verdict.challenges],
        "notes": [_note(note, setup, lines[note.index]) for note in verdict.notes],
    }
    if dates := [moment.date().isoformat() for moment in verdict.record.dates]:
        report |= {"possible_dates": dates} if dates[1:] else {"date": dates[0]}
    if game.result != "scores":
        report["cards_left"] = dict(zip(names, verdict.position.cards_left, strict=True))
    if leavers := verdict.position.leavers:
        report["left"] = [names[seat] for seat in leavers]
    report["finished"] = outcome is not None
    if outcome:
        report["ending"] = outcome.reason.value
        if game.result == "scores":
            report["scores"] = dict(zip(names, outcome.scores, strict=False))
        elif game.result == "losers":
            report["losers"] = [names[seat] for seat in outcome.losers]
        if outcome.winners or game.result == "winners":
            report["winners"] = [names[seat] for seat in outcome.winners]
        if outcome.places:
            report["places"] = {names[s]: place for s, place in outcome.place_numbers.items()}
    if verdict.locked:
        report["locked"] = True
    if failure := verdict.failure:
        report["error"] = {"line": lines[failure.at], "cause": str(failure.error)}
    return report


def _card(card: Card | None) -> str | None:
    return str(card) if card else None


def _timed(time: float | None) -> Json:
    return {} if time is None else {"time": time}


def _foul(foul: Foul, position: Position, line: int) -> Json:
    words = describe_foul(as_of_now(position, foul), position.setup)
    return {
        "line": line,
        "player": words.who,
        "kind": foul.kind.value,
        **_timed(foul.time),
        "card": _card(foul.card),
        "status": foul.status.value,
        "is_open": is_open(position, foul),
        "why": words.why,
        "right_play": words.right_play,
        "steps": list(words.steps),
    }


def _challenge(challenge: RuledChallenge, setup: Setup, line: int) -> Json:
    by = [setup.players[seat] for seat in sorted(set(challenge.by))]
    return {"line": line, "by": by, "ruling": challenge.ruling.value, **_timed(challenge.time)}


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
