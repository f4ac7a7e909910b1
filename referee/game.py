"""What a game must declare for the engine to referee it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from .cards import Card
from .events import Event, Penalty, Play
from .fouls import Foul, Move, Remedy
from .position import Outcome, Piles, Position
from .record import Direction
from .table import Table


class Rules(Protocol):
    """How a family of games is played."""

    def play(self, table: Table, event: Play) -> Move:
        """Move the card as the event says, call any fouls, and pass the turn on."""

    def legal_plays(self, position: Position, hand: Sequence[Card]) -> list[Play]:
        """What may be done next."""

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        """The steps that put a foul right and pay for it, given the `later` moves, newest first."""

    def correction(self, offender: int, moves: int) -> list[Event]:
        """The events that put a foul right and pay for it, when `moves` cards must go back."""

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        """Move the cards of a penalty."""

    def settle(self, table: Table) -> Outcome | None:
        """Do what the rules do unasked after any event, and say whether the game is over."""

    def may_move(self, table: Table, seat: int) -> bool:
        """Whether a move by `seat` would be in turn."""

    def turn_over_due(self, table: Table, seat: int) -> bool:
        """Whether now is the time for a player with no draw pile to turn their discards over."""

    def out(self, piles: Piles) -> bool:
        """Whether a player is known to have nothing left to play."""


@dataclass(frozen=True, eq=False)
class Game:
    """One game: its facts as data, and its rules of play."""

    name: str
    title: str
    origin: str
    call: str
    players: range
    deck: Callable[[frozenset[str]], tuple[Card, ...]]
    """The cards in play, given the options."""
    rules: Rules
    result: Literal["winners", "losers", "scores"]
    direction: Direction = Direction.CLOCKWISE
    options: Mapping[str, str] = field(default_factory=dict)
    """Each house rule's name, and what it does."""
    dealt_to_centre: Callable[[int], int] = lambda players: 0
    hand_size: Callable[[int], int] | None = None
    """Cards for each player, in a game that does not deal out the whole deck."""
    first_mover: Callable[[int], int] = lambda players: 0
    moves_on_from_own_pile: bool = False
    """A card turned onto the player's own pile and straight off it again has made one move."""
    can_lock: bool = False
    """Play can fall into a cycle that no player is free to leave."""

    def shares(self, players: int, deck_size: int) -> list[int]:
        """How many cards each seat is dealt."""
        if self.hand_size:
            return [self.hand_size(players)] * players
        each, extra = divmod(deck_size - self.dealt_to_centre(players), players)
        return [each + (seat < extra) for seat in range(players)]
