"""Say what the player to move may play at the end of a typed game record, and why."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from juse.cli.check import judge_file
from juse.cli.languages import add_language_argument, say
from juse.referee import Card, Centre, JuseError, Position, describe_outcome, step
from juse.referee.advice.coach import advise
from juse.referee.advice.hints import Choices, Hint, choices, movers, places_for
from juse.referee.core.message import joined, tr, trn
from juse.referee.engine.dealing import card_fault
from juse.referee.messages.report import move_json
from juse.referee.rules.shedding import Shedding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="RECORD", help="the record, or - for standard input")
    parser.add_argument(
        "--card",
        metavar="CARD",
        help="a card that the player has drawn or holds, as in 10H: list the places for it",
    )
    parser.add_argument("--json", action="store_true", help="print the plays as JSON")
    add_language_argument(parser)


def run(args: argparse.Namespace) -> int:
    card = None if args.card is None else Card.parse(args.card)
    report = _report(judge_file(args.file).position, card)
    text = joined(_lines(report), "\n")
    print(json.dumps(report, indent=2) if args.json else say(text, args.language))
    return 0


def _report(position: Position, card: Card | None) -> dict[str, Any]:
    setup = position.setup
    if fault := card_fault(position.game, setup.options, [card]):
        raise JuseError(fault)
    if card:
        now = places_for(position, card)
    else:
        now = next((choices(position, seat) for seat in movers(position)), None)
    return {
        "player": setup.players[now.seat] if now else None,
        "plays": [_play(position, hint) for hint in (now.hints if now else ())],
        "may_draw": bool(now and now.may_draw),
        "finished": position.outcome is not None,
        "advice": _advice(position, now, card),
    }


def _play(position: Position, hint: Hint) -> dict[str, Any]:
    move = step(position, hint.play).move
    assert move
    is_named = isinstance(move.to, Centre) and move.onto and not _one_pile_a_suit(position)
    on = {"on": str(move.onto)} if is_named else {}
    return {**move_json(move, position.setup), **on, "why": hint.why}


def _one_pile_a_suit(position: Position) -> bool:
    """Where that holds, "centre" says which pile is meant."""
    rules = position.game.rules
    return isinstance(rules, Shedding) and rules.building.one_pile_a_suit


def _advice(position: Position, now: Choices | None, card: Card | None) -> str:
    if position.outcome:
        return joined([tr("The game is over."), describe_outcome(position.outcome, position.setup)])
    if now is None:
        return tr("The record does not say whose turn it is.")
    if card and now.hints:
        count = len(now.hints)
        return trn(
            "{card} has {count} legal place.", "{card} has {count} legal places.", count, card=card
        )
    says = advise(position, now.seat).says
    if card:
        return joined([tr("{card} cannot be played now.", card=card), says])
    has_hands = position.game.rules.has_hands
    return joined([says, has_hands and tr("Name a card of the hand with --card.")])


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield joined([report["player"], report["advice"]], ": ")
    for play in report["plays"]:  # Each as a record would have it.
        where = next((f"{key} {play[key]}" for key in ("takes", "on") if key in play), play["to"])
        yield joined([f"  {play['card']} {where}", play["why"]], ": ")  # Not for readers
    if report["may_draw"] and report["plays"]:
        yield joined([" ", tr("or draw a card.")])
