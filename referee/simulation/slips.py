"""The mistakes open to a simulated player, each labelled with the call that it should draw.

A label comes from how the mistake was built, and not from judging it, so it can test the judge.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ..core.cards import Card
from ..core.events import Capture, Centre, DiscardPile, Draw, NewPile, Place, Play, Target
from ..core.fouls import FoulKind
from ..core.position import Position
from ..engine.steps import legal_plays
from ..rules.capturing import hand_size, rank
from ..rules.shedding import Shedding
from ..rules.table import Table


class Mistake(NamedTuple):
    play: Play
    kind: FoulKind
    offender: int


def pick(random: Random, mistakes: Iterable[Mistake]) -> Mistake | None:
    """Every kind of mistake on offer is as likely as any other."""
    by_kind: dict[FoulKind, list[Mistake]] = {}
    for mistake in mistakes:
        by_kind.setdefault(mistake.kind, []).append(mistake)
    return random.choice(random.choice([*by_kind.values()])) if by_kind else None


def next_mistakes(position: Position) -> Iterator[Mistake]:
    """What could go wrong next: with a card that is drawn already, or else with any move."""
    rules, legal = position.game.rules, legal_plays(position)
    if not isinstance(rules, Shedding):
        return wrong_totit_plays(position, legal)
    held = [held.card for piles in position.seats for held in piles.held]
    places = [play for play in legal if isinstance(play, Place) and play.card in held[:1]]
    return wrong_places(position, rules, places) if places else wrong_draws(position, rules, legal)


def wrong_draws(position: Position, rules: Shedding, legal: Sequence[Play]) -> Iterator[Mistake]:
    """Draws that are fouls in themselves, or that show up a foul by passing."""
    seats, mover = position.seats, position.to_move
    if mover is None or len(position.turns) > 1:
        return
    table = Table(position)
    others = table.others(mover)
    drawers = [seat for seat in others if seats[seat].draw]
    drew = position.turns[0].seat == mover and position.turns[0].drew
    may_pass = rules.turn_lasts == "one draw" and (drew or not seats[mover].draw)
    if not may_pass:
        yield from (Mistake(Draw(seat), FoulKind.OUT_OF_TURN, seat) for seat in drawers)
        # A lone discard that is turned over and played reads, in a record, as played from there.
        if Draw(mover) not in legal and (seats[mover].draw or len(seats[mover].discard) > 1):
            yield Mistake(Draw(mover), FoulKind.DREW_TOO_SOON, mover)
    elif drawers:
        if seats[mover].draw:
            yield Mistake(Draw(mover), FoulKind.EXTRA_DRAW, mover)
        owes_centre = any(_to_centre(play) and play.seat == mover for play in legal)
        follower, top = others[0], seats[others[0]].discard_top
        may_draw = not (top and rules.building.right_places(table, follower, top))
        if owes_centre and follower in drawers and may_draw:
            yield Mistake(Draw(follower), FoulKind.MISSED_CENTRE, mover)


def wrong_places(position: Position, rules: Shedding, legal: Sequence[Place]) -> Iterator[Mistake]:
    """Wrong piles for one card, given its `legal` plays."""
    seat, card = legal[0].seat, legal[0].card
    right = [play.to for play in legal]
    fits_centre = any(map(_to_centre, legal))

    def mistake(to: Target, kind: FoulKind) -> Mistake:
        return Mistake(Place(seat, card, to), kind, seat)

    in_centre: list[Target] = [*map(Centre, position.centre_tops), NewPile()]
    for to in in_centre:
        if to not in right:
            yield mistake(to, FoulKind.DOES_NOT_FIT)
    for owner, piles in enumerate(position.seats):
        to, top = DiscardPile(owner), piles.discard_top
        if to in right or (owner == seat and top == card):
            continue
        if fits_centre:
            yield mistake(to, FoulKind.MISSED_CENTRE)
        elif owner == seat:
            yield mistake(to, FoulKind.MISSED_OPPONENT)
        elif top and card and rules.building.opponent_takes(top, card):
            yield mistake(to, FoulKind.WRONG_OPPONENT)
        else:
            yield mistake(to, FoulKind.DOES_NOT_FIT)


def wrong_totit_plays(position: Position, legal: Sequence[Play]) -> Iterator[Mistake]:
    mover = position.to_move
    if mover is None or len(position.turns) > 1:
        return
    for seat, piles in enumerate(position.seats):
        if seat != mover and piles.draw:
            yield Mistake(Place(seat, piles.draw[0], Centre()), FoulKind.OUT_OF_TURN, seat)
    hand, allowed = position.seats[mover].draw, set(legal)
    first_turn = len(hand) == hand_size(len(position.seats))
    for card in _known(hand):
        if (lay_down := Place(mover, card, Centre())) not in allowed:
            yield Mistake(lay_down, FoulKind.MISSED_CAPTURE, mover)
        for takes in _known(position.centre_tops):
            if (capture := Capture(mover, card, takes)) in allowed:
                continue
            if rank(card) != rank(takes):
                yield Mistake(capture, FoulKind.DOES_NOT_FIT, mover)
            elif first_turn:
                yield Mistake(capture, FoulKind.NOT_IDENTICAL, mover)
            else:
                yield Mistake(capture, FoulKind.PROTECTED_PAIR, mover)


def _to_centre(play: Play) -> bool:
    return isinstance(play, Place) and not isinstance(play.to, DiscardPile)


def _known(cards: Sequence[Card | None]) -> list[Card]:
    return [card for card in cards if card]
