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
from ..core.record import Setup
from ..engine.dealing import game_of
from .wording import describe_card, describe_place, listed

FOUL_NAMES = {
    FoulKind.OUT_OF_TURN: "Out of turn",
    FoulKind.EXTRA_DRAW: "Extra draw",
    FoulKind.DREW_TOO_SOON: "Drew too soon",
    FoulKind.MISSED_CENTRE: "Missed the centre",
    FoulKind.DOES_NOT_FIT: "Did not fit",
    FoulKind.MISSED_OPPONENT: "Missed an opponent",
    FoulKind.WRONG_OPPONENT: "Wrong opponent",
    FoulKind.NOT_IDENTICAL: "Not identical",
    FoulKind.PROTECTED_PAIR: "Protected pair",
    FoulKind.MISSED_CAPTURE: "Missed a capture",
    FoulKind.FALSE_CALL: "False call",
}


def clock(seconds: float) -> str:
    """As in 3:07, or 1:03:07."""
    minutes, rest = divmod(max(0, int(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def describe_option(play: Play, setup: Setup) -> str:
    """What follows "could" or "had to": "play 7H on Bimal's pile"."""
    card = describe_card(play.card)
    if isinstance(play, Draw):
        return "draw"
    if isinstance(play, Capture):
        return f"capture {describe_card(play.takes)} with {card}"
    if game_of(setup).rules.has_captures:
        return f"lay {card} down"
    if play.to == DiscardPile(play.seat):
        return f"discard {card}"
    return f"play {card} {describe_place(play.to, play.seat, setup.players)}"


def describe_event(event: Event, setup: Setup) -> str:
    """Any event, as it was written, whether or not it can have happened."""
    try:
        return _event(event, setup)
    except IndexError:  # The camera may have found more seats at first than there were.
        return "Something that names a seat with no player."


def _event(event: Event, setup: Setup) -> str:
    names = setup.players
    match event:
        case Draw(seat, card):
            return f"{names[seat]} draws {card or 'a card'}."
        case Place(seat) | Capture(seat):
            verb, rest = describe_option(event, setup).split(" ", 1)
            return f"{names[seat]} {verb}s {rest}."
        case TurnOver(seat, shuffled):
            how = "shuffles the discards and turns them" if shuffled else "turns the discards"
            return f"{names[seat]} {how} over."
        case Touch(seat):
            return f"{names[seat]} touches the draw pile."
        case Undo():
            return "The last card is taken back."
        case Accident():
            return "The last card fell by accident, and goes back."
        case Shout(by):
            who, word = listed([names[seat] for seat in by], "and"), game_of(setup).call
            if len(by) > 1:
                return f"{who} call “{word}”"
            return f"{who} calls “{word}”" if by else f"Somebody calls “{word}”"
        case Leave(seat):
            return f"{names[seat]} leaves the game."
        case Penalty(seat, givers):
            paying = listed([names[giver] for giver in givers or ()], "and")
            return f"{names[seat]} takes the penalty{f' from {paying}' if paying else ''}."
        case Waive(seat):
            return f"The table lets {names[seat]}'s foul go."
        case NoFoul(seat):
            return f"That is not counted as a foul of {names[seat]}'s."
        case Skip(seat):
            return f"{names[seat]} is skipped."
        case Recount(seat, count):
            pile = "hand" if game_of(setup).rules.has_captures else "draw pile"
            return f"{names[seat]}'s {pile} {f'is counted: {count}' if count else 'is empty'}."
        case Shows(seat, top, empty):
            return (
                f"{names[seat]}'s discard pile shows {'nothing' if empty else describe_card(top)}."
            )
        case SetAside(seat):
            return f"{names[seat]} sets a joker aside."
        case Resync():
            return "Play goes on from what the table shows."
        case AgreeDraw():
            return "The table agrees to a drawn game."
