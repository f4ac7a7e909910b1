"""What the pages for learning are sent."""

from typing import Any, Literal, NotRequired, TypedDict

from juse.web.shapes.common import Corners, Phrase, PileJson, Size


class HouseRuleJson(TypedDict):
    name: str
    title: str
    text: str
    is_on: bool


class TaughtGameJson(TypedDict):
    name: str
    title: str
    origin: str
    call: str
    aim: str
    players: list[int]  # How many may play.
    usual_players: int
    is_editable: bool
    rule_file: str  # Empty for a built-in game.
    options: list[HouseRuleJson]


class FigureChoiceJson(TypedDict):
    label: str
    top: str | None
    allowed: bool
    draws: bool


class FigureJson(TypedDict):
    caption: str
    card: str
    choices: list[FigureChoiceJson]


class RuleJson(TypedDict):
    kind: str
    title: str
    text: str
    figures: list[FigureJson]


class RulebookJson(TaughtGameJson):
    cards: str
    packs: int
    kept: list[str]  # Of each ordinary pack.
    left_out: list[str]
    layout: str  # The pattern in which to draw the cards.
    ranks: list[str]
    rank_order: str
    has_hands: bool
    direction: str
    dealing: list[str]
    turn: list[str]
    rules: list[RuleJson]
    scoring: list[str]
    calling: str
    penalty: str


class RuleQuestionJson(TypedDict):
    key: str
    section: str
    asks: str
    answers: list[tuple[str | int | bool, str]]  # Each value, with its words.


class EditorJson(TypedDict):
    lines: dict[str, Any]  # Of the rule file.
    questions: list[RuleQuestionJson]


class RuleFaultJson(TypedDict):
    key: str
    words: str


class DraftJson(TypedDict):
    game: str  # Empty, like the file, while there is a fault.
    rule_file: str
    fault: RuleFaultJson | None


class MarkJson(TypedDict):
    corners: Corners
    role: str  # "bare" is only a suggestion.


class AdviceJson(TypedDict):
    says: Phrase
    waits: bool  # There is nothing for the learner to do.
    lit: list[PileJson]
    card: str | None
    rule: str | None
    is_mastered: bool
    lesson: RuleJson | None  # The rule at stake, if the learner has never met it.
    is_unsure: bool  # Some pile could not be read.
    marks: NotRequired[list[MarkJson]]


class TapsJson(TypedDict):
    """How to move in a practice game."""

    to_pick_up: str
    to_put_down: str
    lifts_discard: bool
    has_empty_place: bool  # In the centre.


class UnfinishedPracticeJson(TypedDict):
    id: int
    players: int
    started_at: str


class SkillJson(TypedDict):
    skill: str
    title: str
    grasp: Literal["new", "learning", "misses", "mastered"]
    right: int
    tries: int


class LessonSummaryJson(TypedDict):
    says: str
    rules: list[SkillJson]
    has_mistakes: bool  # That can be drilled.


class LearnerSummaryJson(LessonSummaryJson):
    name: str
    game: str


class CoachedSeatJson(TypedDict):
    name: str
    level: Literal["steps", "hints", "mistakes"] | None  # None for a player who is no learner.
    advice: AdviceJson | None


class CoachingJson(TypedDict):
    rule_file: str
    """The coach's part of a table's state."""

    game_id: int
    game: str
    options: list[str]
    hand_size: int | None
    size: Size | None
    penalty: bool
    seats: list[CoachedSeatJson]
    summaries: list[LearnerSummaryJson]
