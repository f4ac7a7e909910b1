"""Computer players. Each is given an onlooker's position and its own hand, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from ..core.cards import Card
from ..core.events import Draw, Event, Play
from ..core.position import Position
from ..engine.dealing import start
from ..engine.steps import Step, step
from ..simulation.playing import Deal
from .hints import open_plays
from .tactics import shedding_worth, totit_worth


class Level(StrEnum):
    EASY = "easy"
    """Any legal play, each as likely as the next."""
    STRONG = "strong"
    """Remembers every card shown, and plays the one of most worth."""


def choose(level: Level, seen: Position, seat: int, hand: Sequence[Card], random: Random) -> Play:
    """A legal play for a seat that has one."""
    plays = open_plays(seen, seat, hand)
    if len(plays) == 1 or level is Level.EASY:
        return random.choice(plays)
    if seen.game.rules.has_captures:
        cards = [play for play in plays if not isinstance(play, Draw)]
        return max(cards, key=totit_worth(seen, seat, hand))
    return max(plays, key=lambda play: shedding_worth(seen, play))


@dataclass(frozen=True, slots=True)
class DealtGame:
    """A game as the dealer knows it, beside the same game as the players have seen it."""

    truth: Position
    seen: Position

    @staticmethod
    def of(deal: Deal) -> DealtGame:
        return DealtGame(deal.position(), start(deal.setup))

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The cards that a player may look at. There are none in a shedding game."""
        cards = self.truth.seats[seat].draw if self.truth.game.rules.has_hands else ()
        return tuple(sorted(filter(None, cards)))

    def after(self, event: Event) -> tuple[DealtGame, Event, Step]:
        """The game after an event, the event as all saw it, and what it did in their eyes."""
        truth = step(self.truth, event).position
        if isinstance(event, Draw):
            event = replace(event, card=truth.seats[event.seat].held[-1].card)
        seen = step(self.seen, event)
        return DealtGame(truth, seen.position), event, seen
