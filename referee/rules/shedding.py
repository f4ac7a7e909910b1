"""The rules that the shedding games share. Each game fills in a `Shedding`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import Capture, DiscardPile, Draw, Event, Penalty, Place, Play, Source, Target
from ..core.fouls import Foul, FoulKind, Move, NoteKind, Remedy
from ..core.piles import Held, Piles, Tally
from ..core.position import Ending, Outcome, Position, Turn
from ..core.record import Setup
from .building import Building
from .handling import (
    Origin,
    PickedUp,
    aimed,
    doubt_origin,
    from_discard,
    from_draw,
    from_hand,
    origin_of,
)
from .kind import Rules
from .penalties import PenaltyRule
from .table import Table, unread
from .turns import Entrance, TurnLasts, entrance

Owed = Literal["none", "centre", "any"]
"""Which plays of the discard top must be made before a draw."""

TurnsOver = Literal["to draw", "after the turn", "never"]
"""When a player with no draw pile turns the discard pile over."""


def first_out_wins(table: Table) -> Outcome | None:
    winners = [seat for seat, piles in enumerate(table.seats) if not piles.draw and piles.out]
    winners = [seat for seat in winners if not table.seats[seat].has_left]
    return Outcome(Ending.FIRST_OUT, winners=tuple(winners)) if winners else None


def last_with_cards_loses(table: Table) -> Outcome | None:
    left = [seat for seat, piles in enumerate(table.seats) if piles.draw or not piles.out]
    return Outcome(Ending.LAST_WITH_CARDS, losers=tuple(left)) if len(left) <= 1 else None


@dataclass(frozen=True)
class Shedding(Rules):
    has_draw_piles = has_penalty = True

    building: Building
    owed_before_draw: Callable[[Setup, Turn], Owed]
    penalty: PenaltyRule
    ending: Callable[[Table], Outcome | None]
    turn_lasts: TurnLasts = "until a discard"
    turns_over: TurnsOver = "to draw"
    may_discard_playable: bool = False
    """Discarding a card that could have been played earns a note, and no call."""

    # Judging a play

    def play(self, table: Table, event: Play) -> Move:
        if isinstance(event, Capture):
            raise ImpossibleError(
                f"nothing is captured in {table.before.game.title}: "
                "write where the card went, as in 'own' or 'centre'"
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
        elif origin == "draw" and not kind and self.may_discard_playable:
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

        if kind and not called:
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
            table.contradict(f"{table.name(seat)} has drawn a card and not placed it", seat, card)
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
                last_card=out and foul.seat == move.seat,
            )
            for foul in table.called
        ]
        for foul in reversed(table.fouls if placed_after_call else ()):
            if foul.seat == move.seat and foul.move and foul.move.to is None:
                whole = move._replace(turned_over=foul.move.turned_over)
                table.amend(replace(foul, card=move.card, move=whole, last_card=out))
                break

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
        if top is None or (owed := self.owed_before_draw(table.setup, turn)) == "none":
            return []
        if owed == "centre":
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
        if own and places and self.may_discard_playable:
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
            if self.may_discard_playable or not places:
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
        return self.ending(table)

    def may_move(self, table: Table, seat: int) -> bool:
        return not self._way_in(table, seat, draws=False).fault

    def turn_over_due(self, table: Table, seat: int) -> bool:
        if self.turns_over == "to draw":
            return self.may_move(table, seat)
        return self.turns_over == "after the turn"

    def out(self, piles: Piles) -> bool:
        return piles.out


def turn_over_if_due(table: Table, seat: int) -> None:
    """Turn over the discard pile of a player with nothing to draw. A camera waits to see it."""
    piles = table.seats[seat]
    if piles.draw or piles.held or not piles.discard or table.setup.camera:
        return
    if piles.tally is Tally.EXACT:
        table.turn_over(seat)
    elif piles.tally is Tally.TOTAL:
        table.set_discard(seat, unread(len(piles.discard)))
