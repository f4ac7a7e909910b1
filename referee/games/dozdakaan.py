"""Dozdakaan, from Afghanistan: build from twos to aces, and do not be left as the thief."""

from ..core.cards import ACE, FULL_DECK, KING, RankOrder
from ..core.fouls import Part
from ..core.game import Game
from ..rules.building import Building, starts_with
from ..rules.penalties import OneCardEach
from ..rules.shedding import Shedding, last_with_cards_loses
from .juse import OPTION_TITLES, OPTIONS, centre_comes_first

ACE_HIGH = RankOrder(*range(2, KING + 1), ACE)


def got_the_last_card(players: int) -> int:
    return (len(FULL_DECK) - 1) % players


DOZDAKAAN = Game(
    name="dozdakaan",
    title="Dozdakaan",
    origin="Afghanistan",
    call="Juse!",
    players=range(2, 9),
    deck=lambda options: FULL_DECK,
    first_mover=got_the_last_card,
    options=OPTIONS,
    option_titles=OPTION_TITLES,
    result="losers",
    rules=Shedding(
        Building(
            starts_pile=starts_with(2),
            centre_takes=ACE_HIGH.one_higher_in_suit,
            opponent_takes=ACE_HIGH.one_higher,
        ),
        owed_before_draw=centre_comes_first,
        may_discard_playable=True,
        penalty=OneCardEach(gives=Part.DRAW_BOTTOM),
        ending=last_with_cards_loses,
    ),
)
