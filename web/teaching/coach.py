"""The coach at a live table: it watches the game, and publishes advice for each learner.

What it publishes rests on what everyone at the table can see. Advice on a hand is given only in
answer to whoever shows that hand, and is not kept.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from juse.referee import Card, FoulKind, GameLog, Position, SetupError, challenge
from juse.referee.advice.coach import Advice, advise, advise_on_card, advise_on_discard
from juse.referee.advice.mastery import Attempt, SkillStanding, attempts_in, standings
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import Message, tr
from juse.referee.core.position import Turn
from juse.referee.rules.rewinding import is_open
from juse.web import Json
from juse.web.live.table import LiveTable, Phase
from juse.web.shapes.teaching import AdviceJson, CoachingJson, LearnerSummaryJson
from juse.web.storage.preferences import Preferences
from juse.web.teaching.advice_view import describe_advice
from juse.web.teaching.marks import marks_for
from juse.web.teaching.progress import Progress, summary, sure_fouls

HELD_FOR = 3.0  # Seconds for which a card that was held up is remembered, as a hand covers it.

_OF_A_FOUL_MADE = (FoulKind.OUT_OF_TURN, FoulKind.DREW_TOO_SOON, FoulKind.EXTRA_DRAW)


class Help(StrEnum):
    STEPS = "steps"
    HINTS = "hints"
    MISTAKES = "mistakes"


@dataclass
class _Lesson:
    """What the coach keeps about one game at one table."""

    game_id: int
    log: GameLog
    book: Rulebook
    levels: dict[str, Help]
    summaries: list[LearnerSummaryJson]
    """Of the game before."""
    earlier: dict[str, list[Attempt]] = field(default_factory=dict)
    known: dict[str, dict[str, SkillStanding]] = field(default_factory=dict)
    held: tuple[Card, float, int] | None = None
    """The card last held up, when, and after how many events."""
    ended: tuple[Position, frozenset[str], list[LearnerSummaryJson]] | None = None
    """The final position and the learners, with their summaries."""


class Coach:
    """Call it with the table's lock held, as an observer is."""

    def __init__(self, preferences: Preferences, progress: Progress) -> None:
        self._preferences, self._progress = preferences, progress
        self._lessons: dict[int, _Lesson] = {}

    def observe(self, table: LiveTable) -> None:
        if table.phase is Phase.CLOSED:
            self._lessons.pop(table.id, None)
            return
        lesson = self._lesson_at(table)
        shown = table.verdict if table.settings.learners else None
        position = shown.position if shown else None
        levels = {name: _level_of(table, lesson, name) for name in table.players}
        for name in filter(levels.get, levels):
            self._history(lesson, name)  # Now, while it cannot yet include this game.
        advice = self._advice_by_name(table, lesson, position) if position else {}
        game = lesson.book.game
        coaching: CoachingJson = {
            "game_id": table.game_id,
            "game": game.name,
            "rule_file": lesson.book.game.rule_file,
            "options": sorted(lesson.book.options),
            "hand_size": game.hand_size(len(levels)) if game.hand_size and levels else None,
            "size": table.frame_size,
            "penalty": table.settings.learner_penalty,
            "seats": [
                {"name": name, "level": level.value if level else None, "advice": advice.get(name)}
                for name, level in levels.items()
            ],
            "summaries": self._summaries_now(table, lesson, position),
        }
        table.publish(coach=coaching)

    def set_level(self, table: LiveTable, name: str, level: Help) -> None:
        levels = self._lesson_at(table).levels
        levels[name] = level
        self._preferences.set(_levels_key(table), levels)
        self.observe(table)

    def advise_on_hand(
        self, table: LiveTable, name: str, dealt: Sequence[Card], since: int
    ) -> Json:
        """`dealt` is the player's hand as it was when they had played `since` cards."""
        lesson, setup = self._lesson_at(table), table.log.setup
        book = lesson.book
        if extra := Counter(dealt) - Counter(book.deck):
            raise SetupError(
                tr(
                    "the {game} deck has no {card} to spare",
                    game=book.game.title,
                    card=next(iter(extra)),
                )
            )
        if setup is None or name not in setup.players:
            return {"hand": [*map(str, dealt)], "played": 0, "advice": None}
        seat, verdict = setup.players.index(name), table.log.verdict
        played = [p.move.card for p in verdict.moves if p.move.seat == seat and not p.taken_back]
        hand = sorted((Counter(dealt) - Counter(filter(None, played[since:]))).elements())
        position = _for_advice(table, verdict.position)
        advice = advise(position, seat, hand)
        return {
            "hand": [*map(str, hand)],
            "played": len(played),
            "advice": self._describe_advice(table, lesson, name, position, advice),
        }

    def _lesson_at(self, table: LiveTable) -> _Lesson:
        lesson = self._lessons.get(table.id)
        if lesson is None or lesson.game_id != table.game_id:
            settings, stored = table.settings, self._preferences.get(_levels_key(table), {})
            lesson = self._lessons[table.id] = _Lesson(
                table.game_id,
                table.log,
                Rulebook(settings.played, settings.options),
                {name: Help(level) for name, level in stored.items()},
                self._sum_up(table, lesson, is_live=False) if lesson else [],
            )
        lesson.log = table.log
        return lesson

    def _history(self, lesson: _Lesson, name: str) -> dict[str, SkillStanding]:
        if name not in lesson.known:
            lesson.earlier[name] = self._progress.attempts(name, lesson.book.game.name)
            lesson.known[name] = standings(lesson.book, lesson.earlier[name])
        return lesson.known[name]

    def _note_held_card(self, table: LiveTable, lesson: _Lesson, position: Position) -> None:
        if (look := table.look) is None or not position.game.rules.has_draw_piles:
            return
        shown = {seen.card for seen in look.sightings if seen.held and seen.card}
        if len(shown) == 1:
            lesson.held = shown.pop(), look.time, position.index
        elif lesson.held and (
            lesson.held[2] != position.index or look.time > lesson.held[1] + HELD_FOR
        ):
            lesson.held = None

    def _advice_by_name(
        self, table: LiveTable, lesson: _Lesson, position: Position
    ) -> dict[str, AdviceJson | None]:
        """While one learner has a card to put right, no other is told to move."""
        self._note_held_card(table, lesson, position)
        names, position = position.setup.players, _for_advice(table, position)
        prompted = [
            seat
            for seat, name in enumerate(names)
            if _level_of(table, lesson, name) in (Help.STEPS, Help.HINTS) and not position.outcome
        ]
        on_cards = (_advise_on_handled_card(table, lesson, position, seat) for seat in prompted)
        given = [*filter(None, on_cards)][:1] or [advise(position, seat) for seat in prompted]
        if reason := _reason_to_wait(table, position):
            given = [Advice(seat, reason, waits=True) for seat in prompted]
        return {
            names[each.seat]: self._describe_advice(table, lesson, names[each.seat], position, each)
            for each in given
        }

    def _describe_advice(
        self, table: LiveTable, lesson: _Lesson, name: str, position: Position, advice: Advice
    ) -> AdviceJson | None:
        if advice.waits and table.settings.hides_fouls:
            return None
        described = describe_advice(position, advice, self._history(lesson, name))
        # Until somebody has moved, a camera that was shown no places cannot tell who sits where.
        knows_seats = position.history or table.settings.places
        bare = {seat for seat, piles in enumerate(position.seats) if not piles.discard}
        marks = marks_for(described["lit"], table.piles, bare) if knows_seats else []
        return {**described, "marks": marks}

    def _summaries_now(
        self, table: LiveTable, lesson: _Lesson, position: Position | None
    ) -> list[LearnerSummaryJson]:
        if position is None or not position.outcome:
            return [] if position and position.history else lesson.summaries
        learners = table.settings.learners
        if lesson.ended is None or lesson.ended[0] is not position or lesson.ended[1] != learners:
            lesson.ended = position, learners, self._sum_up(table, lesson, is_live=True)
        return lesson.ended[2]

    def _sum_up(
        self, table: LiveTable, lesson: _Lesson, *, is_live: bool
    ) -> list[LearnerSummaryJson]:
        """While the game is at the table, a foul that can still be called is left out."""
        log, summaries = lesson.log, list[LearnerSummaryJson]()
        for seat, name in enumerate(log.setup.players if log.setup else ()):
            if name not in table.settings.learners or name not in lesson.earlier:
                continue
            fouls, turns = sure_fouls(log, seat), log.verdict.position.turns_ended
            if is_live and table.settings.hides_fouls:
                fouls = [foul for foul in fouls if not is_open(foul, turns)]
            if attempts := attempts_in(log.record, seat, fouls):
                kind = lesson.book.game.name
                has_any = self._progress.has_mistakes_in_game(name, kind, lesson.game_id)
                summed = summary(lesson.book, lesson.earlier[name], attempts, has_mistakes=has_any)
                summaries.append({"name": name, "game": kind, **summed})
        return summaries


def _levels_key(table: LiveTable) -> str:
    return f"coaching at table {table.id}"  # Not for readers


def _for_advice(table: LiveTable, position: Position) -> Position:
    """A camera lets anyone begin, but a beginner needs to be told who should."""
    if position.to_move is None and not (table.log.verdict.moves or position.setup.start):
        names = position.setup.players
        first = next((names.index(name) for name in table.lineup.names if name in names), 0)
        return replace(position, turns=(Turn(first),))
    return position


def _reason_to_wait(table: LiveTable, position: Position) -> Message | None:
    """What the table must see to before anyone is told to move."""
    if table.settings.source is None and not position.history and None in position.centre_tops:
        return tr("First name each card that was dealt to the centre.")
    foul = None if table.settings.hides_fouls else challenge(position)
    is_latest = foul is not None and foul.index == position.index - 1
    if foul and is_latest and any(call.is_about(foul) for call in table.log.calls.values()):
        return tr("That was a slip: put it right, or waive it, and then play on.")
    return None


def _level_of(table: LiveTable, lesson: _Lesson, name: str) -> Help | None:
    return lesson.levels.get(name, Help.STEPS) if name in table.settings.learners else None


def _advise_on_handled_card(
    table: LiveTable, lesson: _Lesson, position: Position, seat: int
) -> Advice | None:
    """On a card that the camera sees held up, or just turned onto the learner's own pile."""
    if table.settings.source is None:
        return None
    is_called = any(foul.index == position.index - 1 for foul in sure_fouls(table.log, seat))
    advice = None if is_called else advise_on_discard(position, seat)
    if advice is None and lesson.held:
        advice = advise_on_card(position, seat, lesson.held[0])
    return (
        None if advice and table.settings.hides_fouls and advice.rule in _OF_A_FOUL_MADE else advice
    )
