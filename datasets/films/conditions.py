"""What real rooms are like. Unlike a behaviour, a condition that is asked for always occurs."""

from enum import StrEnum


class Condition(StrEnum):
    REAL_HANDS = "real-hands"
    PRINTED_CLOTH = "printed-cloth"
    FROM_A_SHELF = "from-a-shelf"
    HAND_HELD = "hand-held"
    NEXT_TABLE = "next-table"
    NIGHT_MODE = "night-mode"
    RESIZED = "resized"
    SUN_STRIPES = "sun-stripes"
    TURNED = "turned"
    UNUSUAL_DECK = "unusual-deck"


BEGIN_MIDWAY = frozenset({Condition.NIGHT_MODE, Condition.RESIZED, Condition.TURNED})
SHOW_THE_FLOOR = frozenset({Condition.FROM_A_SHELF, Condition.NEXT_TABLE, Condition.TURNED})
