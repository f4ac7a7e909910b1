"""The rules that the shedding games share. A rule file fills in a `Shedding`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import Capture, DiscardPile, Draw, Event, Penalty, Place, Play, Source, Target
from ..core.fouls import TURNS_TO_CALL, Foul, FoulKind, Move, NoteKind, Remedy
from ..core.message import tr
from ..core.piles import Held, Piles
from ..core.position import Outcome, Position, Turn
from ..core.record import Setup
from .building import Building
from .endings import GameEnd, outcome_of
from .handling import (
    Origin,
    PickedUp,
    aimed,
    doubt_origin,
    from_discard,
    from_draw,
    from_hand,
    origin_of,
    turn_over_if_due,
)
from .kind import Rules
from .penalties import PenaltyRule
from .rewinding import is_open
from .table import Table
from .turns import Entrance, TurnLasts, entrance

MustPlayDrawn = Literal["always", "starting-cards", "never"]
"""Which drawn cards may not be discarded if they fit. Discarding any other earns only a note."""

MustPlayDiscard = Literal["to-centre", "anywhere", "after-a-play", "never"]
"""Which plays of the discard top must be made before a draw."""

TurnsOver = Literal["to draw", "after the turn", "never"]
"""When a player with no draw pile turns the discard pile over."""

TimeToCall = Literal["next-turn", "two-turns", "round"]


@dataclass(frozen=True, kw_only=True)
class Shedding(Rules):
    has_draw_piles = has_penalty = True

    building: Building
    turn_lasts: TurnLasts
    turns_over: TurnsOver
    must_play_drawn: MustPlayDrawn
    must_play_discard: MustPlayDiscard
    touch_counts: bool
    penalty: PenaltyRule
    time_to_call: TimeToCall
    false_call_pays: bool
    ending: GameEnd

    def may_discard(self, setup: Setup, card: Card | None) -> bool:
        """Whether a drawn card may be discarded even if it fits."""
        if self.must_play_drawn == "starting-cards":
            return not (card and self.building.starts_pile(setup, card))
        return self.must_play_drawn == "never"

    # Judging a play

    def play(self, table: Table, event: Play) -> Move:
        if isinstance(event, Capture):
            cause = tr("nothing is captured in {game}", game=table.before.game.title)
            raise ImpossibleError(
                tr("{cause}: write where the card went, as in 'own' or 'centre'", cause=cause)
            )
        seat = event.seat
        origin = origin_of(table, event, plays_discards=self.turn_lasts != "one card")
        way = self._way_in(table, seat, draws=origin == "draw")
        if way.passed:
            self._call_passes(table, way.passed, seat)
        kind = way.fault
        right: Sequence[Place] = ()
        if origin == "draw" and not kind and (right := self._owed(table, way.turn)):
            kind = FoulKind.DREW_TOO_SOON
        elif origin == "draw" and not kind and self.must_play_drawn != "always":
            self._note_draw(table, seat)

        card, source, turned, called = self._pick_up(table, event, origin)
        if isinstance(event, Draw):
            table.hold(seat, Held(card, called=bool(kind)))
            move = Move(seat, card, source, None, None, False, turned)
        else:
            to = aimed(table, event.to)
            places = self.building.right_places(table, seat, card) if card else []
            onto, fits = self.building.put(table, card, to)
            move = Move(seat, card, source, to, onto, False, turned)
            if not kind and (kind := self._fault(table, move, fits, places)):
                right = self._right_plays(move, places)

        if kind and not called and not (kind is FoulKind.DREW_TOO_SOON and _touched(table, seat)):
            table.call(kind, move, right)
        self._pass_turn(table, way, move, origin)
        if called or table.called:
            self._complete_fouls(table, move, placed_after_call=called)
        return move

    def _pick_up(self, table: Table, event: Place | Draw, origin: Origin) -> PickedUp:
        seat, card = event.seat, event.card
        if origin == "discard":
            return from_discard(table, seat, card)
        if origin == "held":
            return from_hand(table, seat, card)
        if table.seats[seat].held and self.turn_lasts != "one draw":
            table.contradict(
                tr("{name} has drawn a card and not placed it", name=table.name(seat)), seat, card
            )
            table.seats[seat] = table.seats[seat]._replace(held=())
        if origin == "either" and isinstance(event, Place):
            top = table.seats[seat].discard_top
            if top is None or self.building.may_take(table, top, event.to):
                doubt_origin(table, seat)
        return from_draw(table, seat, card, may_turn_over=self.turns_over != "never")

    def _complete_fouls(self, table: Table, move: Move, *, placed_after_call: bool) -> None:
        """Add what is known only once the card has come to rest."""
        out = table.seats[move.seat].out
        table.called = [
            replace(
                foul,
                givers=self.penalty.givers(table, foul.seat),
                turns_to_call=self._turns_to_call(table),
                last_card=out and foul.seat == move.seat,
            )
            for foul in table.called
        ]
        for foul in reversed(table.fouls if placed_after_call else ()):
            if foul.seat == move.seat and foul.move and foul.move.to is None:
                whole = move._replace(turned_over=foul.move.turned_over)
                table.amend(replace(foul, card=move.card, move=whole, last_card=out))
                break

    def _turns_to_call(self, table: Table) -> int:
        if self.time_to_call == "round":
            return max(TURNS_TO_CALL, sum(not piles.out for piles in table.before.seats))
        return TURNS_TO_CALL + (self.time_to_call == "two-turns")

    def _way_in(self, table: Table, seat: int, *, draws: bool) -> Entrance:
        """The kindest account of how the turn came to `seat`."""
        if len(table.turns) == 1:
            return entrance(table, self.turn_lasts, table.turns[0], seat, draws=draws)

        def blame(way: Entrance) -> tuple[bool, bool, int]:
            too_soon = draws and bool(self._owed(table, way.turn))
            missed = sum(bool(self._unplayed(table, passer)) for passer in way.passed)
            return way.fault is FoulKind.OUT_OF_TURN, bool(way.fault), too_soon + missed

        ways = (entrance(table, self.turn_lasts, turn, seat, draws=draws) for turn in table.turns)
        return min(ways, key=blame)

    def _unplayed(self, table: Table, seat: int) -> list[Place]:
        """The plays to the centre that `seat`'s discard top has."""
        top = table.seats[seat].discard_top
        places = self.building.centre_plays(table, top) if top else []
        return [Place(seat, top, to) for to in places]

    def _call_passes(self, table: Table, passed: Sequence[int], mover: int) -> None:
        table.turns_ended += len(passed)
        for seat in passed:
            if seat != mover and (right := tuple(self._unplayed(table, seat))):
                when = table.index, table.time, table.turns_ended - 1
                table.called.append(
                    Foul(FoulKind.MISSED_CENTRE, seat, right[0].card, None, right, *when)
                )

    def _owed(self, table: Table, turn: Turn) -> list[Place]:
        """The plays of the discard top, one of which must come before a draw."""
        top = turn.buried or table.seats[turn.seat].discard_top
        must = self.must_play_discard
        if top is None or must == "never" or (must == "after-a-play" and not turn.played):
            return []
        if must == "to-centre":
            places = self.building.centre_plays(table, top)
        else:
            places = self.building.right_places(table, turn.seat, top)
        return [Place(turn.seat, top, to) for to in places] if places else []

    def _note_draw(self, table: Table, seat: int) -> None:
        top = table.seats[seat].discard_top
        if top and self.building.opponent_plays(table, seat, top):
            table.note(NoteKind.DREW_PAST_PLAY, seat, top)

    def _fault(
        self, table: Table, move: Move, fits: bool | None, places: list[Target]
    ) -> FoulKind | None:
        """The first rule that a card's landing place breaks, given the right `places` for it."""
        if self.turn_lasts == "one card" and move.source is Source.DISCARD:
            return FoulKind.DOES_NOT_FIT
        if not isinstance(move.to, DiscardPile):
            return FoulKind.DOES_NOT_FIT if fits is False else None
        own = move.to.seat == move.seat
        if own and places and self.may_discard(table.setup, move.card):
            table.note(NoteKind.MISSED_PLAY, move.seat, move.card)
            return None
        if places and not isinstance(places[0], DiscardPile):
            return FoulKind.MISSED_CENTRE
        if own:
            return FoulKind.MISSED_OPPONENT if places else None
        if fits is False:
            return FoulKind.DOES_NOT_FIT
        return FoulKind.WRONG_OPPONENT if fits and move.to not in places else None

    def _right_plays(self, move: Move, places: list[Target]) -> list[Place]:
        if move.source is Source.DRAW:
            places = places or [DiscardPile(move.seat)]
        elif self.turn_lasts == "one card":
            places = []
        return [Place(move.seat, move.card, to) for to in places]

    def _pass_turn(self, table: Table, way: Entrance, move: Move, origin: Origin) -> None:
        seat, to, drew = move.seat, move.to, way.turn.drew
        in_turn = way.fault is not FoulKind.OUT_OF_TURN
        if to is None:
            if in_turn:
                table.turns = (Turn(seat, way.turn.played, drew=True),)
            return
        if self.turn_lasts == "one card" or (type(to) is DiscardPile and to.seat == seat):
            following: tuple[Turn, ...] = (table.turn_after(seat),)
            if origin == "discard":
                following += (Turn(seat),)  # That was no turn, so the player may still draw.
            table.turns_ended += 1
            if self.turns_over == "after the turn":
                turn_over_if_due(table, seat)
        elif origin == "either":
            following = (Turn(seat, True, drew or None),)
        else:
            following = (Turn(seat, True, origin != "discard" or drew),)
        table.pass_turn(following, in_turn=in_turn)

    # Fouls that move no card

    def touch(self, table: Table, seat: int) -> None:
        if not self.touch_counts or table.seats[seat].held or _touched(table, seat):
            return
        way = self._way_in(table, seat, draws=True)
        if not way.fault and (right := self._owed(table, way.turn)):
            table.called.append(self._foul(table, FoulKind.DREW_TOO_SOON, seat, right))

    def false_call(self, table: Table, seat: int) -> None:
        foul = self._foul(table, FoulKind.FALSE_CALL, seat, ())
        table.called.append(replace(foul, put_right=True, uncounted=True))

    def _foul(self, table: Table, kind: FoulKind, seat: int, right: Sequence[Place]) -> Foul:
        when = table.index, table.time, table.turns_ended
        return Foul(
            *(kind, seat, right[0].card if right else None, None, tuple(right), *when),
            givers=self.penalty.givers(table, seat),
            turns_to_call=self._turns_to_call(table),
        )

    # Listing plays

    def legal_plays(self, position: Position, hand: Sequence[Card]) -> list[Play]:
        table = Table(position)
        plays: list[Play] = []
        for turn in position.turns:
            for seat in (turn.seat, *table.others(turn.seat)):
                way = entrance(table, self.turn_lasts, turn, seat, draws=False)
                if way.fault or any(self._unplayed(table, passer) for passer in way.passed):
                    break
                plays += self._plays_of(table, way.turn)
                if self.turn_lasts != "one draw" and not table.may_be_out(table.seats[seat]):
                    break
        return plays if len(position.turns) == 1 else list(dict.fromkeys(plays))

    def _plays_of(self, table: Table, turn: Turn) -> list[Play]:
        seat, piles = turn.seat, table.seats[turn.seat]
        plays: list[Play] = []
        for card in (held.card for held in piles.held if held.card):
            places = self.building.right_places(table, seat, card)
            if not places or self.may_discard(table.setup, card):
                places.append(DiscardPile(seat))
            plays += [Place(seat, card, to) for to in places]
        top = piles.discard_top
        waits = bool(piles.held) and self.turn_lasts != "one draw"
        if top and not waits and self.turn_lasts != "one card":
            plays += [Place(seat, top, to) for to in self.building.right_places(table, seat, top)]
        if not (piles.held or piles.out or self._owed(table, turn)):
            has_none = self.turns_over == "never" and piles.drawn_out
            if not has_none and not (turn.drew and self._second_draw_fouls(table, turn)):
                plays.append(Draw(seat))
        return plays

    def _second_draw_fouls(self, table: Table, turn: Turn) -> bool:
        way = entrance(table, self.turn_lasts, turn, turn.seat, draws=True)
        return bool(way.fault) or any(self._unplayed(table, seat) for seat in way.passed)

    # Penalties and endings

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        return self.penalty.remedy(table, foul, later)

    def correction(self, offender: int, moves: int) -> list[Event]:
        return self.penalty.correction(offender, moves)

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        self.penalty.pay(table, event, foul)

    def settle(self, table: Table) -> Outcome | None:
        if self.turn_lasts == "one card":  # Nobody is ever in mid-turn.
            for seat, piles in enumerate(table.seats):
                if not piles.draw:
                    turn_over_if_due(table, seat)
        is_blocked = self.turns_over == "never" and self._is_blocked(table)
        return outcome_of(table, self.ending, is_blocked=is_blocked)

    def _is_blocked(self, table: Table) -> bool:
        """Nothing is left to draw, and no discard top has a play."""
        if not all(piles.drawn_out and not piles.held and not piles.deep for piles in table.seats):
            return False
        tops = {seat: piles.discard[-1] for seat, piles in enumerate(table.seats) if piles.discard}
        return all(pile[-1] for pile in table.centre) and all(
            top and not self.building.right_places(table, seat, top) for seat, top in tops.items()
        )

    def may_move(self, table: Table, seat: int) -> bool:
        return not self._way_in(table, seat, draws=False).fault

    def turn_over_due(self, table: Table, seat: int) -> bool:
        if self.turns_over == "to draw":
            return self.may_move(table, seat)
        return self.turns_over == "after the turn"

    def out(self, piles: Piles) -> bool:
        return piles.out


def _touched(table: Table, seat: int) -> bool:
    """Whether a touch has just been the foul, so that the draw which follows is not another."""
    moved = table.history.at if table.history else -1
    return any(
        foul.is_touch
        and foul.seat == seat
        and foul.index > moved
        and is_open(foul, table.turns_ended)
        for foul in table.fouls
    )
