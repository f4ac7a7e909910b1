"""What a game must declare for the engine to referee it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Literal

from .cards import Card
from .piles import Piles
from .record import Direction, Setup


class Kind(ABC):
    """What a kind of game needs of the table, the camera and the pages. `Rules` adds its play."""

    has_draw_piles: ClassVar[bool] = False
    """Each player draws from a face-down pile, and discards beside it."""
    has_hands: ClassVar[bool] = False
    """Each player holds cards that nobody else may see."""
    has_captures: ClassVar[bool] = False
    """The centre is loose cards, which are won and stacked."""
    has_penalty: ClassVar[bool] = False
    false_call_pays: bool = False

    @abstractmethod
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
    rules: Kind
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
    option_titles: Mapping[str, str] = field(default_factory=dict)
    """What people are shown in place of each house rule's name."""
    rules_under: Callable[[frozenset[str]], Kind] | None = None
    """`rules` as some house rules change them, unless they look at the options themselves."""
    rule_file: str = ""
    """The text that a user's game was read from. Every setup of that game carries it."""

    def under(self, options: frozenset[str]) -> Game:
        """As it is played with those house rules."""
        return _under(self, options)

    def setup(
        self,
        players: Iterable[str],
        centre: Iterable[Card | None] = (),
        options: Iterable[str] = (),
        **rest: Any,
    ) -> Setup:
        """`rest` are the other fields of a `Setup`."""
        named = self.name, tuple(players), tuple(centre), frozenset(options)
        return Setup(*named, rule_file=self.rule_file, **rest)

    def option_title(self, name: str) -> str:
        return self.option_titles.get(name) or name.replace("-", " ").capitalize()

    def house_rules(self, options: Iterable[str]) -> list[str]:
        """Their titles."""
        return sorted(map(self.option_title, options))

    def shares(self, players: int, deck_size: int) -> list[int]:
        """How many cards each seat is dealt."""
        if self.hand_size:
            return [self.hand_size(players)] * players
        each, extra = divmod(deck_size - self.dealt_to_centre(players), players)
        return [each + (seat < extra) for seat in range(players)]


@lru_cache(maxsize=256)
def _under(game: Game, options: frozenset[str]) -> Game:
    return replace(game, rules=game.rules_under(options)) if options and game.rules_under else game
