"""How each learner stands with each rule, from their real games, their practice and drills."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from juse.referee import Author, Foul, GameLog, Record, judge
from juse.referee.advice.drills import Drill, from_mistake
from juse.referee.advice.mastery import Attempt, Grasp, SkillStanding, attempts_in, standings
from juse.referee.advice.practice import LEARNER
from juse.referee.advice.rulebook import Rulebook
from juse.web.shapes.teaching import LessonSummaryJson, SkillJson
from juse.web.storage.store import Store
from juse.web.teaching.advice_view import AdviceView, practice_names
from juse.web.teaching.learner_store import GameRow, LearnerStore

GAMES_JUDGED = 256  # Kept in memory: the latest games of a full table, and some more.


class OwnMistake(NamedTuple):
    key: str
    """Names it among the learner's mistakes."""
    drill: Drill
    view: AdviceView
    layout: str
    started_at: str
    game_id: int | None
    """`None` in a game against bots."""


class _Judged(NamedTuple):
    attempts: list[Attempt]
    mistakes: list[OwnMistake]


def sure_fouls(log: GameLog, seat: int) -> list[Foul]:
    """A seat's fouls, less any that a camera was never sure enough of to call."""
    calls, is_typed = log.calls.values(), not log.verdict.record.setup.camera
    entries = log.event_entries

    def is_sure(foul: Foul) -> bool:
        entry = entries[foul.index]
        is_entered = entry.author is Author.USER and not entry.is_restored
        return is_typed or is_entered or any(call.is_about(foul) for call in calls)

    return [foul for foul in log.verdict.fouls if foul.seat == seat and is_sure(foul)]


class Progress:
    """A game that is still at a table counts for nothing, so that no open foul is given away."""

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

    def mistakes(self, who: str, kind: str) -> list[OwnMistake]:
        """Those that the learner has not since got right in a drill, the latest game first."""
        real = (
            m for game in self._learner_store.games(who, kind) for m in self._judged(game).mistakes
        )
        solved = {
            row.occasion for row in self._learner_store.attempts(who, kind) if row.attempt.right
        }
        left = (m for m in (*real, *self._in_practice(who, kind)) if m.key not in solved)
        return sorted(left, key=lambda mistake: mistake.started_at, reverse=True)

    def _in_practice(self, who: str, kind: str) -> Iterator[OwnMistake]:
        for row in self._learner_store.practices(who, kind):
            names = practice_names(who, len(row.record.setup.players))
            record = replace(row.record, setup=replace(row.record.setup, players=names))
            theirs = (foul for foul in judge(record).fouls if foul.seat == LEARNER)
            keyed = {f"practice {row.id} event {foul.index}": foul for foul in theirs}
            yield from _mistakes(record, keyed, "french", row.started_at, None)

    def _judge(self, game: GameRow) -> _Judged:
        log = self._store.log(game.id)
        if log.setup is None or game.name not in log.setup.players:
            return _Judged([], [])
        seat, record, entries = log.setup.players.index(game.name), log.record, log.event_entries
        fouls = sure_fouls(log, seat)
        keyed = {f"game {game.id} entry {entries[foul.index].id}": foul for foul in fouls}
        mistakes = _mistakes(record, keyed, game.layout, game.started_at, game.id)
        return _Judged(attempts_in(record, seat, fouls), list(mistakes))


def _mistakes(
    record: Record, fouls: Mapping[str, Foul], layout: str, started_at: str, game_id: int | None
) -> Iterator[OwnMistake]:
    """Those of the fouls that were seen well enough to be put as a question."""
    view = AdviceView(record.setup)
    for key, foul in fouls.items():
        if drill := from_mistake(replace(record, setup=view.numbered_setup), foul):
            yield OwnMistake(key, drill, view, layout, started_at, game_id)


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
    book: Rulebook, earlier: Sequence[Attempt], game: Sequence[Attempt]
) -> LessonSummaryJson:
    """How one game went for a learner, and what it changed."""
    before, now, after = (standings(book, each) for each in (earlier, game, [*earlier, *game]))
    met = [each for each in now.values() if each.results]
    slips = sum(each.results.count(False) for each in met)
    mastered = {skill for skill, each in after.items() if each.grasp is Grasp.MASTERED}
    gained = [e.title for s, e in before.items() if s in mastered and e.grasp is not Grasp.MASTERED]
    worst = max(met, key=lambda each: each.results.count(False), default=None)
    if worst and slips:
        says = f"{slips} {'slips' if slips > 1 else 'slip'}. Look again at: {worst.title}."
    else:
        says = "No slips at all." if met else "There was no move to judge."
    if gained:
        says += " The coach will now wait before it prompts on the rules marked mastered."
    rules = describe_standings(met)
    return {
        "says": says,
        "rules": [{**rule, "grasp": after[rule["skill"]].grasp.value} for rule in rules],
        "has_mistakes": slips > 0,
    }
