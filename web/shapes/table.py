"""What a live table's page is sent."""

from typing import Literal, NotRequired, TypedDict

from juse.web.shapes.common import (
    Corners,
    FoulWordsJson,
    MisfitJson,
    Phrase,
    PileJson,
    PlayAreaJson,
    PositionJson,
    Ranking,
    SeenCardJson,
    SeenPileJson,
    Size,
    StandingJson,
)


class TermsJson(TypedDict):
    id: int
    title: str
    game: str
    rule_file: str  # Empty for a built-in game.
    game_title: str
    works_out: bool  # The game is a guess so far.
    options: list[str]
    house_rules: list[str]  # Their titles.
    word: str
    style: str
    by_taps: bool
    has_hands: bool
    deck: str
    layouts: list[str]  # Of the decks that have the game's cards.
    layout: str
    cards: list[str]
    lineup: list[str]  # Who begins the present game, in order of play.
    names: list[str]


class StatusJson(TypedDict):
    phase: str
    problem: str | None
    source: str | None


class MoveJson(TypedDict):
    time: float  # It also says which move is meant.
    seat: int
    card: str | None
    words: Phrase
    captures: bool
    taken_back: bool
    called: bool
    unsure: bool


class PictureJson(TypedDict):
    url: str
    size: Size
    corners: Corners
    piles: list[SeenPileJson]


ArrowJson = TypedDict("ArrowJson", {"from": PileJson | None, "to": PileJson | None})
"""From None is from the card that was played."""


class RemedyJson(TypedDict):
    words: Phrase
    done: bool
    arrow: ArrowJson


class CallJson(FoulWordsJson):
    id: int
    time: float  # When the foul was made.
    kind: str
    rule_name: str
    spoken_word: str  # The call in Latin letters, which any voice can say.
    seat: int
    card: str | None
    arrow: ArrowJson
    steps: list[RemedyJson]
    suspects: list[str]  # The cards that it rests on.
    status: Literal["stands", "put-right", "paid", "waived", "withdrawn"]
    is_accident: bool  # That is why it is withdrawn.
    may_be_accident: bool  # No card has been placed since its own, and no penalty paid.
    is_gentle: bool
    is_due: bool  # It can still be put right, and is not yet.
    is_upheld: bool
    play_went_on: bool
    holds_up_result: bool
    picture: PictureJson | None
    replay: str | None


class QuestionJson(TypedDict):
    id: int
    asks: Phrase
    options: list[Phrase]
    picture: PictureJson | None


class GapJson(TypedDict):
    time: float
    words: str


class LiveGameJson(TypedDict):
    id: int
    user_entries: int  # An act sends it back, to say which state it is meant for.
    table: PositionJson | None  # None until it is found.
    may_move_on: bool  # The player to move has a card on their own pile that need not stay.
    misfit: MisfitJson | None
    moves: list[MoveJson]
    calls: list[CallJson]
    gaps: list[GapJson]
    question: QuestionJson | None
    result: str | None
    is_locked: bool  # The cards go round in a cycle, so a drawn game is on offer.


class ActedJson(TypedDict):
    undone: str | None
    user_entries: int


class ChallengedFoulJson(TypedDict):
    time: float | None
    why: Phrase
    is_sure: bool


class FalseCallJson(TypedDict):
    needs_caller: bool
    is_due: bool
    steps: list[Phrase]


class ChallengeJson(TypedDict):
    number: int
    by: str | None
    ruling: Literal["looking", "foul", "too-late", "no-foul", "unsure"]
    call: int | None
    foul: ChallengedFoulJson | None
    false_call: NotRequired[FalseCallJson]


class MatchJson(TypedDict):
    number: int
    games: int
    ranks_by: Ranking
    standings: list[StandingJson]
    note: str | None  # Why the standings may be wrong.
    dealer: str
    next_dealer: str | None
    must_cut: list[str]  # Those who tie, and cut for the next deal.
    is_uncounted: bool  # The game is over, and its score is not known.
    winners: list[str]
    result: str | None


class SightJson(TypedDict):
    size: Size
    cards: list[SeenCardJson]
    hands: list[list[int]]
    piles: list[SeenPileJson]
    play_area: PlayAreaJson
    lacking: str  # Until a deal is found: what is seen, and what is lacking.


class TableStateJson(TypedDict):
    """A snapshot. An update has `number`, and only the parts that changed."""

    number: int
    terms: TermsJson
    status: StatusJson
    game: LiveGameJson
    match: MatchJson | None
    challenge: ChallengeJson | None
    sight: SightJson | None
