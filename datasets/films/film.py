"""Records, staged: their pictures and their truth."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from juse.datasets.films import interludes
from juse.datasets.films.actions import Action, FilmPile, Piles, Purpose, act_out
from juse.datasets.films.arms import drawn_hand, real_hand
from juse.datasets.films.behaviours import Behaviour, Director
from juse.datasets.films.camera import KNOCK, FilmCamera
from juse.datasets.films.choreography import Choreographer
from juse.datasets.films.conditions import BEGIN_MIDWAY, Condition
from juse.datasets.films.cover import showing
from juse.datasets.films.framing import Framing
from juse.datasets.films.games import RESHUFFLE, Script, opening_of, simulated
from juse.datasets.films.habits import with_habits
from juse.datasets.films.layout import MARGIN, Needs, Pose, lay_out
from juse.datasets.films.performance import point
from juse.datasets.films.props import Props, with_printed_cloth, with_unusual_deck
from juse.datasets.films.rendering import SURFACE_SPAN, Renderer
from juse.datasets.films.room import Room
from juse.datasets.films.stage import CALM, HASTY, Stage
from juse.datasets.shapes import Image, Rng
from juse.referee import Card, Direction, JuseError, Suit, game_of, judge, start, verdict_json
from juse.referee.rules.shedding import Shedding

CARDS_HIGH = 10.6  # card widths up the picture's shorter side: cards of 102 pixels at 1080p
OPENING = 1.5  # seconds of the still table before anyone moves
CLOSING = 1.5  # seconds of the still table at the end
LAST_FOUL = 6.0  # seconds for which a film stays on a foul that ends it: time enough for the call
EMPTY_FOR = (3.0, 6.0)  # seconds of a printed cloth before the deck is brought
MIDWAY = (0.35, 0.65)  # share of a film after which the camera is turned or changes its mode
ELBOW_ROOM = 0.8  # card widths more round the piles, for hands that stay or a picture that sways
QUICKEST_MOVE = 2.0  # seconds, on average: it tells how many moves the next table needs
MOVE_FACTS = ("time", "player", "card", "to", "takes")
RESULT_FACTS = ("finished", "winners", "losers", "scores")
FOUL_FACTS = ("time", "player", "kind")


class Film:
    """The same arguments always give the same film. Nothing is drawn until `pictures` is called.

    Each script after the first is the next deal. The film opens at the calm moment nearest to
    `skipping` so many events of the first.
    """

    def __init__(
        self,
        scripts: Sequence[Script],
        seed: int,
        behaviours: Collection[Behaviour] = (),
        *,
        conditions: Collection[Condition] = (),
        skipping: int = 0,
        size: tuple[int, int] = (1920, 1080),
        card_width: float | None = None,
        fps: int = 15,
    ) -> None:
        setup = scripts[0].record.setup
        if setup.start or None in start(setup).centre_tops:
            raise JuseError("a film opens on the deal, so the record must name the dealt centre")
        self.scripts, self.seed, self._size = scripts, seed, size
        self.game, self.players = game_of(setup), len(setup.players)
        self.conditions = frozenset(conditions)
        if Condition.PRINTED_CLOTH in conditions:
            behaviours = {*behaviours, Behaviour.DEALING}
        self._director = director = Director(self._rng(0), behaviours)
        self._deals = [self._staged(number, skipping) for number in range(len(scripts))]
        used = {pile for dealt, acts in self._deals for pile in (*dealt, *(a.target for a in acts))}
        drifting = director.wants(Behaviour.KNOCK) + director.wants(Behaviour.SAG)
        roomy = not self.conditions.isdisjoint({Condition.REAL_HANDS, Condition.HAND_HELD})
        needs = Needs(
            self.players,
            centre_piles=1 + max((p.number for p in used if p.kind == "centre"), default=0),
            clockwise=(setup.direction or self.game.direction) is Direction.CLOCKWISE,
            totit=self.game.rules.has_captures,
            odds_and_ends=FilmPile("aside") in used
            or director.wants(Behaviour.DEALING)
            or len(scripts) > 1,
            margin=MARGIN + drifting * KNOCK + roomy * ELBOW_ROOM,
        )
        span = np.divide(size, card_width or min(size) / CARDS_HIGH)
        self.framing = Framing(self._rng(20), conditions)
        self.layout = lay_out(self._rng(1), span * self.framing.share, needs)
        self._choose_holder()
        manner = HASTY if director.always(Behaviour.HASTY) else CALM
        stage = Stage(self._rng(2), self.layout, manner, Condition.REAL_HANDS in conditions)
        self.show = stage.show
        self._perform(stage, skipping)
        seen = self.layout.span / self.framing.share
        self.camera = FilmCamera(self._rng(3), director, size, seen, self.show.seconds, fps)
        self.midway = round(self.show.seconds * self._rng(21).uniform(*MIDWAY), 1)
        self.framing.aim(self.layout, self.camera.view, size, self.midway)
        self._next_table = self._other_game() if Condition.NEXT_TABLE in conditions else None

    @property
    def actions(self) -> list[Action]:
        return [action for _, actions in self._deals for action in actions]

    def actions_of(self, game: int) -> list[Action]:
        return self._deals[game][1]

    @property
    def cards(self) -> set[Card]:
        own = {card.card for _, _, cards in self.show.changes for card in cards if card.card}
        return own | self._next_table.cards if self._next_table else own

    @property
    def behaviours(self) -> set[Behaviour]:
        """Those that came about while the camera ran."""
        events = [index for game, index in self.show.plays if game == 0]
        first, last = min(events, default=0), len(self.scripts[0].record.events) - 1
        shown = {what for at, what in self.scripts[0].shown if at < 0 or first <= at <= last}
        return self._director.shown | shown

    def pictures(self, props: Props) -> Iterator[tuple[float, Image]]:
        if Condition.UNUSUAL_DECK in self.conditions:
            props = with_unusual_deck(props, self.seed)
        if Condition.PRINTED_CLOTH in self.conditions:
            across = np.hypot(*self.layout.span) * SURFACE_SPAN
            props = with_printed_cloth(self._rng(22), props, across)
        room = Room(self._rng(23), self.conditions, self.layout, self.midway)
        return room.stream(self._developed(room, props))

    def truth(self) -> dict[str, Any]:
        """Every card placed and every foul, timed at the letting go, as the referee judges them."""
        first, *later = (self._truth_of(number) for number in range(len(self.scripts)))
        return {
            "game": self.game.name,
            "seats": self.players,
            "seconds": round(self.show.seconds, 1),
            "behaviours": sorted(self.behaviours),
            **({"conditions": sorted(self.conditions)} if self.conditions else {}),
            **({"midway": self.midway} if self.conditions & BEGIN_MIDWAY else {}),
            **first,
            "later_games": later,
        }

    def cards_never_shown(self) -> list[str]:
        """The cards that are legible in no frame, though they are played."""
        moments = self.show.moments(self.camera.times(self.camera.fps))
        views = (each for moment in moments for each in showing(moment, point(self.layout.span)))
        shown = {view.card.card for view in views if view.card.face_up and view.is_legible}
        return sorted(map(str, {action.card for action in self.actions} - shown - {None}))

    def _developed(self, room: Room, props: Props) -> Iterator[tuple[float, Image]]:
        times, side, other = self.camera.times(self.camera.fps), self.framing.side, self._next_table
        renderer = self._renderer(self, props)
        if other:
            beside, placing = self._renderer(other, props), room.place_next(other.layout, side)
            meanwhile = other.show.moments(times)
        for moment in self.show.moments(times):
            time, view = moment.time, self.framing.view(moment.time)
            next_table = beside.frame(next(meanwhile), view @ placing) if other else None
            picture = room.furnish(renderer.frame(moment, view), view, next_table, side)
            picture = room.light(picture, view, time, self.framing.carried(time))
            yield time, self.camera.develop(picture, time)

    def _renderer(self, table: "Film", props: Props) -> Renderer:
        """For this film's table, or the next one, as this film's camera sees it."""
        rng, are_real = table._rng(4), Condition.REAL_HANDS in self.conditions
        seats = table.layout.seats
        hands = [real_hand(rng, props.hands) if are_real else drawn_hand(rng) for _ in seats]
        return Renderer(rng, table.layout, props, hands, self.camera.card_width, self._size)

    def _other_game(self) -> "Film":
        seed, moves = self.seed + RESHUFFLE, 1 + round(self.show.seconds / QUICKEST_MOVE)
        record = opening_of(simulated(self.game, self.players, seed).record, moves)
        return Film([Script(record)], seed, conditions=self.conditions & {Condition.REAL_HANDS})

    def _staged(self, number: int, skipping: int) -> tuple[Piles, list[Action]]:
        """A game's first table, and its actions. The deal moves on one seat each time."""
        piles, actions = act_out(self.scripts[number].record)
        if skipping and not number:
            calm = {
                at: abs(action.event - skipping)
                for at, (last, action) in enumerate(pairwise(actions), start=1)
                if last.purpose in (Purpose.PLAY, Purpose.COLLECT) and last.seat != action.seat
                if action.event
                and not last.foul
                and self._nothing_reaches_back(actions[at : at + 4])
            }
            if begin := min(calm, key=calm.__getitem__, default=None):
                self._director.shown.add(Behaviour.MID_GAME)
                for action in actions[:begin]:
                    action.apply(piles)
                actions = actions[begin:]

        def moved(pile: FilmPile) -> FilmPile:
            seat = (pile.number + number) % self.players
            return pile if pile.kind in ("centre", "aside") else pile._replace(number=seat)

        return {moved(pile): cards for pile, cards in piles.items()}, [
            replace(
                a,
                seat=(a.seat + number) % self.players,
                source=moved(a.source),
                target=moved(a.target),
            )
            for a in with_habits(self._rng(5 + number), self._director, actions)
        ]

    @staticmethod
    def _nothing_reaches_back(actions: Sequence[Action]) -> bool:
        """Whether the first few are plain plays, which an onlooker can judge from the table."""
        plain = (Purpose.PLAY, Purpose.COLLECT, Purpose.TURN_OVER)
        return not actions[0].foul and all(action.purpose in plain for action in actions)

    def _choose_holder(self) -> None:
        """One player may keep their draw pile in their hand, out of the picture."""
        if self.game.rules.has_draw_piles and self._director.always(Behaviour.HELD_PILE):
            seat, piles = int(self._rng(7).integers(self.players)), self.layout.piles
            piles[FilmPile("draw", seat)] = Pose(
                self.layout.seats[seat].rest, piles[FilmPile("draw", seat)].angle
            )

    def _perform(self, stage: Stage, skipping: int) -> None:
        clock, deck = OPENING, len(self.game.deck(frozenset()))
        rules = self.game.rules
        builds_suits = isinstance(rules, Shedding) and rules.building.one_pile_a_suit
        suit = deck // len(Suit) if builds_suits else None
        for number, (dealt, actions) in enumerate(self._deals):
            dealer = (number - 1) % self.players
            if number:
                self._director.shown.add(Behaviour.NEXT_DEAL)
                clock = interludes.gather(stage, dealer, clock, face_up_first=self.seed % 2 == 0)
            if number or (not skipping and self._director.always(Behaviour.DEALING)):
                cards = deck if self.game.rules.has_captures else sum(map(len, dealt.values()))
                whole = tuple(stage.lying(None, interludes.DECK, n) for n in range(cards))
                if Condition.PRINTED_CLOTH in self.conditions and not number:
                    empty_for = self._rng(24).uniform(*EMPTY_FOR)
                    clock = interludes.bring_deck(stage, dealer, whole, empty_for)
                else:
                    stage.change(interludes.DECK, whole, clock - 1 if number else 0)
                clock = interludes.deal(stage, dealer, dealt, clock)
            else:
                stage.lay_out(dealt)
            players = Choreographer(stage, self._director, clock, number, suit)
            players.perform(actions)
            clock = players.clock + (LAST_FOUL if actions and actions[-1].foul else CLOSING)
        self.show.seconds = max(clock, stage.all_still() + CLOSING)

    def _truth_of(self, number: int) -> dict[str, Any]:
        record, (_, actions) = self.scripts[number].record, self._deals[number]
        plays = {index: at[1] for (game, index), at in self.show.plays.items() if game == number}
        events, time = list(record.events), self.show.seconds
        for index in reversed(range(min(plays, default=0), len(events))):
            time = plays.get(index, time)  # A draw is timed by the play that follows it.
            events[index] = replace(events[index], time=round(time, 2))
        first = actions[0].seat - number if actions else 0
        names = tuple(f"P{(seat - first) % self.players + 1}" for seat in range(self.players))
        record = replace(record, setup=replace(record.setup, players=names), events=tuple(events))
        report = verdict_json(judge(record))
        return {fact: report[fact] for fact in RESULT_FACTS if fact in report} | {
            part: [
                {key: row[key] for key in facts if key in row}
                for row in report[part]
                if "time" in row
            ]
            for part, facts in (("moves", MOVE_FACTS), ("fouls", FOUL_FACTS))
        }

    def _rng(self, stage: int) -> Rng:
        """Each stage has its own chances, so that a change in one leaves the others alone."""
        return np.random.default_rng([self.seed, stage])
