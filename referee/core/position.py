"""The table between two events, as far as an onlooker can know it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .cards import Card
from .events import Penalty, Recount, SetAside
from .fouls import Foul, Move
from .game import Game
from .piles import Pile, Piles
from .record import Setup

Lasting = Penalty | Recount | SetAside
"""The events that taking a move back does not reverse."""

Places = tuple[tuple[int, ...], ...]
"""The seats that share each place, from the first."""


class Turn(NamedTuple):
    """Whose turn it is, and how far it has got."""

    seat: int
    played: bool = False
    drew: bool | None = False
    """`None` where the start of the turn was not seen."""
    buried: Card | None = None
    """The discard top that the player has just turned over in order to draw."""


class Ending(StrEnum):
    FIRST_OUT = "first-out"
    LAST_WITH_CARDS = "last-with-cards"
    PLAYED_ON = "played-on"
    BLOCKED = "blocked"
    HANDS_PLAYED = "hands-played"
    DRAWN = "drawn"
    OTHERS_LEFT = "others-left"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended, in the game's own terms: winners, losers or scores."""

    reason: Ending
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    scores: tuple[int | None, ...] = ()
    """By seat. `None` where a captured card is unread."""
    left: tuple[int, ...] = ()
    """Who had left by then, and so neither wins nor loses."""
    places: Places = ()
    """Where the game was played on for them."""

    @property
    def place_numbers(self) -> dict[int, int]:
        """By seat, from the first. After two who share the first place comes the third."""
        numbers: dict[int, int] = {}
        for seats in self.places:
            numbers |= dict.fromkeys(seats, len(numbers) + 1)
        return numbers

    def has_won(self, seat: int) -> bool | None:
        """Where a game names only losers, everybody else has won. `None` is neither, or unknown."""
        if self.places and seat in self.place_numbers:
            return seat in self.winners
        if seat in self.left or None in self.scores:
            return None
        if self.scores:
            return self.scores[seat] == max(score or 0 for score in self.scores)
        return seat in self.winners or bool(self.losers and seat not in self.losers)


@dataclass(frozen=True, slots=True)
class Position:
    """Immutable. Two positions are equal when the cards and the turn are, however they arose."""

    setup: Setup = field(compare=False, repr=False)
    game: Game = field(compare=False, repr=False)
    seats: tuple[Piles, ...]
    centre: tuple[Pile, ...]
    turns: tuple[Turn, ...]
    """Whose turn it may be: one, except after a play out of turn or a gap."""
    outcome: Outcome | None = None
    index: int = field(default=0, compare=False)
    """How many events have been applied."""
    turns_ended: int = field(default=0, compare=False)
    fouls: tuple[Foul, ...] = field(default=(), compare=False, repr=False)
    """The most recent fouls, oldest first, as they now stand."""
    history: PastMove | None = field(default=None, compare=False, repr=False)
    places: Places = ()
    """Those taken so far, in a game that is played on for them."""

    @property
    def to_move(self) -> int | None:
        """Whose turn it is. `None` once the game is over, or while anyone may move."""
        players = len(self.seats)
        if self.outcome or len({turn.seat for turn in self.turns}) == players:
            return None
        in_order = ((self.turns[0].seat + step) % players for step in range(players))
        return next((seat for seat in in_order if not self.game.rules.out(self.seats[seat])), None)

    @property
    def leavers(self) -> tuple[int, ...]:
        """The seats whose players have left."""
        return tuple(seat for seat, piles in enumerate(self.seats) if piles.has_left)

    @property
    def centre_tops(self) -> tuple[Card | None, ...]:
        return tuple(pile[-1] for pile in self.centre)

    @property
    def cards_left(self) -> tuple[int | None, ...]:
        return tuple(piles.cards_left for piles in self.seats)


class PastMove(NamedTuple):
    """A card that was lifted or placed. The one before it is `before.history`."""

    before: Position
    move: Move
    at: int
    """The index of the move's last event. Its first is `before.index`."""
    drew: bool
    """The card left the draw pile within this move."""
    since: tuple[Lasting, ...] = ()


def frames(history: PastMove | None) -> Iterator[PastMove]:
    """The moves that can be taken back, newest first."""
    while history:
        yield history
        history = history.before.history
