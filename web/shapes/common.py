"""What several pages are sent."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

Point = tuple[float, float]
Corners = Sequence[Point]
"""In the pixels of a frame."""
Size = tuple[int, int]
PileRole = Literal["draw", "discard", "held", "centre", "new"]
Ranking = Literal["winners", "losers", "scores"]


class NamedCardJson(TypedDict):
    card: str


Phrase = list[str | NamedCardJson]
"""A sentence, cut wherever it names a card."""


class FoulWordsJson(TypedDict):
    word: str  # The game's call.
    who: str
    why: Phrase
    right_play: Phrase


class SeatJson(TypedDict):
    """A count of None is not known."""

    name: str
    draw: int | None
    draw_is_exact: bool
    discards: int | None
    discard_top: str | None
    held: list[str | None]
    has_left: NotRequired[bool]
    stack: NotRequired[int | None]  # Of captures. The cards of a seat with one are all secret.


class PositionJson(TypedDict):
    seats: list[SeatJson]
    centre: list[str | None]  # The top of each pile. None is an unread card.
    to_move: int | None


class PileJson(TypedDict):
    """Where players have hands, "draw" is the hand and "discard" the stack."""

    role: PileRole
    seat: NotRequired[int | None]
    top: NotRequired[str | None]


class SeenPileJson(TypedDict):
    corners: Corners
    role: Literal["draw", "discard", "centre", "unknown"]
    seat: int | None
    top: str | None
    doubtful: bool


class SeenCardJson(TypedDict):
    corners: Corners
    face_up: bool
    card: str | None
    held: bool


class BoundsJson(TypedDict):
    """What users have said of the play area, in shares of the picture's width and height."""

    outline: Sequence[Point]  # Empty, if it is to be found.
    left_out: Sequence[Point]


class PlayAreaJson(TypedDict):
    found: Corners
    left_out: list[Corners]
    bounds: BoundsJson


class MisfitJson(TypedDict):
    words: str
    switch: str | None
    keep: str


class StandingJson(TypedDict):
    player: str
    played: int
    won: int
    lost: int
    points: int
