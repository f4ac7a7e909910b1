"""What the library and a game's review are sent."""

from typing import Literal, NotRequired, Required, TypedDict

from juse.web.shapes.common import MisfitJson, Phrase, PositionJson


class TargetJson(TypedDict):
    type: str
    seat: NotRequired[int]
    top: NotRequired[str | None]


class EventJson(TypedDict, total=False):
    """As the log stores it. These are the fields that a page reads."""

    type: Required[str]
    time: float | None
    seat: int
    by: list[int]
    card: str | None
    takes: str | None
    to: TargetJson
    source: str | None
    draw: int
    top: str | None
    empty: bool


class FiguresJson(TypedDict):
    name: str
    is_person: bool  # Not P1, P2... who only fill the seats that nobody has named.
    moves: int
    fouls: dict[str, int]
    uncalled: int
    missed_plays: int
    accuracy: float | None
    thinking_time: float | None
    won: bool | None


class ImpossibleJson(TypedDict):
    """Judging stops at an event that cannot have happened."""

    step: int
    moves_not_counted: int
    words: str


class SummaryJson(TypedDict):
    moves: int
    fouls: int
    seconds: int | None
    scores: list[int | None]  # By seat, in a game that ends with them.
    result: str | None
    misfit: MisfitJson | None
    impossible: ImpossibleJson | None
    players: list[FiguresJson]


class ListedMatchJson(TypedDict):
    key: str
    title: str
    games: int


class ListingJson(TypedDict):
    id: int
    game: str
    title: str
    origin: str
    started_at: str
    note: str
    at_table: int | None
    match: ListedMatchJson | None
    summary: SummaryJson | None


class AnswerJson(TypedDict):
    words: Phrase
    event: EventJson


class RemarkJson(TypedDict):
    kind: Literal["foul", "doubt", "note", "question", "comment", "failure"]
    words: Phrase
    rule: NotRequired[str]
    seat: NotRequired[int]
    name: NotRequired[str]
    right_play: NotRequired[Phrase]
    fate: NotRequired[str]
    options: NotRequired[list[AnswerJson]]  # Of a question that is still open.


class ChoiceJson(TypedDict):
    required: bool
    plays: list[Phrase]


class ReadingJson(TypedDict):
    seen_at: float | None  # The second of the frame that it rests on.
    close_up: int | None
    confidence: float | None
    unsure: bool
    changed_by: Literal["you", "second-look"] | None
    was: Phrase | None


class StepJson(ReadingJson):
    """One event of the game."""

    id: int  # It lasts through corrections, and goes into links.
    entry: int
    number: int | None  # Counts the cards placed.
    time: float | None
    seat: int | None
    words: Phrase
    event: EventJson
    taken_back: bool
    choices: list[ChoiceJson]
    remarks: list[RemarkJson]
    table: PositionJson | None  # After it. None from an event that cannot have happened.
    counts: list[int | None] | None


class DealJson(TypedDict):
    centre: list[str | None]
    table: PositionJson
    counts: list[int | None]


class PastCallJson(TypedDict):
    id: int
    time: float
    step: int | None
    words: Phrase
    holds: bool
    has_clip: bool
    fate: str


class SpanJson(TypedDict):
    start: float
    end: float


class PastGapJson(SpanJson):
    words: str


class StretchJson(SpanJson):
    url: str


class EditJson(TypedDict):
    kind: str
    words: str
    undone: bool
    changed: bool


class GameNamesJson(TypedDict):
    name: str
    title: str
    call: str


class MatchGamesJson(TypedDict):
    key: str
    games: list[int]


class ReviewJson(TypedDict):
    id: int
    version: int
    title: str
    name: str  # The title, or else the game and its players.
    game: GameNamesJson
    has_hands: bool
    options: list[str]
    rule_file: str  # Empty for a built-in game.
    house_rules: list[str]  # Their titles.
    deck: list[str]
    layout: str
    origin: str
    started_at: str
    note: str
    at_table: int | None
    summary: SummaryJson
    foul_names: dict[str, str]
    deal: DealJson
    steps: list[StepJson]
    calls: list[PastCallJson]
    gaps: list[PastGapJson]
    edits: list[EditJson]
    footage: list[StretchJson]
    has_looks: bool
    match: MatchGamesJson | None


class VideoTermsJson(TypedDict, total=False):
    game: str
    names: list[str]
    deck: str
    options: list[str]


class JobJson(TypedDict):
    id: int
    work: Literal["video", "archive", "second-look"]
    state: Literal["asking", "waiting", "working", "done", "failed"]
    name: str
    seconds: float | None
    terms: VideoTermsJson
    games: list[int]
    message: str
    at: NotRequired[float]  # Seconds of video analysed.
    left: NotRequired[float]  # Seconds still to wait.


class ImportableGameJson(TypedDict):
    name: str
    title: str
    options: dict[str, str]


class ImportChoicesJson(TypedDict):
    games: list[ImportableGameJson]
    decks: list[str]
    chosen_deck: str
    gigabytes: int
    hours: int
