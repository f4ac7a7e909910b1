"""How each learner stands with each rule, from their real games, their practice and drills."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from juse.referee import Author, Call, Foul, GameLog, Record, judge
from juse.referee.advice.drills import Drill, from_mistakes
from juse.referee.advice.mastery import Attempt, Grasp, SkillStanding, attempts_in, standings
from juse.referee.advice.practice import LEARNER, is_over
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import joined, tr, trn
from juse.referee.engine.names import is_stand_in
from juse.referee.log.entries import SAME_CARD_WITHIN
from juse.referee.rules.rewinding import is_open
from juse.web.shapes.teaching import LessonSummaryJson, SkillJson
from juse.web.storage.store import Store
from juse.web.teaching.advice_view import practice_names
from juse.web.teaching.learner_store import GameRow, LearnerStore, PracticeRow

GAMES_JUDGED = 256  # Kept in memory: the latest games of a full table, and some more.


class OwnMistake(NamedTuple):
    key: str
    """Names it among the learner's mistakes."""
    drill: Drill
    layout: str | None
    started_at: str
    game_id: int | None
    """`None` in a game against bots, as is `layout`."""


class _Judged(NamedTuple):
    attempts: list[Attempt]
    mistakes: list[OwnMistake]


def sure_fouls(log: GameLog, seat: int) -> list[Foul]:
    """A seat's fouls, less any that a camera was never sure enough of to call."""
    calls, is_typed = log.calls.values(), not log.verdict.record.setup.camera
    entries, untimed = log.event_entries, [call for call in calls if call.time is None]
    timed = sorted((call for call in calls if call.time is not None), key=_time_of)

    def calls_near(time: float | None) -> list[Call]:
        if time is None:
            return [*calls]
        first = bisect_left(timed, time - SAME_CARD_WITHIN, key=_time_of)
        return untimed + timed[first : bisect_right(timed, time + SAME_CARD_WITHIN, key=_time_of)]

    def is_sure(foul: Foul) -> bool:
        entry = entries[foul.index]
        is_entered = entry.author is Author.USER and not entry.is_restored
        return is_typed or is_entered or any(call.is_about(foul) for call in calls_near(foul.time))

    return [foul for foul in log.verdict.fouls if foul.seat == seat and is_sure(foul)]


def _time_of(call: Call) -> float:
    return call.time or 0


class Progress:
    """A game that is still at a table counts for nothing, so that no open foul is given away.

    Once it has ended, those of its fouls that can no longer be called are drilled.
    """

    def __init__(self, store: Store, learner_store: LearnerStore) -> None:
        self._store, self._learner_store = store, learner_store
        self._judged = lru_cache(GAMES_JUDGED)(self._judge)

    def attempts(self, who: str, kind: str, but: str = "") -> list[Attempt]:
        """Oldest first, less those of one occasion."""
        games = reversed(self._learner_store.games(who, kind))
        timed = [(game.started_at, each) for game in games for each in self._judged(game).attempts]
        rows = self._learner_store.attempts(who, kind)
        timed += [(row.made_at, row.attempt) for row in rows if row.occasion != but]
        return [attempt for _, attempt in sorted(timed, key=lambda pair: pair[0])]

    def standings(self, who: str, book: Rulebook) -> dict[str, SkillStanding]:
        return standings(book, self.attempts(who, book.game.name))

    def mistakes(self, who: str, kind: str, *, solved_too: bool = False) -> list[OwnMistake]:
        """Those that the learner has not since got right in a drill, the latest game first."""
        found = [each for game in self._games(who, kind) for each in self._judged(game).mistakes]
        for row in self._learner_store.practices(who, kind):
            found += _in_practice(who, row)
        left = found if solved_too else self._unsolved(who, kind, found)
        return sorted(left, key=lambda mistake: mistake.started_at, reverse=True)

    def has_mistakes_in_game(self, who: str, kind: str, game_id: int) -> bool:
        """Whether `mistakes` has any of that game's."""
        games = (game for game in self._games(who, kind) if game.id == game_id)
        found = [each for game in games for each in self._judged(game).mistakes]
        return not is_stand_in(who) and bool(self._unsolved(who, kind, found))

    def has_mistakes_in_practice(self, who: str, row: PracticeRow) -> bool:
        return bool(self._unsolved(who, row.record.setup.game, _in_practice(who, row)))

    def unfinished_practices(self, who: str, kind: str) -> list[PracticeRow]:
        """Newest first."""
        begun = (row for row in self._learner_store.practices(who, kind) if row.record.events)
        return [row for row in begun if not is_over(judge(row.record).position)]

    def _games(self, who: str, kind: str) -> list[GameRow]:
        games = self._learner_store.games
        return [*games(who, kind, at_table=True), *games(who, kind)]

    def _unsolved(self, who: str, kind: str, found: Sequence[OwnMistake]) -> list[OwnMistake]:
        rows = self._learner_store.attempts(who, kind)
        solved = {row.occasion for row in rows if row.attempt.right}
        return [mistake for mistake in found if mistake.key not in solved]

    def _judge(self, game: GameRow) -> _Judged:
        log = self._store.log(game.id)
        if log.setup is None or game.name not in log.setup.players:
            return _Judged([], [])
        seat, record, entries = log.setup.players.index(game.name), log.record, log.event_entries
        fouls, end = sure_fouls(log, seat), log.verdict.position
        if game.is_at_table:
            fouls = [foul for foul in fouls if end.outcome and not is_open(foul, end.turns_ended)]
        keyed = {  # Not for readers
            f"game {game.id} entry {entries[foul.index].id}": foul for foul in fouls
        }
        mistakes = _mistakes(record, keyed, game.layout, game.started_at, game.id)
        return _Judged([] if game.is_at_table else attempts_in(record, seat, fouls), mistakes)


def _in_practice(who: str, row: PracticeRow) -> list[OwnMistake]:
    names = practice_names(who, len(row.record.setup.players))
    record = replace(row.record, setup=replace(row.record.setup, players=names))
    theirs = (foul for foul in judge(record).fouls if foul.seat == LEARNER)
    keyed = {f"practice {row.id} event {foul.index}": foul for foul in theirs}  # Not for readers
    return _mistakes(record, keyed, None, row.started_at, None)


def _mistakes(
    record: Record, fouls: Mapping[str, Foul], layout: str | None, started_at: str, game: int | None
) -> list[OwnMistake]:
    """Those of the fouls that were seen well enough to be put as a question."""
    drills = from_mistakes(record, fouls.values())
    return [
        OwnMistake(key, drill, layout, started_at, game)
        for key, drill in zip(fouls, drills, strict=True)
        if drill
    ]


def describe_standings(found: Collection[SkillStanding]) -> list[SkillJson]:
    return [
        {
            "skill": each.skill,
            "title": each.title,
            "grasp": each.grasp.value,
            "right": sum(each.results),
            "tries": len(each.results),
        }
        for each in found
    ]


def summary(
    book: Rulebook, earlier: Sequence[Attempt], game: Sequence[Attempt], *, has_mistakes: bool
) -> LessonSummaryJson:
    """How one game went for a learner, and what it changed."""
    before, now, after = (standings(book, each) for each in (earlier, game, [*earlier, *game]))
    met = [each for each in now.values() if each.results]
    slips = sum(each.results.count(False) for each in met)
    mastered = {skill for skill, each in after.items() if each.grasp is Grasp.MASTERED}
    gained = [e.title for s, e in before.items() if s in mastered and e.grasp is not Grasp.MASTERED]
    worst = max(met, key=lambda each: each.results.count(False), default=None)
    if worst and slips:
        says = trn(
            "{count} slip. Look again at: {rule}.",
            "{count} slips. Look again at: {rule}.",
            slips,
            rule=worst.title,
        )
    else:
        says = tr("No slips at all.") if met else tr("There was no move to judge.")
    if gained:
        waits = tr("The coach will now wait before it prompts on the rules marked mastered.")
        says = joined([says, waits])
    rules = describe_standings(met)
    return {
        "says": says,
        "rules": [{**rule, "grasp": after[rule["skill"]].grasp.value} for rule in rules],
        "has_mistakes": has_mistakes,
    }
