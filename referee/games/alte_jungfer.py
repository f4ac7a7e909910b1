"""Alte Jungfer, from Germany: one draw a turn, and a reserve that is never turned over."""

from ..core.cards import ACE, ACE_LOW, FULL_DECK
from ..core.fouls import Part
from ..core.game import Game
from ..core.position import Ending, Outcome
from ..rules.building import Building, starts_with
from ..rules.penalties import OneCardEach
from ..rules.shedding import Shedding, last_with_cards_loses
from ..rules.table import Table
from .juse import OPTION_TITLES, OPTIONS, centre_comes_first

BUILDING = Building(
    starts_pile=starts_with(ACE),
    centre_takes=ACE_LOW.one_higher_in_suit,
    opponent_takes=ACE_LOW.one_higher_in_suit,
)


def blocked(table: Table) -> bool:
    """Nothing is left to draw, and no reserve has a play."""
    if not all(piles.drawn_out and not piles.held and not piles.deep for piles in table.seats):
        return False
    tops = {seat: piles.discard[-1] for seat, piles in enumerate(table.seats) if piles.discard}
    return all(pile[-1] for pile in table.centre) and all(
        top and not BUILDING.right_places(table, seat, top) for seat, top in tops.items()
    )


def largest_reserve_loses(table: Table) -> Outcome | None:
    if (outcome := last_with_cards_loses(table)) or not blocked(table):
        return outcome
    sizes = [len(piles.discard) for piles in table.seats]
    losers = tuple(seat for seat, size in enumerate(sizes) if size == max(sizes))
    return Outcome(Ending.BLOCKED, losers=losers)


ALTE_JUNGFER = Game(
    name="alte-jungfer",
    title="Alte Jungfer",
    origin="Germany",
    call="Juse!",
    players=range(3, 9),
    deck=lambda options: FULL_DECK,
    options=OPTIONS,
    option_titles=OPTION_TITLES,
    result="losers",
    rules=Shedding(
        BUILDING,
        owed_before_draw=centre_comes_first,
        turn_lasts="one draw",
        turns_over="never",
        penalty=OneCardEach(gives=Part.DRAW_BOTTOM),
        ending=largest_reserve_loses,
    ),
)
