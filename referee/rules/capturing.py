"""The rules of a game in which a card from the hand captures one of its rank, as in Totit."""

from collections import Counter
from collections.abc import Sequence

from ..core.cards import JACK, Card
from ..core.errors import ImpossibleError
from ..core.events import (
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Event,
    NewPile,
    Penalty,
    Place,
    Play,
    Source,
    Undo,
)
from ..core.fouls import Foul, FoulKind, Move, Part, Remedy, Spot, Transfer
from ..core.message import tr, trp
from ..core.piles import Pile, Piles, Tally
from ..core.position import Ending, Outcome, Position
from .kind import Rules
from .table import Table

COPIES = 2
WEIGHTS = {9: 3, 1: 2}
"""What a pair of each rank scores under `weighted-pairs`, where that is not 1."""


def hand_size(players: int) -> int:
    return 11 if players == 2 else 7


def rank(card: Card) -> int:
    """Aces and courts are all ones."""
    return 1 if card.rank >= JACK else card.rank


def score(stack: Pile, options: frozenset[str]) -> int | None:
    if None in stack:
        return None
    weights = WEIGHTS if "weighted-pairs" in options else {}
    pairs = [card for card, copies in Counter(stack).items() if card and copies >= COPIES]
    return sum(weights.get(rank(card), 1) for card in pairs)


def protected(centre: Sequence[Card | None], target: Card) -> bool:
    """Whether `target` has its twin in the centre, beside a card of their rank that has none."""
    copies = Counter(card for card in centre if card and rank(card) == rank(target))
    return copies[target] >= COPIES and 1 in copies.values()


def capture_fault(table: Table, seat: int, card: Card | None, takes: Card) -> FoulKind | None:
    centre = [pile[-1] for pile in table.centre]
    first_turn = len(table.seats[seat].draw) == hand_size(len(table.seats))
    if card and rank(card) != rank(takes):
        return FoulKind.DOES_NOT_FIT
    if card and first_turn and card != takes:
        return FoulKind.NOT_IDENTICAL
    if None not in centre and protected(centre, takes):
        return FoulKind.PROTECTED_PAIR
    return None


def captures(table: Table, seat: int, card: Card) -> list[Capture]:
    """The captures that are known to be open to `card`."""
    centre = dict.fromkeys(pile[-1] for pile in table.centre)
    # An unread card could be protecting anything but the twin of the card in hand, and a hand of
    # unknown size could be on its first turn.
    unsure = None in centre or table.seats[seat].tally is Tally.UNKNOWN
    return [
        Capture(seat, card, takes)
        for takes in centre
        if takes and rank(takes) == rank(card) and (takes == card or not unsure)
        if not capture_fault(table, seat, card, takes)
    ]


def plays_of(table: Table, seat: int, card: Card) -> list[Place | Capture]:
    plays: list[Place | Capture] = [*captures(table, seat, card)]
    if not (plays and "must-capture" in table.setup.options):
        plays.append(Place(seat, card, Centre()))
    return plays


def movers(table: Table) -> list[int]:
    """Who may move: the turn goes past anyone whose hand may be empty.

    Hands run out together, so one that a camera has not counted is taken to hold a card.
    """
    seats = []
    for turn in table.turns:
        for seat in (turn.seat, *table.others(turn.seat)):
            seats.append(seat)
            hand = table.seats[seat]
            if hand.draw or (table.setup.camera and hand.tally is Tally.UNKNOWN):
                break
    return list(dict.fromkeys(seats))


class Capturing(Rules):
    has_hands = has_captures = True

    def play(self, table: Table, event: Play) -> Move:
        if isinstance(event, Draw) or (
            isinstance(event, Place) and event.to not in (Centre(), NewPile())
        ):
            raise ImpossibleError(
                tr("a move in Totit is 'NAME CARD takes CARD' or 'NAME CARD centre'")
            )
        seat, card = event.seat, event.card
        in_turn = seat in movers(table)
        kind = self._fault(table, event) if in_turn else FoulKind.OUT_OF_TURN
        right = plays_of(table, seat, card) if kind and in_turn and card else []

        self._take_from_hand(table, seat, card)
        if isinstance(event, Capture):
            self._take_from_centre(table, event.takes)
            table.set_discard(seat, (*table.seats[seat].discard, event.takes, card))
            move = Move(seat, card, Source.DRAW, DiscardPile(seat), event.takes, captures=True)
        else:
            table.centre.append((card,))
            move = Move(seat, card, Source.DRAW, Centre())
        if kind:
            table.call(kind, move, right, last_card=table.seats[seat].drawn_out)
        table.pass_turn((table.turn_after(seat),), in_turn=in_turn)
        table.turns_ended += 1
        return move

    def _fault(self, table: Table, event: Place | Capture) -> FoulKind | None:
        seat, card = event.seat, event.card
        if isinstance(event, Capture):
            return capture_fault(table, seat, card, event.takes) if event.takes else None
        must = "must-capture" in table.setup.options
        return FoulKind.MISSED_CAPTURE if must and card and captures(table, seat, card) else None

    def _take_from_hand(self, table: Table, seat: int, card: Card | None) -> None:
        piles = table.seats[seat]
        if piles.drawn_out:
            cause = tr("{name} has no card left", name=table.name(seat))
            table.contradict(tr("{cause}: check the name", cause=cause), seat, card)
        if not piles.draw:
            piles = piles._replace(tally=Tally.UNKNOWN)
        seen = table.centre.count((card,)) + sum(p.discard.count(card) for p in table.seats)
        if card and seen >= COPIES:
            cause = tr("both copies of {card} are already on the table", card=card)
            table.contradict(
                tr("{cause}: check the card, or add a missing 'undo'", cause=cause), seat, card
            )
        place = piles.draw.index(card) if card in piles.draw else 0
        table.leave_in_draw(seat, piles, piles.draw[:place] + piles.draw[place + 1 :])

    def _take_from_centre(self, table: Table, takes: Card | None) -> None:
        if (takes,) in table.centre:
            table.centre.remove((takes,))
        elif (None,) in table.centre:
            table.centre.remove((None,))
        elif takes is None and table.centre:
            table.centre = [(None,)] * (len(table.centre) - 1)  # Any of them may be gone.
        else:
            shown = " ".join(str(pile[-1]) for pile in table.centre) or trp("no cards", "nothing")
            cause = (
                tr("{card} is not in the centre, which holds {shown}", card=takes, shown=shown)
                if takes
                else tr("that card is not in the centre, which holds nothing")
            )
            table.contradict(cause, card=takes)

    def legal_plays(self, position: Position, hand: Sequence[Card]) -> list[Play]:
        table, seat = Table(position), position.to_move
        if seat is None:
            return []
        cards = dict.fromkeys(filter(None, hand or position.seats[seat].draw))
        return [play for card in cards for play in plays_of(table, seat, card)]

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        steps: list[Remedy] = []
        for move in filter(None, (*later, foul.move)):
            lies = Spot(Part.STACK, move.seat) if move.captures else Spot(Part.CENTRE)
            steps.append(Transfer(move.card, lies, Spot(Part.HAND, move.seat)))
            if move.captures:
                steps.append(Transfer(move.onto, lies, Spot(Part.CENTRE)))
        return steps

    def correction(self, offender: int, moves: int) -> list[Event]:
        return [Undo()] * moves

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        cause = tr("Totit has no penalty")
        raise ImpossibleError(tr("{cause}: 'undo' takes the move back", cause=cause))

    def settle(self, table: Table) -> Outcome | None:
        if not all(piles.drawn_out for piles in table.seats):
            return None
        scores = (score(piles.discard, table.setup.options) for piles in table.seats)
        return Outcome(Ending.HANDS_PLAYED, scores=tuple(scores))

    def may_move(self, table: Table, seat: int) -> bool:
        return seat in movers(table)

    def turn_over_due(self, table: Table, seat: int) -> bool:
        cause = tr("no pile is turned over in Totit")
        raise ImpossibleError(tr("{cause}: remove this line", cause=cause))

    def out(self, piles: Piles) -> bool:
        return piles.drawn_out
