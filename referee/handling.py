"""Where a card came from, in the shedding games. Most events leave that to be worked out."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto

from .cards import Card
from .events import Centre, DiscardPile, Draw, Place, Source
from .fouls import Move
from .position import Piles, Tally
from .table import Table


class Origin(Enum):
    DRAW = auto()
    DISCARD = auto()
    HELD = auto()
    """Drawn by an earlier event."""
    EITHER = auto()
    """Drawn, or else it was the unread top of the discard pile."""


def aimed(table: Table, event: Place | Draw) -> Place | Draw:
    """In a typed record, a pile that is named by its top card may be a discard pile."""
    if isinstance(event, Place) and isinstance(event.to, Centre) and event.to.top:
        for owner, piles in enumerate(table.seats):
            if piles.discard_top == event.to.top and not table.setup.camera:
                return replace(event, to=DiscardPile(owner))
    return event


def origin_of(table: Table, event: Place | Draw, *, plays_discards: bool) -> Origin:
    if isinstance(event, Draw):
        return Origin.DRAW
    seat, card, to = event.seat, event.card, event.to
    piles = table.seats[seat]
    drawn = event.source is Source.DRAW or (type(to) is DiscardPile and to.seat == seat)
    if not drawn:
        buried = piles.just_turned and any(turn.buried == card for turn in table.turns)
        if event.source is Source.DISCARD or (card and (card == piles.discard_top or buried)):
            return Origin.DISCARD
    if piles.held:
        second = card and all(held.card and held.card != card for held in piles.held)
        return Origin.DRAW if second and not table.setup.camera else Origin.HELD
    if drawn or not plays_discards or not piles.discard or piles.discard[-1]:
        return Origin.DRAW
    remembered = piles.draw[-1] if piles.draw else piles.discard[0]
    if card and remembered and table.trusts(piles):
        return Origin.DRAW if card == remembered else Origin.DISCARD
    return Origin.EITHER


def pick_up(
    table: Table, event: Place | Draw, origin: Origin, turns_over: bool, second_draws: bool
) -> tuple[Move, bool]:
    """Take the card from where it lay. Also says whether drawing it has been called already."""
    seat, card = event.seat, event.card
    piles = table.seats[seat]
    if origin is Origin.DISCARD:
        if not piles.discard:
            table.turn_back(seat)
        return Move(seat, table.lift_discard(seat, card), Source.DISCARD, None), False
    if origin is Origin.HELD:
        held = max(piles.held, key=lambda held: (held.card == card, held.card is None))
        rest = list(piles.held)
        rest.remove(held)
        table.seats[seat] = piles._replace(held=tuple(rest))
        if card and card != held.card:
            table.claim(card, seat)
        return Move(seat, card or held.card, Source.DRAW, None), held.called
    if piles.held and not second_draws:
        holding = piles.held[0].card or "a card"
        table.contradict(f"{table.name(seat)} drew {holding} and has not placed it", seat, card)
        piles = table.seats[seat] = piles._replace(held=())
    if origin is Origin.EITHER and piles.tally is Tally.EXACT:
        tally = Tally.ASSUMED if table.setup.camera or piles.deep else Tally.TOTAL
        piles = table.seats[seat] = piles._replace(tally=tally)
    turned = turns_over and _needs_turning(table, piles, card)
    if turned:
        table.turn_over(seat)
    elif card and piles.discard[:1] == (card,) and _was_drawn_by_turning(table, card):
        # An undo turned the pile face up again, but the table left it turned over. The cards of
        # the penalty then went under it.
        table.seats[seat] = piles._replace(draw=piles.draw + piles.discard[::-1], discard=())
    return Move(seat, table.draw(seat, card), Source.DRAW, None, None, False, turned), False


def _was_drawn_by_turning(table: Table, card: Card) -> bool:
    """Whether this turn's foul was made with `card`, after turning a pile over to draw it."""
    foul = table.fouls[-1] if table.fouls else None
    if not (foul and foul.move and foul.put_right):
        return False
    return foul.move.turned_over and foul.card == card and foul.turn == table.turns_ended


def _needs_turning(table: Table, piles: Piles, card: Card | None) -> bool:
    """Whether drawing `card` means that the discard pile was turned over first."""
    if not piles.discard:
        return False
    if table.trusts(piles):
        return not piles.draw
    return card is not None and card == piles.discard[0] and table.may_be_drawn_out(piles)
