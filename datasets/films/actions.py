"""From a record's events to what hands do: cards carried from pile to pile."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count, takewhile
from typing import Literal, NamedTuple

from juse.referee import (
    Card,
    DiscardPile,
    Event,
    JuseError,
    Move,
    Part,
    Penalty,
    Place,
    Position,
    Record,
    Recount,
    Source,
    Spot,
    Step,
    Transfer,
    TurnBack,
    TurnOver,
    Undo,
    line_numbers,
    start,
    step,
)


class FilmPile(NamedTuple):
    kind: Literal["draw", "discard", "centre", "hand", "stack", "deck", "aside"]
    number: int = 0
    """Its owner's seat, or its place in the centre."""

    @property
    def face_up(self) -> bool:
        """A Totit hand is out of the picture, and its cards come into it face up."""
        return self.kind in ("discard", "centre", "hand", "aside")


Piles = dict[FilmPile, list[Card | None]]
"""Cards from the bottom to the top. One that has never been face up is `None`."""


class Purpose(Enum):
    PLAY = auto()
    LOOK = auto()
    """A drawn card is turned onto its owner's pile, to be thought about."""
    TAKE_BACK = auto()
    PENALTY = auto()
    TURN_OVER = auto()
    """The only purpose for which a whole pile moves."""
    COLLECT = auto()
    """Totit: the two cards of a capture go to the player's stack."""
    SET_ASIDE = auto()
    """A joker is drawn."""


@dataclass(frozen=True)
class Action:
    """One reach of one player's arm."""

    purpose: Purpose
    seat: int
    source: FilmPile
    target: FilmPile
    card: Card | None = None
    event: int | None = None
    """For a play, its index in the record."""
    foul: bool = False
    from_bottom: bool = False
    to_bottom: bool = False
    cards: int = 1
    shuffled: bool = False

    def apply(self, piles: Piles) -> None:
        source, target = piles[self.source], piles[self.target]
        if self.purpose is Purpose.TURN_OVER:
            target[:0] = source[::-1]
            source.clear()
        elif self.cards > 1:
            target += [source.pop() for _ in range(self.cards)]
        else:
            taken = source.pop(0 if self.from_bottom else -1)
            target.insert(0 if self.to_bottom else len(target), self.card or taken)


def piles_of(position: Position) -> Piles:
    """A card that the rules count as held lies on its draw pile until it is played."""
    piles: Piles = defaultdict(list)
    for seat, own in enumerate(position.seats):
        if position.game.rules.has_captures:
            piles[FilmPile("hand", seat)] = list(own.draw)
        else:
            piles[FilmPile("draw", seat)] = [*own.draw, *(held.card for held in own.held)]
            piles[FilmPile("discard", seat)] = list(own.discard)
    for number, cards in enumerate(position.centre):
        piles[FilmPile("centre", number)] = list(cards)
    return piles


def act_out(record: Record) -> tuple[Piles, list[Action]]:
    """The deal, and the actions that take it through every position of a record.

    Recounts before the first move say how the cards were really dealt.
    """
    position = start(record.setup)
    for recount in takewhile(lambda event: isinstance(event, Recount), record.events):
        position = step(position, recount).position
    table = _TotitTable(position) if position.game.rules.has_captures else _Table(position)
    for index in range(position.index, len(record.events)):
        try:
            table.follow(record.events[index])
        except JuseError as error:
            raise JuseError(f"line {line_numbers(record)[index]}: {error}") from None
    return piles_of(position), table.actions


def _centre_pile(piles: Piles, top: Card | None) -> FilmPile:
    """The centre pile that shows `top`, or else the first bare place."""
    for pile, cards in piles.items():
        if top and pile.kind == "centre" and cards[-1:] == [top]:
            return pile
    places = (FilmPile("centre", number) for number in count())
    return next(pile for pile in places if not piles[pile])


class _TotitTable:
    """A card is laid on the one that it captures, and the two are then turned down."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.piles = piles_of(position)
        self.actions: list[Action] = []
        self.plays: dict[int, tuple[Action, Card | None]] = {}

    def follow(self, event: Event) -> None:
        result, index = step(self.position, event), self.position.index
        self.position = result.position
        if move := result.move:
            if move.card is None or (move.captures and move.onto is None):
                raise JuseError("an unread card cannot be filmed: name it")
            seat, target = move.seat, _centre_pile(self.piles, move.onto)
            foul = bool(result.fouls)
            play = Action(
                Purpose.PLAY, seat, FilmPile("hand", seat), target, move.card, index, foul
            )
            self.plays[index] = play, move.onto
            self._do(play)
            if move.captures:
                stack = FilmPile("stack", seat)
                self._do(Action(Purpose.COLLECT, seat, target, stack, foul=foul, cards=2))
        for undone in sorted(self.plays.keys() & result.taken_back, reverse=True):
            play, captured = self.plays.pop(undone)
            if captured:
                stack = FilmPile("stack", play.seat)
                self._do(Action(Purpose.TAKE_BACK, play.seat, stack, play.target, cards=2))
            self._do(Action(Purpose.TAKE_BACK, play.seat, play.target, play.source))

    def _do(self, action: Action) -> None:
        action.apply(self.piles)
        self.actions.append(action)


class _Table:
    """The cards as they lie, kept in step with the rules engine."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.piles = piles_of(position)
        self.actions: list[Action] = []
        self.plays: dict[int, Action] = {}

    def follow(self, event: Event) -> None:
        result = step(self.position, event)
        if result.move and result.move.turned_over:
            self._turn_down(result.move.seat)
        if isinstance(event, Place) and result.move:
            self._play(result.move, result)
        elif isinstance(event, Undo):
            for index in sorted(self.plays.keys() & result.taken_back, reverse=True):
                self._take_back(self.plays.pop(index))
        elif isinstance(event, Penalty):
            self._pay(event, result)
        elif isinstance(event, TurnOver):
            self._turn_down(event.seat, shuffled=event.shuffled)
        self.position = result.position
        for seat, own in enumerate(self.position.seats):  # Some turn-overs are left unsaid.
            (self._turn_up if own.discard else self._turn_down)(seat)
        if _showing(self.piles) != _showing(piles_of(self.position)):
            raise JuseError("no hand can act this out: film only plays, undos and penalties")

    def _do(self, action: Action) -> None:
        if not self.piles[action.source]:
            raise JuseError(f"the {action.source.kind} pile has no card to move")
        action.apply(self.piles)
        self.actions.append(action)

    def _play(self, move: Move, result: Step) -> None:
        if move.card is None:
            raise JuseError("an unread card cannot be filmed: name it")
        drawn = move.source is Source.DRAW and result.replaces is None
        if not drawn:
            self._turn_up(move.seat)
        source, index = FilmPile("draw" if drawn else "discard", move.seat), self.position.index
        if isinstance(move.to, DiscardPile):
            target = FilmPile("discard", move.to.seat)
        else:
            target = _centre_pile(self.piles, move.onto)
        foul = bool(result.fouls or result.amended)
        self.plays[index] = Action(Purpose.PLAY, move.seat, source, target, move.card, index, foul)
        self._do(self.plays[index])

    def _take_back(self, play: Action) -> None:
        since = self.actions[self.actions.index(play) :]
        for action in since:
            if action.purpose is Purpose.TURN_OVER and action.source.kind == "discard":
                self._turn_up(action.seat)
        self._do(Action(Purpose.TAKE_BACK, play.seat, play.target, play.source, play.card))

    def _pay(self, penalty: Penalty, result: Step) -> None:
        paid = next((foul for foul in result.amended if foul.seat == penalty.seat), None)
        steps = paid.steps if paid else ()
        gifts = [s for s in steps if isinstance(s, Transfer) and s.target.part is Part.DRAW_BOTTOM]
        for gift in gifts:
            giver = self._pile_at(gift.source, None).number
            if result.position.cards_left[giver] != self.position.cards_left[giver]:
                self._transfer(giver, gift)
        if not gifts:  # Ti Vitti: the offender's own cards go back.
            for remedy in steps:
                if isinstance(remedy, TurnBack):
                    self._turn_up(remedy.seat)
                else:
                    self._transfer(penalty.seat, remedy)

    def _transfer(self, seat: int, transfer: Transfer) -> None:
        self._do(
            Action(
                Purpose.PENALTY,
                seat,
                self._pile_at(transfer.source, transfer.card),
                self._pile_at(transfer.target, None),
                from_bottom=transfer.source.part in (Part.DRAW_BOTTOM, Part.DISCARD_BOTTOM),
                to_bottom=transfer.target.part is Part.DRAW_BOTTOM,
            )
        )

    def _turn_down(self, seat: int, *, shuffled: bool = False) -> None:
        draw, discard = FilmPile("draw", seat), FilmPile("discard", seat)
        if self.piles[discard]:
            self._do(Action(Purpose.TURN_OVER, seat, discard, draw, shuffled=shuffled))

    def _turn_up(self, seat: int) -> None:
        """Reverse a turn-over, if one has emptied the discard pile."""
        draw, discard = FilmPile("draw", seat), FilmPile("discard", seat)
        if not self.piles[discard]:
            self._do(Action(Purpose.TURN_OVER, seat, draw, discard))

    def _pile_at(self, spot: Spot, top: Card | None) -> FilmPile:
        if spot.seat is None:
            return _centre_pile(self.piles, top)
        face_up = spot.part in (Part.DISCARD_TOP, Part.DISCARD_BOTTOM)
        return FilmPile("discard" if face_up else "draw", spot.seat)


def _showing(piles: Piles) -> set[object]:
    """What an onlooker could check: face-up cards and face-down counts, but not centre order."""
    return {
        (None if pile.kind == "centre" else pile, len(cards) if pile.kind == "draw" else (*cards,))
        for pile, cards in piles.items()
        if cards
    }
