"""Muggins, from England: one card a turn, up or down in any suit, on the first pile to take it."""

from ..core.cards import ACE_LOW, FULL_DECK
from ..core.fouls import Part
from ..core.game import Game
from ..rules.building import Building
from ..rules.penalties import OneCardEach
from ..rules.shedding import Shedding, first_out_wins

CENTRE_CARDS = {3: 1, 4: 4, 5: 2, 6: 4, 7: 3}
"""By the number of players, so that the rest of the deck deals out evenly."""

MUGGINS = Game(
    name="muggins",
    title="Muggins",
    origin="England",
    call="Muggins!",
    players=range(3, 8),
    deck=lambda options: FULL_DECK,
    dealt_to_centre=CENTRE_CARDS.__getitem__,
    can_lock=True,
    result="winners",
    rules=Shedding(
        Building(
            starts_pile=lambda setup, card: False,
            centre_takes=ACE_LOW.one_apart,
            opponent_takes=ACE_LOW.one_apart,
            nearest_opponent_first=True,
            one_pile_a_suit=False,
        ),
        owed_before_draw=lambda setup, turn: "none",
        turn_lasts="one card",
        turns_over="after the turn",
        penalty=OneCardEach(gives=Part.DRAW_TOP),
        ending=first_out_wins,
    ),
)
