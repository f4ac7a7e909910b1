"""What the engine asks of a kind of game."""

from abc import abstractmethod
from collections.abc import Sequence

from ..core.cards import Card
from ..core.events import Event, Penalty, Play
from ..core.fouls import Foul, Move, Remedy
from ..core.game import Game, Kind
from ..core.position import Outcome, Position
from .table import Table


class Rules(Kind):
    """How a kind of game is played."""

    @abstractmethod
    def play(self, table: Table, event: Play) -> Move:
        """Move the card as the event says, call any fouls, and pass the turn on."""

    def touch(self, table: Table, seat: int) -> None:
        """Call a touch of the draw pile, where that is a foul."""

    def false_call(self, table: Table, seat: int) -> None:
        """Charge a player for calling when there was no foul. Only if `false_call_pays`."""

    @abstractmethod
    def legal_plays(self, position: Position, hand: Sequence[Card]) -> list[Play]:
        """What may be done next."""

    @abstractmethod
    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        """The steps that put a foul right and pay for it, given the `later` moves, newest first."""

    @abstractmethod
    def correction(self, offender: int, moves: int) -> list[Event]:
        """The events that put a foul right and pay for it, when `moves` cards must go back."""

    @abstractmethod
    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        """Move the cards of a penalty."""

    @abstractmethod
    def settle(self, table: Table) -> Outcome | None:
        """Do what the rules do unasked after any event, and say whether the game is over."""

    @abstractmethod
    def may_move(self, table: Table, seat: int) -> bool:
        """Whether a move by `seat` would be in turn."""

    @abstractmethod
    def turn_over_due(self, table: Table, seat: int) -> bool:
        """Whether now is the time for a player with no draw pile to turn their discards over."""


def rules_of(game: Game) -> Rules:
    assert isinstance(game.rules, Rules)
    return game.rules
