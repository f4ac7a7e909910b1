"""The physical side of an event: cards move, and what is seen corrects what was believed.

A `Table` is the scratch copy of a position that one event works on. It knows no game's rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import Capture, DiscardPile, Place, Seen, Snapshot, Target
from ..core.fouls import Foul, FoulKind, Move, Note, NoteKind
from ..core.message import tr
from ..core.piles import Held, Pile, Piles, Tally
from ..core.position import Outcome, Position, Turn

COUNT_SLACK = 2
"""Cards by which a believed count may be too high: an uneven deal, and an unseen penalty."""

RECENT_FOULS = 32
"""Fouls that a position keeps: far more than can be waiting for a call or a penalty."""


class Table:
    __slots__ = (
        "amended",
        "before",
        "called",
        "centre",
        "fouls",
        "history",
        "index",
        "notes",
        "places",
        "seats",
        "setup",
        "taken_back",
        "time",
        "turns",
        "turns_ended",
    )

    def __init__(self, position: Position, time: float | None = None) -> None:
        self.setup = position.setup
        self.index = position.index
        self.time = time
        self.fouls = position.fouls
        self.called: list[Foul] = []
        self.amended: list[Foul] = []
        self.notes: list[Note] = []
        self.taken_back: list[int] = []
        self.restore(position)

    def restore(self, position: Position) -> None:
        """Lay the cards out as in `position`. The fouls stay as they are."""
        self.before = position
        self.seats = list(position.seats)
        self.centre = list(position.centre)
        self.turns = position.turns
        self.turns_ended = position.turns_ended
        self.history = position.history
        self.places = position.places

    def freeze(self, outcome: Outcome | None) -> Position:
        """The position after the event."""
        return Position(
            self.setup,
            self.before.game,
            tuple(self.seats),
            tuple(self.centre),
            self.turns,
            outcome,
            self.index + 1,
            self.turns_ended,
            (*self.fouls, *self.called)[-RECENT_FOULS:] if self.called else self.fouls,
            self.history,
            self.places,
        )

    # Seats and turns

    def name(self, seat: int) -> str:
        return self.setup.players[seat]

    def others(self, seat: int) -> tuple[int, ...]:
        return others(seat, len(self.seats))

    def turn_after(self, seat: int) -> Turn:
        return Turn((seat + 1) % len(self.seats))

    def pass_turn(self, following: tuple[Turn, ...], *, in_turn: bool) -> None:
        """After a play out of turn, the interrupted player may still move."""
        self.turns = following if in_turn else tuple(dict.fromkeys(self.turns + following))

    # Calls and notes

    def call(
        self, kind: FoulKind, move: Move, right: Sequence[Place | Capture], last_card: bool = False
    ) -> None:
        due = self.before.to_move if kind is FoulKind.OUT_OF_TURN else None
        when = self.index, self.time, self.turns_ended
        self.called.append(
            Foul(kind, move.seat, move.card, move, tuple(right), *when, due, last_card=last_card)
        )

    def amend(self, foul: Foul) -> None:
        """Replace an earlier foul with what has become of it."""
        key = foul.index, foul.seat
        self.amended = [*(old for old in self.amended if (old.index, old.seat) != key), foul]
        self.fouls = tuple(foul if (old.index, old.seat) == key else old for old in self.fouls)

    def mark_taken_back(self, first: int, last: int) -> None:
        """The events from `first` to `last` are reversed, which puts their fouls right."""
        self.taken_back.extend(range(first, last + 1))
        for foul in self.fouls:
            if first <= foul.index <= last:
                self.amend(replace(foul, put_right=True))

    def note(self, kind: NoteKind, seat: int | None = None, card: Card | None = None) -> None:
        self.notes.append(Note(kind, self.index, self.time, seat, card))

    # What can be relied on

    def trusts(self, piles: Piles) -> bool:
        """Whether a player's count and remembered order are facts, and not just beliefs."""
        return piles.tally is Tally.EXACT and not self.setup.camera

    def may_be_drawn_out(self, piles: Piles) -> bool:
        return len(piles.draw) <= (0 if self.trusts(piles) else COUNT_SLACK)

    def may_pass_for_drawn_out(self, piles: Piles) -> bool:
        """A camera says when a draw pile has gone, so until it does, the pile is there."""
        return piles.drawn_out if self.setup.camera else self.may_be_drawn_out(piles)

    def may_be_out(self, piles: Piles) -> bool:
        showing = len(piles.discard) - piles.deep
        return not showing and not piles.held and self.may_be_drawn_out(piles)

    def claim(self, card: Card, seat: int | None = None) -> None:
        """`card` has turned up (in `seat`'s hands), so it is nowhere else."""
        for number, pile in enumerate(self.centre):
            if card in pile:
                self._overrule(card, tr("{card} is already on the table, in the centre", card=card))
                self.centre[number] = _forget(pile, card)
        for owner, piles in enumerate(self.seats):
            if card in piles.discard or card in piles.draw:
                if owner != seat or self.trusts(piles):
                    cause = (
                        tr("{card} is already on the table, in {name}'s discard pile")
                        if card in piles.discard
                        else tr("{card} is already on the table, in {name}'s draw pile")
                    )
                    self._overrule(card, cause.format(card=card, name=self.name(owner)))
                self.seats[owner] = piles._replace(
                    draw=_forget(piles.draw, card), discard=_forget(piles.discard, card)
                )
            elif piles.held and any(held.card == card for held in piles.held):
                cause = tr("{card} is already on the table, in {name}'s hand")
                self._overrule(card, cause.format(card=card, name=self.name(owner)))
                kept = (h._replace(card=None) if h.card == card else h for h in piles.held)
                self.seats[owner] = piles._replace(held=tuple(kept))

    def _overrule(self, card: Card, cause: str) -> None:
        self.contradict(
            tr("{cause}: check the card, or add a missing 'undo'", cause=cause), card=card
        )

    def contradict(self, cause: str, seat: int | None = None, card: Card | None = None) -> None:
        """The event goes against what is known: an error if typed, and news from a camera."""
        if not self.setup.camera:
            raise ImpossibleError(cause)
        self.note(NoteKind.OVERRULED, seat, card)

    # Moving cards

    def draw(self, seat: int, card: Card | None) -> Card | None:
        """Take the top of a draw pile, and return that card as far as it is known."""
        piles = self.seats[seat]
        if not piles.draw:
            self._draw_unexpected(seat, card)
            return card
        remembered = piles.draw[-1]
        if card is None:
            card = remembered if self.trusts(piles) else None
        elif card != remembered:
            self.claim(card, seat)
            piles = self.seats[seat]
            if remembered:
                if piles.tally is Tally.EXACT:
                    cause = tr(
                        "{name}'s next card is known to be {known}, not {card}",
                        name=self.name(seat),
                        known=remembered,
                        card=card,
                    )
                    self.contradict(
                        tr("{cause}: check the card, or add a missing line", cause=cause),
                        seat,
                        card,
                    )
                piles = piles._replace(draw=unread(len(piles.draw)))
        self.leave_in_draw(seat, piles, piles.draw[:-1])
        return card

    def leave_in_draw(self, seat: int, piles: Piles, left: Pile) -> None:
        """Shrink a draw pile. A camera must see a pile empty: counting down to 0 is not enough."""
        tally = min(piles.tally, Tally.ASSUMED) if self.setup.camera and not left else piles.tally
        self.seats[seat] = Piles(left, piles.discard, piles.held, tally, piles.deep)

    def _draw_unexpected(self, seat: int, card: Card | None) -> None:
        """A card came off a draw pile that is empty by the count."""
        piles = self.seats[seat]
        if piles.tally is Tally.EXACT or piles.out:
            cause = tr("{name} has no card left to draw", name=self.name(seat))
            self.contradict(
                tr("{cause}: check the name, or add a 'recount'", cause=cause), seat, card
            )
        if card:
            self.claim(card, seat)
            piles = self.seats[seat]
        if piles.tally is Tally.TOTAL:
            # It was the unread discard after all, or the pile was turned over: either way the
            # player has one card fewer, and what the discard pile shows is no longer known.
            self.seats[seat] = piles._replace(discard=unread(len(piles.discard) - 1))
        else:
            self.seats[seat] = piles._replace(tally=Tally.UNKNOWN, just_turned=False)

    def hold(self, seat: int, card: Held) -> None:
        draw, discard, held, tally, deep, just_turned, _ = self.seats[seat]
        self.seats[seat] = Piles(draw, discard, (*held, card), tally, deep, just_turned)

    def lift_discard(self, seat: int, card: Card | None) -> Card | None:
        """Take the top of a discard pile, and return that card as far as it is known."""
        piles = self.seats[seat]
        top = piles.discard_top
        if not piles.discard or (card and top and card != top):
            name = self.name(seat)
            cause = (
                tr("{name}'s discard pile shows {card}", name=name, card=top)
                if top
                else tr("{name}'s discard pile is empty", name=name)
            )
            self.contradict(
                tr("{cause}: check the card, or leave out 'from discard'", cause=cause), seat, card
            )
            self.seats[seat] = piles._replace(discard=(None,), deep=True)
        if card and card != top:
            self.claim(card, seat)
        piles = self.seats[seat]
        if len(piles.discard) > piles.deep:
            self.set_discard(seat, piles.discard[:-1])
        return card or top

    def retrieve(self, card: Card | None, went_to: Target) -> bool:
        """Pull a card out of the pile that it was put on, if it is still there."""
        if isinstance(went_to, DiscardPile):
            pile = self.seats[went_to.seat].discard
            if found := card in pile[self.seats[went_to.seat].deep :]:
                self.set_discard(went_to.seat, _without(pile, card))
            return found
        for number, pile in reversed(list(enumerate(self.centre))):
            if card in pile:
                self.centre[number : number + 1] = filter(None, [_without(pile, card)])
                return True
        return False

    def set_discard(self, seat: int, discard: Pile) -> None:
        draw, _, held, tally, deep, just_turned, _ = self.seats[seat]
        self.seats[seat] = Piles(draw, discard, held, tally, deep, just_turned)

    def put_on_draw(self, seat: int, card: Card | None) -> None:
        piles = self.seats[seat]
        self.seats[seat] = piles._replace(draw=(*piles.draw, card))

    def put_under_draw(self, seat: int, card: Card | None) -> None:
        piles = self.seats[seat]
        if piles.tally is not Tally.UNKNOWN:
            self.seats[seat] = piles._replace(draw=(card, *piles.draw))

    def turn_over(self, seat: int, *, shuffled: bool = False) -> None:
        """Turn a discard pile face down. It goes under any cards known to be left to draw."""
        piles = self.seats[seat]
        turned = unread(len(piles.discard)) if shuffled else piles.discard[::-1]
        if piles.deep:
            draw, tally = unread(0), Tally.UNKNOWN
        elif self.trusts(piles):
            draw, tally = turned + piles.draw, Tally.EXACT
        elif piles.tally is Tally.TOTAL:
            draw, tally = unread(len(turned + piles.draw)), Tally.EXACT
        else:
            draw, tally = turned, Tally.EXACT if self.may_be_drawn_out(piles) else Tally.ASSUMED
        self.seats[seat] = Piles(draw, (), piles.held, tally, just_turned=not piles.draw)

    def turn_back(self, seat: int) -> None:
        """Reverse a turn-over, if nothing has been drawn since."""
        piles = self.seats[seat]
        if piles.just_turned and piles.tally is not Tally.UNKNOWN:
            self.seats[seat] = Piles((), piles.draw[::-1] + piles.discard, piles.held, piles.tally)

    # Fresh looks at the table

    def recount(self, seat: int, count: int) -> None:
        piles = self.seats[seat]
        surplus = count - len(piles.draw)
        if surplus and piles.tally is Tally.TOTAL:
            piles = piles._replace(discard=unread(len(piles.discard) - surplus))
        draw = unread(count) if surplus else piles.draw
        self.seats[seat] = piles._replace(draw=draw, tally=Tally.EXACT)

    def show(self, seat: int, top: Card | None, *, empty: bool) -> None:
        """Believe what a discard pile is seen to show."""
        piles = self.seats[seat]
        if empty:
            self.seats[seat] = piles._replace(discard=(), deep=False)
        elif top is None or top != piles.discard_top:
            names_unread_top = len(piles.discard) > piles.deep and piles.discard_top is None
            if names_unread_top:
                self.set_discard(seat, piles.discard[:-1])
            else:
                self.seats[seat] = piles._replace(discard=(None,), deep=True)
            if top:
                self.claim(top, seat)
            self.set_discard(seat, (*self.seats[seat].discard, top))

    def resync(self, snapshot: Snapshot) -> None:
        self.seats = [_piles_seen(seen) for seen in snapshot.seats]
        self.centre = [(top,) for top in snapshot.centre]
        movers = range(len(self.seats)) if snapshot.to_move is None else [snapshot.to_move]
        self.turns = tuple(Turn(seat, drew=None) for seat in movers)
        self.history = None


@cache
def others(seat: int, players: int) -> tuple[int, ...]:
    """Everyone else, in order of play from `seat`."""
    return *range(seat + 1, players), *range(seat)


def unread(count: int) -> Pile:
    return (None,) * count


def _forget(pile: Pile, card: Card) -> Pile:
    return tuple(None if other == card else other for other in pile)


def _without(pile: Pile, card: Card | None) -> Pile:
    """The pile less its topmost `card`."""
    place = len(pile) - 1 - pile[::-1].index(card)
    return pile[:place] + pile[place + 1 :]


def _piles_seen(seen: Seen) -> Piles:
    if seen.discards is None:
        discard: Pile = (None, seen.top) if seen.top else (None,)
    else:
        discard = (*unread(seen.discards - 1), seen.top) if seen.discards else ()
    tally = Tally.UNKNOWN if seen.draw is None else Tally.EXACT
    return Piles(unread(seen.draw or 0), discard, tally=tally, deep=seen.discards is None)
