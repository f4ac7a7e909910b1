"""Simulated games in which people bend the rules as they do at home."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from juse.datasets.films.behaviours import Behaviour, Director
from juse.referee import (
    Capture,
    Direction,
    Foul,
    FoulKind,
    Game,
    Penalty,
    Place,
    Record,
    Recount,
    TurnOver,
    Undo,
    challenge,
    correction,
    deal,
    step,
)
from juse.referee.rules.shedding import Shedding
from juse.referee.simulation.playing import MAX_EVENTS, Players, check_rates

UNNOTICED = 0.3  # of fouls, which nobody puts right
RESHUFFLE = 1_000_003  # added to a seed for another deal: beyond the seeds that people type
LATE_BY = 3  # moves, if the foul can be called for so long


class Script(NamedTuple):
    record: Record
    shown: tuple[tuple[int, Behaviour], ...] = ()
    """Each behaviour that is in the record itself, with the index of its event."""


def simulated(
    game: str | Game,
    players: int,
    seed: int,
    slip_rate: float = 0.0,
    behaviours: frozenset[Behaviour] = frozenset(),
) -> Script:
    """A whole game. Its first move is in turn, since no onlooker could know otherwise."""
    check_rates(slip_rate, UNNOTICED)
    families = (_Family(game, players, n, slip_rate, behaviours) for n in count(seed, RESHUFFLE))
    return next(family.play() for family in families if family.opens_in_turn())


def opening_of(record: Record, moves: int) -> Record:
    """The first so many cards placed, with whatever is done about the last of them."""
    places = plays_in(record)
    if moves >= len(places):
        return record
    end = places[moves]
    return replace(record, events=record.events[:end], lines=record.lines[:end])


def plays_in(record: Record) -> list[int]:
    return [at for at, event in enumerate(record.events) if isinstance(event, Place | Capture)]


class _Family(Players):
    def __init__(
        self,
        game: str | Game,
        players: int,
        seed: int,
        slip_rate: float,
        behaviours: frozenset[Behaviour],
    ) -> None:
        position = deal(game, players, seed=seed).position()
        super().__init__(position, Random(f"play {seed}"), slip_rate, UNNOTICED)
        self._director = Director(np.random.default_rng(seed), behaviours)
        self._shown: list[tuple[int, Behaviour]] = []
        self._late: tuple[Foul, int] | None = None
        if not position.game.rules.has_captures:
            self._misdeal()

    def opens_in_turn(self) -> bool:
        self.move()
        return not any(slip.kind is FoulKind.OUT_OF_TURN for slip in self.slips)

    def play(self) -> Script:
        while not self.position.outcome and len(self.events) < MAX_EVENTS:
            if self._late:
                self._go_on_unawares(*self._late)
            else:
                self._turn_over_unusually()
                self.move()
        setup = self.position.setup
        if self._does(Behaviour.OTHER_WAY_ROUND, 1.0, at=-1):
            other = next(way for way in Direction if way is not self.position.game.direction)
            setup = replace(setup, direction=other)
        return Script(Record(setup, tuple(self.events)), tuple(self._shown))

    def notice(self, foul: Foul) -> None:
        events = correction(self.position, foul)
        in_parts = isinstance(events[0], Undo) and isinstance(events[-1], Penalty)
        goes_on = not (self.position.outcome or foul.last_card) and foul.move is not None
        if goes_on and isinstance(events[0], Undo) and self._does(Behaviour.LATE_CALL, 0.3):
            self._late = foul, LATE_BY
            return
        if in_parts and self._does(Behaviour.ONLY_PUT_RIGHT, 0.3):
            events = events[:-1]
        elif in_parts and goes_on and self._does(Behaviour.ONLY_PAID, 0.3):
            events = events[-1:]
        else:
            self._shown.append((len(self.events), Behaviour.FOUL_SETTLED))
        for event in events:
            self.do(event)

    def overlook(self, foul: Foul) -> None:
        self._shown.append((len(self.events) - 1, Behaviour.FOUL_IGNORED))
        super().overlook(foul)

    def _go_on_unawares(self, foul: Foul, moves: int) -> None:
        """Play one more card without a slip, unless that would make the foul too old to call."""
        position, events, slip_rate = self.position, len(self.events), self.slip_rate
        if moves:
            self.slip_rate = 0
            self.move()
            self.slip_rate = slip_rate
            if challenge(self.position) and not self.position.outcome:
                self._late = foul, moves - 1
                return
        self.position, self.events, self._late = position, self.events[:events], None
        if moves == LATE_BY:
            self._shown.pop()
        for event in correction(position, foul):
            self.do(event)

    def _misdeal(self) -> None:
        hands = [list(piles.draw) for piles in self.position.seats]
        short, long = self.random.sample(range(len(hands)), 2)
        if self._does(Behaviour.UNEVEN_DEAL, 1.0, at=-1):
            hands[long].append(hands[short].pop())
        if self._does(Behaviour.MISSING_CARD, 1.0, at=-1):
            self.random.choice(hands).pop()
        for seat, (hand, piles) in enumerate(zip(hands, self.position.seats, strict=True)):
            if len(hand) != len(piles.draw):
                self.do(Recount(seat, len(hand)))
        seats = (p._replace(draw=tuple(h)) for p, h in zip(self.position.seats, hands, strict=True))
        self.position = replace(self.position, seats=tuple(seats))

    def _turn_over_unusually(self) -> None:
        rules = self.position.game.rules
        if not isinstance(rules, Shedding) or rules.turns_over == "never":
            return
        for seat, piles in enumerate(self.position.seats):
            is_due = not piles.draw and seat == self.position.to_move
            if len(piles.draw) > 1 or len(piles.discard) < 2 or challenge(self.position):
                continue
            if not is_due and self._does(Behaviour.TURNED_EARLY, 0.1):
                self.do(TurnOver(seat))
            elif not piles.draw and self._does(Behaviour.SHUFFLED, 0.3):
                self.events.append(TurnOver(seat, shuffled=True))
                turned = step(self.position, self.events[-1]).position
                order = tuple(self.random.sample(piles.discard, len(piles.discard)))
                seats = list(turned.seats)
                seats[seat] = seats[seat]._replace(draw=order, just_turned=False)
                self.position = replace(turned, seats=tuple(seats))

    def _does(self, behaviour: Behaviour, share: float, at: int | None = None) -> bool:
        """An index of -1 is for what lasts the whole game."""
        if does := self._director.sometimes(behaviour, share):
            self._shown.append((len(self.events) if at is None else at, behaviour))
        return does
