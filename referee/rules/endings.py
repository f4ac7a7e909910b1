"""When a shedding game is over, and who has won or lost it."""

from itertools import groupby
from typing import Literal

from ..core.position import Ending, Outcome, Places
from .table import Table

GameEnd = Literal["first-out-wins", "play-on", "last-loses"]


def outcome_of(table: Table, ending: GameEnd, *, is_blocked: bool) -> Outcome | None:
    """`is_blocked`: nobody has a play, so those with cards are placed by how many."""
    seats = table.seats
    out = [seat for seat, piles in enumerate(seats) if not piles.draw and piles.out]
    if not (out or is_blocked or table.places):
        return None
    holding = [seat for seat in range(len(seats)) if seat not in out]
    finished = tuple(seat for seat in out if not seats[seat].has_left)
    if ending == "play-on":
        _note_places(table, out, finished)
    if ending == "first-out-wins" and finished:
        return Outcome(Ending.FIRST_OUT, winners=finished)
    if len(holding) > 1 and not is_blocked:
        return None
    rest = _by_discards(table, holding)
    if ending == "last-loses":
        reason = Ending.BLOCKED if len(holding) > 1 else Ending.LAST_WITH_CARDS
        return Outcome(reason, losers=rest[-1] if rest else ())
    if ending == "play-on" and (places := (*table.places, *rest)):
        return Outcome(Ending.PLAYED_ON, winners=places[0], places=places)
    return Outcome(Ending.BLOCKED, winners=rest[0]) if rest else None


def _note_places(table: Table, out: list[int], finished: tuple[int, ...]) -> None:
    """Those who go out together share a place, and one who gets cards back loses theirs."""
    kept = [tuple(seat for seat in place if seat in out) for place in table.places]
    newly = tuple(seat for seat in finished if not any(seat in place for place in kept))
    table.places = tuple(filter(None, (*kept, newly)))


def _by_discards(table: Table, seats: list[int]) -> Places:
    """From the fewest to the most."""

    def size(seat: int) -> int:
        return len(table.seats[seat].discard)

    return tuple(tuple(equals) for _, equals in groupby(sorted(seats, key=size), size))
