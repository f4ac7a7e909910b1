"""Sentences for going through a game afterwards: every kind of event, and the plays on offer."""

from __future__ import annotations

from ..core.events import (
    Accident,
    AgreeDraw,
    Capture,
    DiscardPile,
    Draw,
    Event,
    Leave,
    NoFoul,
    Penalty,
    Place,
    Play,
    Recount,
    Resync,
    SetAside,
    Shout,
    Shows,
    Skip,
    Touch,
    TurnOver,
    Undo,
    Waive,
)
from ..core.fouls import FoulKind
from ..core.message import Message, all_of, tr, trn, trp
from ..core.record import Setup
from ..engine.dealing import game_of
from .wording import A_CARD, as_move, describe_card, describe_move, describe_place

FOUL_NAMES = {
    FoulKind.OUT_OF_TURN: tr("Out of turn"),
    FoulKind.EXTRA_DRAW: tr("Extra draw"),
    FoulKind.DREW_TOO_SOON: tr("Drew too soon"),
    FoulKind.MISSED_CENTRE: tr("Missed the centre"),
    FoulKind.DOES_NOT_FIT: tr("Did not fit"),
    FoulKind.MISSED_OPPONENT: tr("Missed an opponent"),
    FoulKind.WRONG_OPPONENT: tr("Wrong opponent"),
    FoulKind.NOT_IDENTICAL: tr("Not identical"),
    FoulKind.PROTECTED_PAIR: tr("Protected pair"),
    FoulKind.MISSED_CAPTURE: tr("Missed a capture"),
    FoulKind.FALSE_CALL: tr("False call"),
}


def clock(seconds: float) -> str:
    """As in 3:07, or 1:03:07."""
    minutes, rest = divmod(max(0, int(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def describe_option(play: Play, setup: Setup) -> Message:
    """An item in a list of what a player could do: "play 7H on Bimal's pile"."""
    card = describe_card(play.card)
    if isinstance(play, Draw):
        return trp("what a player could do", "draw")
    if isinstance(play, Capture):
        taken = describe_card(play.takes)
        return trp("what a player could do", "capture {taken} with {card}", taken=taken, card=card)
    if game_of(setup).rules.has_captures:
        return trp("what a player could do", "lay {card} down", card=card)
    if play.to == DiscardPile(play.seat):
        return trp("what a player could do", "discard {card}", card=card)
    where = describe_place(play.to, play.seat, setup.players)
    return trp("what a player could do", "play {card} {where}", card=card, where=where)


def describe_event(event: Event, setup: Setup) -> Message:
    """Any event, as it was written, whether or not it can have happened."""
    try:
        return _event(event, setup)
    except IndexError:  # The camera may have found more seats at first than there were.
        return tr("Something that names a seat with no player.")


def _event(event: Event, setup: Setup) -> Message:
    names, game = setup.players, game_of(setup)
    match event:
        case Draw(seat, card):
            return tr("{who} draws {card}.", who=names[seat], card=card or A_CARD)
        case Place(seat, card) if game.rules.has_captures:
            return tr("{who} lays {card} down.", who=names[seat], card=describe_card(card))
        case Place() | Capture():
            return describe_move(as_move(event), setup)
        case TurnOver(seat, shuffled=True):
            return tr("{who} shuffles the discards and turns them over.", who=names[seat])
        case TurnOver(seat):
            return tr("{who} turns the discards over.", who=names[seat])
        case Touch(seat):
            return tr("{who} touches the draw pile.", who=names[seat])
        case Undo():
            return tr("The last card is taken back.")
        case Accident():
            return tr("The last card fell by accident, and goes back.")
        case Shout(by) if by:
            who = all_of(names[seat] for seat in by)
            return trn(
                "{who} calls “{call}”", "{who} call “{call}”", len(by), who=who, call=game.call
            )
        case Shout():
            return tr("Somebody calls “{call}”", call=game.call)
        case Leave(seat):
            return tr("{who} leaves the game.", who=names[seat])
        case Penalty(seat, givers) if givers:
            paying = all_of(names[giver] for giver in givers)
            return tr("{who} takes the penalty from {players}.", who=names[seat], players=paying)
        case Penalty(seat):
            return tr("{who} takes the penalty.", who=names[seat])
        case Waive(seat):
            return tr("The table lets {who}'s foul go.", who=names[seat])
        case NoFoul(seat):
            return tr("That is not counted as a foul of {who}'s.", who=names[seat])
        case Skip(seat):
            return tr("{who} is skipped.", who=names[seat])
        case Recount(seat, count):
            return _recount(count, is_hand=game.rules.has_captures).format(
                who=names[seat], number=count
            )
        case Shows(seat, empty=True):
            return tr("{who}'s discard pile shows nothing.", who=names[seat])
        case Shows(seat, top):
            return tr(
                "{who}'s discard pile shows {card}.", who=names[seat], card=describe_card(top)
            )
        case SetAside(seat):
            return tr("{who} sets a joker aside.", who=names[seat])
        case Resync():
            return tr("Play goes on from what the table shows.")
        case AgreeDraw():
            return tr("The table agrees to a drawn game.")


def _recount(count: int | None, *, is_hand: bool) -> Message:
    if is_hand:
        return tr("{who}'s hand is counted: {number}.") if count else tr("{who}'s hand is empty.")
    if count:
        return tr("{who}'s draw pile is counted: {number}.")
    return tr("{who}'s draw pile is empty.")
