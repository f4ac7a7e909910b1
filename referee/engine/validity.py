"""Refusing events that name seats, cards or counts which the game does not have."""

from __future__ import annotations

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import (
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Event,
    Leave,
    NoFoul,
    Penalty,
    Place,
    Recount,
    Resync,
    SetAside,
    Shout,
    Shows,
    Skip,
    Touch,
    TurnOver,
    Waive,
)
from ..core.message import tr, trn
from ..core.position import Position
from .dealing import card_fault, copies_in_deck, snapshot_fault


def check_event(position: Position, event: Event) -> None:
    seats, cards = _named(position, event)
    for seat in seats:
        if not 0 <= seat < len(position.seats):
            raise ImpossibleError(
                trn(
                    "there is no seat {seat} among {count} player",
                    "there is no seat {seat} among {count} players",
                    len(position.seats),
                    seat=seat,
                )
            )
        if position.seats[seat].has_left and not isinstance(event, Waive | NoFoul):
            name = position.setup.players[seat]
            cause = tr("{name} has left the game", name=name)
            raise ImpossibleError(tr("{cause}: check the name", cause=cause))
    game, options = position.game, position.setup.options
    deck = copies_in_deck(game, options)
    for card in cards:
        if card and card not in deck:
            raise ImpossibleError(card_fault(game, options, [card]))


def _named(position: Position, event: Event) -> tuple[tuple[int, ...], tuple[Card | None, ...]]:
    """The seats and the cards that an event names, once the rest of it has been checked."""
    match event:
        case Place():
            to = event.to
            if isinstance(to, DiscardPile):
                return (event.seat, to.seat), (event.card,)
            top = to.top if isinstance(to, Centre) else None
            if top and top == event.card:
                cause = tr("{card} cannot go on itself", card=top)
                raise ImpossibleError(tr("{cause}: name the card that it covers", cause=cause))
            return (event.seat,), (event.card, top)
        case Capture(seat, card, takes):
            return (seat,), (card, takes)
        case Draw(seat, card) | Shows(seat, card):
            return (seat,), (card,)
        case Penalty(seat, givers):
            seats = (seat, *(givers or ()))
            if len(set(seats)) < len(seats):
                raise ImpossibleError(tr("a penalty takes one card from each of the other players"))
            return seats, ()
        case Recount(seat, count):
            most = len(position.game.deck(position.setup.options)) + position.setup.jokers
            if not 0 <= count <= most:
                raise ImpossibleError(
                    tr("a pile holds 0 to {most} cards, not {count}", most=most, count=count)
                )
            return (seat,), ()
        case (
            TurnOver(seat) | Waive(seat) | NoFoul(seat) | Skip(seat) | SetAside(seat) | Leave(seat)
        ):
            return (seat,), ()
        case Touch(seat):
            return (seat,), ()
        case Shout(by):
            return by, ()
        case Resync(snapshot):
            if fault := snapshot_fault(position.setup, position.game, snapshot):
                raise ImpossibleError(fault)
    return (), ()
