"""What the service and the set-up page send each other."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from juse.web.shapes.common import BoundsJson, Corners, PlayAreaJson, Point, SeenCardJson, Size

Share = Annotated[float, Meta(ge=0, le=1)]


class OfferedGameJson(TypedDict):
    name: str
    title: str
    origin: str
    call: str
    players: tuple[int, int]  # The fewest and the most.
    clockwise: bool
    has_draw_piles: bool
    layouts: list[str]  # Of the decks that have its cards.
    options: dict[str, str]
    seats_to_first: dict[int, int]  # From the dealer, for each number of players.


class FormSeatJson(TypedDict):
    name: str
    place: tuple[Share, Share] | None  # Of the picture's width and height.
    learner: bool


class FormJson(TypedDict):
    game: str
    works_out: NotRequired[bool]  # `game` is only the first guess.
    options: list[str]
    deck: str
    camera: NotRequired[str | None]  # Absent until one has been chosen. None is a game by taps.
    bounds: NotRequired[BoundsJson | None]
    seats: list[FormSeatJson]
    dealer: int | None
    style: Literal["referee", "players"]
    thinking_time: float
    record: bool
    title: str


class FindingJson(TypedDict):
    fault: str
    what: str
    remedy: str
    where: list[Corners]


class CheckupJson(TypedDict):
    size: Size
    findings: list[FindingJson]
    mounting: str
    cards: list[SeenCardJson]
    seats: list[Point]
    play_area: PlayAreaJson
