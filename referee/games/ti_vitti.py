"""Ti Vitti, from Sicily and Calabria: forty cards, and a penalty that costs the turn."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.cards import ACE, ITALIAN_DECK, JACK, KING, QUEEN, Card, RankOrder
from ..core.events import DiscardPile, Event, Penalty
from ..core.fouls import Foul, FoulKind, Move, Part, Remedy, Spot, Transfer
from ..core.game import Game
from ..core.position import Turn
from ..core.record import Direction, Setup
from ..rules.building import Building, starts_with
from ..rules.penalties import spot_of, take_back, turn_back_if_turned
from ..rules.rewinding import take_back_since
from ..rules.shedding import Owed, Shedding, first_out_wins, turn_over_if_due
from ..rules.table import Table

ORDER = RankOrder(*range(ACE, 8), JACK, QUEEN, KING)

DISCARDS_FORFEITED = 2


def one_apart_or_king_on_ace(top: Card, card: Card) -> bool:
    return ORDER.one_apart(top, card) or (top.rank == ACE and card.rank == KING)


def any_play_once_the_turn_is_open(setup: Setup, turn: Turn) -> Owed:
    return "any" if turn.played or "check-before-draw" in setup.options else "none"


def misplayed(foul: Foul | None) -> Move | None:
    """The move whose card goes back. A wrong discard or an early draw costs discards instead."""
    if foul is None or foul.move is None or foul.kind is FoulKind.DREW_TOO_SOON:
        return None
    discarded = foul.move.to == DiscardPile(foul.seat)
    return foul.move if foul.kind is FoulKind.OUT_OF_TURN or not discarded else None


class BackOnTheDrawPile:
    """Nobody gives a card. The offender's own cards go face down, and the turn is lost."""

    def givers(self, table: Table, offender: int) -> tuple[int, ...]:
        return ()

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        seat, steps = foul.seat, take_back(table, later)
        turned = turn_back_if_turned(table, foul.move) if foul.move else []
        steps += [step for step in turned if step not in steps]
        draw_top = Spot(Part.DRAW_TOP, seat)
        if move := misplayed(foul):
            return [*steps, Transfer(move.card, spot_of(move.to, seat), draw_top)]
        piles = table.seats[seat]
        steps += [Transfer(held.card, Spot(Part.HAND, seat), draw_top) for held in piles.held]
        discard = piles.draw[::-1] if turned else piles.discard
        forfeited = discard[::-1][:DISCARDS_FORFEITED]
        return steps + [Transfer(c, Spot(Part.DISCARD_TOP, seat), draw_top) for c in forfeited]

    def correction(self, offender: int, moves: int) -> list[Event]:
        return [Penalty(offender)]

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        seat = event.seat
        if foul and not foul.put_right and not table.setup.camera:
            take_back_since(table, foul)
        table.turn_back(seat)
        for held in table.seats[seat].held:
            table.put_on_draw(seat, held.card)
        table.seats[seat] = table.seats[seat]._replace(held=())
        if not (move := misplayed(foul)):
            for _ in table.seats[seat].discard[:DISCARDS_FORFEITED]:
                table.put_on_draw(seat, table.lift_discard(seat, None))
        elif foul and not foul.put_right and move.to and table.retrieve(move.card, move.to):
            table.put_on_draw(seat, move.card)
        turn_over_if_due(table, seat)
        self._end_turn(table, seat, foul)
        if foul:
            table.amend(replace(foul, put_right=True, paid=True))
        table.history = None

    def _end_turn(self, table: Table, seat: int, foul: Foul | None) -> None:
        frame = table.history
        if foul and foul.kind is FoulKind.OUT_OF_TURN:
            if frame and frame.before.index <= foul.index <= frame.at:
                table.turns = frame.before.turns
        elif any(turn.seat == seat for turn in table.turns):
            table.turns = (table.turn_after(seat),)
            table.turns_ended += 1


TI_VITTI = Game(
    name="ti-vitti",
    title="Ti Vitti",
    origin="Sicily and Calabria",
    call="Ti vitti!",
    players=range(2, 5),
    direction=Direction.COUNTER_CLOCKWISE,
    deck=lambda options: ITALIAN_DECK,
    options={"check-before-draw": "A discard top that fits must be played before the first draw."},
    option_titles={"check-before-draw": "Check before the first draw"},
    moves_on_from_own_pile=True,
    result="winners",
    rules=Shedding(
        Building(
            starts_pile=starts_with(ACE),
            centre_takes=ORDER.one_higher_in_suit,
            opponent_takes=one_apart_or_king_on_ace,
        ),
        owed_before_draw=any_play_once_the_turn_is_open,
        turns_over="after the turn",
        penalty=BackOnTheDrawPile(),
        ending=first_out_wins,
    ),
)
