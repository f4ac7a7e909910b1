"""What a player may do now, and why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import Capture, Centre, DiscardPile, Draw, NewPile, Place, Play, Source
from ..core.fouls import FoulKind
from ..core.message import Message, joined, tr
from ..core.position import Position
from ..engine.steps import legal_plays, step
from ..rules import capturing
from ..rules.kind import rules_of
from ..rules.shedding import Shedding
from ..rules.table import Table
from .words import starts_a_pile, why_it_fits


class Hint(NamedTuple):
    """One legal play."""

    play: Place | Capture
    why: Message
    rule: FoulKind
    """The rule that the play keeps, named by the foul that breaks it."""


@dataclass(frozen=True, slots=True)
class Choices:
    """All that one player may do without a foul."""

    seat: int
    hints: tuple[Hint, ...] = ()
    may_draw: bool = False

    def of(self, card: Card | None) -> tuple[Hint, ...]:
        return tuple(hint for hint in self.hints if hint.play.card == card)


def movers(position: Position) -> list[int]:
    """Who may move now, in order of play. A later one may only if those before let the turn go."""
    if position.outcome:
        return []
    if position.game.rules.has_draw_piles and (plays := legal_plays(position)):
        return list(dict.fromkeys(play.seat for play in plays))
    return [] if position.to_move is None else [position.to_move]


def open_plays(position: Position, seat: int, hand: Sequence[Card] = ()) -> list[Play]:
    """A seat's legal plays. In Totit they are those of `hand`, and of no card known otherwise."""
    if position.game.rules.has_hands:
        moves = not position.outcome and rules_of(position.game).may_move(Table(position), seat)
        cards = dict.fromkeys(hand if moves else ())
        return [play for card in cards for play in capturing.plays_of(Table(position), seat, card)]
    plays = [play for play in legal_plays(position) if play.seat == seat]
    if not plays and any(turn.buried and turn.seat == seat for turn in position.turns):
        # The discards were turned over while their top had to be played, and it still has.
        return [play for foul in step(position, Draw(seat)).fouls for play in foul.right]
    return plays


def choices(position: Position, seat: int, hand: Sequence[Card] = ()) -> Choices:
    plays = open_plays(position, seat, hand)
    hints = tuple(explain(position, play) for play in plays if not isinstance(play, Draw))
    return Choices(seat, hints, may_draw=Draw(seat) in plays)


def holding(position: Position, seat: int, card: Card) -> Position:
    """The position with `card` drawn and in a seat's hand, whether or not drawing was right.

    Raises `ImpossibleError` if that card cannot have been drawn.
    """
    piles = position.seats[seat]
    if any(held.card == card for held in piles.held):
        return position
    if not piles.held or piles.held[-1].card:
        return step(position, Draw(seat, card)).position
    step(position, Place(seat, card, DiscardPile(seat), Source.DRAW))  # Only to check the card.
    named = piles._replace(held=(*piles.held[:-1], piles.held[-1]._replace(card=card)))
    return replace(position, seats=(*position.seats[:seat], named, *position.seats[seat + 1 :]))


def places_for(position: Position, card: Card) -> Choices | None:
    """Where one card may go: drawn or held by the player to move, or the top of their discards.

    `None` when nobody is to move. Raises `ImpossibleError` for a card that cannot be theirs.
    """
    seats = movers(position)
    if not seats:
        return None
    if position.game.rules.has_hands:
        step(position, Place(seats[0], card, Centre()))  # Only to check the card.
        return choices(position, seats[0], [card])
    for seat in seats:
        piles, now = position.seats[seat], choices(position, seat)
        if now.of(card) or card == piles.discard_top:
            return Choices(seat, now.of(card) or _drawn_again(position, now, card))
        if now.may_draw or any(held.card is None for held in piles.held):
            return Choices(seat, choices(holding(position, seat, card), seat).of(card))
    step(position, Place(seats[0], card, DiscardPile(seats[0])))  # Only to check the card.
    return Choices(seats[0])


def _drawn_again(position: Position, now: Choices, top: Card) -> tuple[Hint, ...]:
    """A player's only card is both their discard top and the next that they draw."""
    if not now.may_draw or position.seats[now.seat].cards_left != 1:
        return ()
    try:
        return choices(holding(position, now.seat, top), now.seat).of(top)
    except ImpossibleError:
        return ()


def explain(position: Position, play: Place | Capture) -> Hint:
    """Why a legal play of a known card is legal."""
    rules = position.game.rules
    if isinstance(rules, Shedding) and isinstance(play, Place):
        return _explain_place(position, rules, play)
    return _explain_totit(position, play)


def _explain_place(position: Position, rules: Shedding, play: Place) -> Hint:
    building, table, seat, card = rules.building, Table(position), play.seat, play.card
    assert card
    match play.to:
        case NewPile():
            why = starts_a_pile(card.rank, building.centre_takes.ranks)
            return Hint(play, why, FoulKind.MISSED_CENTRE)
        case Centre(top) if top:
            return Hint(play, why_it_fits(building.centre_takes, top, card), FoulKind.MISSED_CENTRE)
        case DiscardPile(owner) if owner != seat and (top := position.seats[owner].discard_top):
            why = why_it_fits(building.opponent_takes, top, card)
            if building.nearest_opponent_first and building.opponent_plays(table, seat, card)[1:]:
                why = joined([why, tr("That is the first pile after yours to take it.")])
                return Hint(play, why, FoulKind.WRONG_OPPONENT)
            is_discard = card == position.seats[seat].discard_top
            optional = is_discard or rules.may_discard(position.setup, card)
            return Hint(play, why, FoulKind.DOES_NOT_FIT if optional else FoulKind.MISSED_OPPONENT)
    if building.right_places(table, seat, card):
        why = tr("You may keep a card that fits, but that ends your turn.")
    else:
        why = tr("Neither the centre nor an opponent takes it.")
    return Hint(play, why, FoulKind.DOES_NOT_FIT)


def _explain_totit(position: Position, play: Place | Capture) -> Hint:
    card, centre = play.card, position.centre_tops
    assert card
    first_turn = totit_first_turn(position, play.seat)
    of_its_rank = [
        other for other in centre if other and capturing.rank(other) == capturing.rank(card)
    ]
    if first_turn and of_its_rank:
        rule = FoulKind.NOT_IDENTICAL
    elif any(capturing.protected(centre, other) for other in of_its_rank):
        rule = FoulKind.PROTECTED_PAIR
    elif "must-capture" in position.setup.options and isinstance(play, Capture):
        rule = FoulKind.MISSED_CAPTURE
    else:
        rule = FoulKind.DOES_NOT_FIT

    if isinstance(play, Capture) and play.takes:
        if play.takes == card:
            why = tr("Identical cards make a pair, which scores.")
        elif play.takes.rank != card.rank:
            why = tr("Aces and picture cards all count as the same rank.")
        else:
            why = tr("They have the same rank.")
        if rule is FoulKind.PROTECTED_PAIR:
            why = joined([why, tr("The twins of that rank are protected.")])
    elif capturing.captures(Table(position), play.seat, card):
        why = tr("You never have to capture.")
    elif rule is FoulKind.NOT_IDENTICAL:
        why = tr("On your first turn only an identical card can be captured.")
    else:
        why = tr("It has nothing to capture.")
    return Hint(play, why, rule)


def totit_first_turn(position: Position, seat: int) -> bool:
    return len(position.seats[seat].draw) == capturing.hand_size(len(position.seats))
