"""Dealing and playing whole games from a seed, with slips at a chosen rate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ..core.cards import Card
from ..core.errors import SetupError
from ..core.events import AgreeDraw, Centre, DiscardPile, Draw, Event, Place, Play, Waive
from ..core.fouls import Foul, FoulKind
from ..core.game import Game
from ..core.piles import Piles
from ..core.position import Position
from ..core.record import Record, Setup
from ..engine.dealing import check_players, game_named, start
from ..engine.steps import correction, legal_plays, step
from ..engine.verdict import CycleWatch
from ..rules.shedding import Shedding
from .slips import Mistake, pick, wrong_draws, wrong_places, wrong_totit_plays

MAX_EVENTS = 5_000
"""Where a game that will not end is broken off: several times the longest game that does."""

KEENNESS = 0.9
"""How often a player makes a play that is optional. Always doing so would leave rules untried."""


@dataclass(frozen=True, slots=True)
class Deal:
    """The true deal, with the cards that no onlooker sees."""

    setup: Setup
    hands: tuple[tuple[Card, ...], ...]
    """Each seat's draw pile from the bottom to the top, or its hand in Totit."""
    aside: tuple[Card, ...] = ()

    def position(self) -> Position:
        """The first position with every card known. `step` keeps them known."""
        return replace(start(self.setup), seats=tuple(Piles(hand) for hand in self.hands))


class Slip(NamedTuple):
    """A foul that was made on purpose."""

    at: int
    """The index of its event."""
    seat: int
    kind: FoulKind


@dataclass(frozen=True, slots=True)
class Simulation:
    record: Record
    deal: Deal
    slips: tuple[Slip, ...]


def deal(
    game: str | Game, players: int | Sequence[str], *, seed: int, options: Iterable[str] = ()
) -> Deal:
    """Shuffle and deal. A number of players stands for P1, P2 and so on."""
    rules = game_named(game) if isinstance(game, str) else game
    count = players if isinstance(players, int) else len(players)
    check_players(rules, count)
    names = [f"P{seat + 1}" for seat in range(count)] if isinstance(players, int) else players
    deck = list(rules.deck(chosen := frozenset(options)))
    Random(seed).shuffle(deck)
    dealt = sum(rules.shares(count, len(deck)))
    shown = dealt + rules.dealt_to_centre(count)
    hands = tuple(tuple(deck[seat:dealt:count]) for seat in range(count))
    setup = rules.setup(names, deck[dealt:shown], chosen)
    return Deal(setup, hands, tuple(deck[shown:]))


def simulate(
    game: str | Game,
    players: int | Sequence[str],
    *,
    seed: int,
    options: Iterable[str] = (),
    slip_rate: float = 0.0,
    unnoticed: float = 0.0,
    max_events: int = MAX_EVENTS,
) -> Simulation:
    """Play one game. The same arguments always give the same game.

    `slip_rate` is the chance of a foul at each move. The share `unnoticed` of those fouls stand,
    and the rest are put right and paid for at once.
    """
    check_rates(slip_rate, unnoticed)
    dealt = deal(game, players, seed=seed, options=options)
    players_at = Players(dealt.position(), Random(f"play {seed}"), slip_rate, unnoticed)
    while not players_at.position.outcome and len(players_at.events) < max_events:
        players_at.move()
    record = Record(dealt.setup, tuple(players_at.events))
    return Simulation(record, dealt, tuple(players_at.slips))


def check_rates(slip_rate: float, unnoticed: float) -> None:  # Not for readers
    for name, rate in (("slip rate", slip_rate), ("share of unnoticed slips", unnoticed)):
        if not 0 <= rate <= 1:
            raise SetupError(f"the {name} must be between 0 and 1, not {rate}")


class Players:
    """Everyone at the table. They know every card, and choose without skill."""

    def __init__(self, position: Position, random: Random, slip_rate: float, unnoticed: float):
        self.position = position
        self.random = random
        self.slip_rate = slip_rate
        self.unnoticed = unnoticed
        self.events: list[Event] = []
        self.slips: list[Slip] = []
        self.cycle = CycleWatch()

    def move(self) -> None:
        slipping = self.random.random() < self.slip_rate
        rules, called = self.position.game.rules, list[Foul]()
        if isinstance(rules, Shedding):
            play, mistake = self._shed(rules, slipping, called)
        else:
            legal = legal_plays(self.position)
            mistake = (
                pick(self.random, wrong_totit_plays(self.position, legal)) if slipping else None
            )
            play = mistake.play if mistake else self._choose(legal)
        if mistake:
            self.slips.append(Slip(len(self.events), mistake.offender, mistake.kind))
        called += self.do(play)
        for foul in called:
            if self.random.random() >= self.unnoticed:
                self.notice(foul)
            else:
                self.overlook(foul)
        if self.cycle.locked:
            self.do(AgreeDraw())

    def notice(self, foul: Foul) -> None:
        for event in correction(self.position, foul):
            self.do(event)

    def overlook(self, foul: Foul) -> None:
        if self.position.game.rules.out(self.position.seats[foul.seat]):
            self.do(Waive(foul.seat))

    def _shed(
        self, rules: Shedding, slipping: bool, called: list[Foul]
    ) -> tuple[Play, Mistake | None]:
        """Choose a card, draw it if need be, and choose its pile."""
        legal = legal_plays(self.position)
        early = slipping and self.random.random() < 0.5
        mistake = pick(self.random, wrong_draws(self.position, rules, legal)) if early else None
        play = mistake.play if mistake else self._choose(legal)
        seat, card = play.seat, play.card
        if isinstance(play, Draw):
            drawn = step(self.position, play)  # The record leaves the draw unsaid.
            self.position, card = drawn.position, drawn.position.seats[seat].held[-1].card
            called += drawn.fouls
            legal = legal_plays(self.position)
        places = [p for p in legal if isinstance(p, Place) and (p.seat, p.card) == (seat, card)]
        late = slipping and not mistake and places
        if late and (mistake := pick(self.random, wrong_places(self.position, rules, places))):
            return mistake.play, mistake
        if isinstance(play, Draw):
            play = self._choose(places) if places else Place(seat, card, DiscardPile(seat))
        in_centre = [place for place in places if not isinstance(place.to, DiscardPile)]
        if in_centre == [play] and rules.building.one_pile_a_suit:
            play = Place(seat, card, Centre())
        return play, mistake

    def _choose(self, legal: Sequence[Play]) -> Play:
        if len(legal) > 1 and self.random.random() < KEENNESS:
            legal = [play for play in legal if self._is_keen(play)] or legal
        return self.random.choice(legal)

    def _is_keen(self, play: Play) -> bool:
        """Whether a play does more than the least that a turn asks."""
        if not isinstance(play, Place):
            return not isinstance(play, Draw)
        return self.position.game.rules.has_draw_piles and play.to != DiscardPile(play.seat)

    def do(self, event: Event) -> tuple[Foul, ...]:
        result = step(self.position, event)
        self.position = result.position
        self.events.append(event)
        if self.position.game.can_lock:
            self.cycle.closes(result)
        return result.fouls
