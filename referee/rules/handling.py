"""Where a card came from, in the shedding games. Most events leave that to be worked out."""

from __future__ import annotations

from typing import Literal

from ..core.cards import Card
from ..core.events import Centre, DiscardPile, Draw, Place, Source, Target
from ..core.piles import Piles, Tally
from .table import COUNT_SLACK, Table, unread

Origin = Literal["draw", "discard", "held", "either"]
"""A held card was drawn by an earlier event. "either": unread cards hide which pile gave it."""

PickedUp = tuple[Card | None, Source, bool, bool]
"""The card, its source, whether a pile was turned over for it, and whether it is called already."""


def aimed(table: Table, to: Target) -> Target:
    """In a typed record, a pile that is named by its top card may be a discard pile."""
    if isinstance(to, Centre) and to.top and not table.setup.camera:
        for owner, piles in enumerate(table.seats):
            if piles.discard and piles.discard[-1] == to.top:
                return DiscardPile(owner)
    return to


def origin_of(table: Table, event: Place | Draw, *, plays_discards: bool) -> Origin:
    if isinstance(event, Draw):
        return "draw"
    seat, card, to = event.seat, event.card, event.to
    piles = table.seats[seat]
    drawn = (type(to) is DiscardPile and to.seat == seat) or event.source == "draw"
    if not drawn:
        buried = piles.just_turned and any(turn.buried == card for turn in table.turns)
        if event.source or (card and (card == piles.discard_top or buried)):
            return "discard"
    if piles.held:
        second = card and all(held.card and held.card != card for held in piles.held)
        return "draw" if second and not table.setup.camera else "held"
    if drawn or not plays_discards or not piles.discard or (card and piles.discard[-1]):
        return "draw"
    remembered = piles.draw[-1] if piles.draw else piles.discard[0]
    if card and remembered and table.trusts(piles):
        return "draw" if card == remembered else "discard"
    return "either"


def from_discard(table: Table, seat: int, card: Card | None) -> PickedUp:
    if not table.seats[seat].discard:
        table.turn_back(seat)
    return table.lift_discard(seat, card), Source.DISCARD, False, False


def from_hand(table: Table, seat: int, card: Card | None) -> PickedUp:
    piles = table.seats[seat]
    rest = sorted(piles.held, key=lambda held: (held.card == card, held.card is None))
    held = rest.pop()
    table.seats[seat] = piles._replace(held=tuple(rest))
    if card and card != held.card:
        table.claim(card, seat)
    return card or held.card, Source.DRAW, False, held.called


def from_draw(table: Table, seat: int, card: Card | None, *, may_turn_over: bool) -> PickedUp:
    piles = table.seats[seat]
    turned = may_turn_over and bool(piles.discard) and _needs_turning(table, piles, card)
    if turned:
        table.turn_over(seat)
    elif table.fouls and piles.discard[:1] == (card,) and _was_drawn_by_turning(table, card):
        # An undo turned the pile face up again, but the table left it turned over. The cards of
        # the penalty then went under it.
        table.seats[seat] = piles._replace(draw=piles.draw + piles.discard[::-1], discard=())
    return table.draw(seat, card), Source.DRAW, turned, False


def doubt_origin(table: Table, seat: int) -> None:
    """A card counts as drawn but may have been the discard top, so that pile is no longer known."""
    piles = table.seats[seat]
    if piles.tally >= Tally.TOTAL and not (table.setup.camera or piles.deep):
        table.seats[seat] = piles._replace(discard=unread(len(piles.discard)), tally=Tally.TOTAL)
    else:
        tally = min(piles.tally, Tally.ASSUMED)
        table.seats[seat] = piles._replace(discard=(None,), deep=True, tally=tally)


def _needs_turning(table: Table, piles: Piles, card: Card | None) -> bool:
    """Whether drawing `card` means that the discard pile was turned over first."""
    if len(piles.draw) > COUNT_SLACK:
        return False
    if table.trusts(piles):
        return not piles.draw
    if card is None or (piles.discard[0] is None and card not in piles.discard):
        return piles.drawn_out
    return card in piles.discard if table.setup.camera else card == piles.discard[0]


def _was_drawn_by_turning(table: Table, card: Card | None) -> bool:
    """Whether this turn's foul was made with `card`, after turning a pile over to draw it."""
    foul = table.fouls[-1]
    if not (card and foul.move and foul.put_right):
        return False
    return foul.move.turned_over and foul.card == card and foul.turn == table.turns_ended


def turn_over_if_due(table: Table, seat: int) -> None:
    """Turn over the discard pile of a player with nothing to draw. A camera waits to see it."""
    piles = table.seats[seat]
    if piles.draw or piles.held or not piles.discard or table.setup.camera:
        return
    if piles.tally is Tally.EXACT:
        table.turn_over(seat)
    elif piles.tally is Tally.TOTAL:
        table.set_discard(seat, unread(len(piles.discard)))
