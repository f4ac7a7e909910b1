"""A record, staged: its pictures and its truth."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from juse.datasets.films.actions import act_out, piles_of
from juse.datasets.films.camera import Camera, RoughCamera
from juse.datasets.films.choreography import CALM, ROUGH, perform
from juse.datasets.films.habits import with_habits
from juse.datasets.films.layout import lay_out
from juse.datasets.films.props import Props
from juse.datasets.films.rendering import Renderer
from juse.datasets.shapes import Image, Rng
from juse.referee import (
    Direction,
    FoulKind,
    JuseError,
    Place,
    Record,
    judge,
    simulate,
    start,
    verdict_json,
)

CARDS_HIGH = 10.6  # card widths up the picture's shorter side: cards of 102 pixels at 1080p
UNNOTICED = 0.3  # of fouls, which nobody puts right
RESHUFFLE = 1_000_003  # added to a seed for another deal: beyond the seeds that people type
MOVE_FACTS = ("time", "player", "card", "to")
FOUL_FACTS = ("time", "player", "kind")


def simulated_record(game: str, players: int, seed: int, slip_rate: float = 0.0) -> Record:
    """A whole game. Its first move is in turn, since no onlooker could know otherwise."""
    games = (
        simulate(game, players, seed=attempt, slip_rate=slip_rate, unnoticed=UNNOTICED)
        for attempt in count(seed, RESHUFFLE)
    )
    return next(
        played.record
        for played in games
        if not any(slip.at == 0 and slip.kind is FoulKind.OUT_OF_TURN for slip in played.slips)
    )


def opening_of(record: Record, moves: int) -> Record:
    """The first so many cards placed, with whatever is done about the last of them."""
    places = [at for at, event in enumerate(record.events) if isinstance(event, Place)]
    if moves >= len(places):
        return record
    end = places[moves]
    return replace(record, events=record.events[:end], lines=record.lines[:end])


class Film:
    """The same arguments always give the same film. Nothing is drawn until `pictures` is called."""

    def __init__(
        self,
        record: Record,
        seed: int,
        size: tuple[int, int] = (1920, 1080),
        card_width: float | None = None,
        rough: bool = False,
    ) -> None:
        position = start(record.setup)
        if position.game.hand_size:
            raise JuseError(f"{position.game.title} cannot be filmed: choose a shedding game")
        if record.setup.start or None in position.centre_tops:
            raise JuseError("a film opens on the deal, so the record must name the dealt centre")
        self.record, self.size = record, size
        self._seed, self._rough = seed, rough
        self.actions = with_habits(self._rng(0), act_out(record))
        dealt = piles_of(position)
        used = {*dealt, *(action.target for action in self.actions)}
        self.cards = {action.card for action in self.actions if action.card}
        self.cards.update(filter(None, position.centre_tops))
        self.layout = lay_out(
            self._rng(1),
            np.divide(size, card_width or min(size) / CARDS_HIGH),
            players=len(position.seats),
            centre_piles=sum(pile.kind == "centre" for pile in used),
            clockwise=(record.setup.direction or position.game.direction) is Direction.CLOCKWISE,
        )
        manner = ROUGH if rough else CALM
        self.show = perform(self._rng(2), dealt, self.actions, self.layout, manner)

    def pictures(self, props: Props, fps: int) -> Iterator[Image]:
        rng, seconds = self._rng(3), self.show.seconds
        camera = Camera(self.size, self.layout.span)
        if self._rough:
            camera = RoughCamera(rng, self.size, self.layout.span, seconds)
        renderer = Renderer(rng, self.show, self.layout, props, camera)
        return (renderer.frame(number / fps) for number in range(round(seconds * fps)))

    def truth(self) -> dict[str, Any]:
        """Every card placed and every foul, timed at the letting go, as the referee judges them."""
        events, let_go, time = list(self.record.events), self.show.let_go, self.show.seconds
        for index in reversed(range(len(events))):  # A draw is timed by the play that follows it.
            time = let_go.get(index, time)
            events[index] = replace(events[index], time=round(time, 2))
        seats, first = len(self.layout.seats), self.actions[0].seat if self.actions else 0
        names = tuple(f"P{(seat - first) % seats + 1}" for seat in range(seats))
        setup = replace(self.record.setup, players=names)
        report = verdict_json(judge(replace(self.record, setup=setup, events=tuple(events))))
        return {
            "game": report["game"],
            "seats": seats,
            "seconds": round(self.show.seconds, 1),
            "moves": [{key: move[key] for key in MOVE_FACTS} for move in report["moves"]],
            "fouls": [{key: foul[key] for key in FOUL_FACTS} for foul in report["fouls"]],
        }

    def _rng(self, stage: int) -> Rng:
        """Each stage has its own chances, so that a change in one leaves the others alone."""
        return np.random.default_rng([self._seed, stage])
