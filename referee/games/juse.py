"""Juse, from Sri Lanka: build upwards round a ring of ranks, and be first out of cards."""

from ..core.cards import ACE, FULL_DECK, KING, Card, RankOrder
from ..core.fouls import Part
from ..core.game import Game
from ..core.position import Turn
from ..core.record import Setup
from ..rules.building import Building
from ..rules.penalties import OneCardEach
from ..rules.shedding import Owed, Shedding, first_out_wins

RING = RankOrder(*range(ACE, KING + 1), ACE)

OPTIONS = {"strict-discards": "A discard top that fits an opponent must be played before a draw."}
OPTION_TITLES = {"strict-discards": "Always play your discard"}


def has_the_dealt_rank(setup: Setup, card: Card) -> bool | None:
    dealt = setup.centre[0] if setup.centre else None
    return card.rank == dealt.rank if dealt else None


def centre_comes_first(setup: Setup, turn: Turn) -> Owed:
    return "any" if "strict-discards" in setup.options else "centre"


JUSE = Game(
    name="juse",
    title="Juse",
    origin="Sri Lanka",
    call="Juse!",
    players=range(2, 9),
    deck=lambda options: FULL_DECK,
    dealt_to_centre=lambda players: 1,
    options=OPTIONS,
    option_titles=OPTION_TITLES,
    result="winners",
    rules=Shedding(
        Building(
            starts_pile=has_the_dealt_rank,
            centre_takes=RING.one_higher_in_suit,
            opponent_takes=RING.one_higher,
        ),
        owed_before_draw=centre_comes_first,
        penalty=OneCardEach(gives=Part.DRAW_BOTTOM),
        ending=first_out_wins,
    ),
)
