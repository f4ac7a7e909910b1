"""Logs the likeliest hypothesis, and the calls, questions and gaps that come of it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from juse.referee import Author, Call, Event, Foul, GameLog, Gap, Grounds, Misfit, Setup, Withdrawal
from juse.referee.rules.table import RECENT_FOULS
from juse.vision.scene.observations import View
from juse.vision.tracking.calling import calls, doubts
from juse.vision.tracking.calling.ambiguities import Ambiguities
from juse.vision.tracking.calling.doubts import Accounts, Play
from juse.vision.tracking.calling.fit import Fit
from juse.vision.tracking.calling.questions import Questions
from juse.vision.tracking.calling.suspicions import SURE, Suspicion
from juse.vision.tracking.hypotheses.clues import InSight
from juse.vision.tracking.hypotheses.game_model import GameModel
from juse.vision.tracking.hypotheses.hypothesis import Cause, Hypothesis, Told
from juse.vision.tracking.search.corrections import view_behind

LONG_GAP = 1.5  # seconds out of sight in which a whole move can be made
GAP_SETTLES = 3.0  # seconds for which a hypothesis must have stayed picked up


class LogWriter:
    """`setup_of` gives a hypothesis's setup with the players' own names."""

    def __init__(
        self,
        log: GameLog,
        model: GameModel,
        ambiguities: Ambiguities,
        setup_of: Callable[[Hypothesis], Setup],
    ) -> None:
        self._setup_of = setup_of
        self._log, self._model, self._ambiguities = log, model, ambiguities
        self.hypothesis: Hypothesis | None = None
        self.is_silent = False
        """It makes no call."""
        self.is_in_doubt = False
        """It may be another game, so calls wait."""
        self._hypotheses: Sequence[Hypothesis] = ()
        self._views: Sequence[View] = ()
        self.suspicions: list[Suspicion] = []
        """Of the fouls that had not been called when the hypothesis was last told."""
        self._plays: list[tuple[Play, Told, float]] = []
        """The last few, newest first, each with the confidence in it."""
        self.questions = Questions(log)
        self.fit = Fit()
        self._gaps_to = -1.0
        self._is_corrected = False

    @property
    def _uncalled(self) -> list[Suspicion]:
        return [suspicion for suspicion in self.suspicions if not suspicion.is_called]

    def tell(
        self,
        hypotheses: Sequence[Hypothesis],
        views: Sequence[View],
        now: float,
        *,
        corrected: bool = False,
    ) -> None:
        self._is_corrected |= corrected
        called = list(self._log.calls.values())
        hypothesis, told = calls.hypothesis_to_tell(hypotheses, called), self.hypothesis
        self.hypothesis, self._hypotheses, self._views = hypothesis, hypotheses, views
        self.fit.add(hypothesis)
        known = [] if corrected else self._uncalled
        self.suspicions = [_suspicion(foul, known) for foul in calls.uncalled(hypothesis, called)]
        for suspicion in self.suspicions:
            suspicion.weigh(hypotheses)
        accounts, before = Accounts(hypotheses), self._plays
        self._plays = [
            (play, told, round(accounts.confidence(play, told.site), 1))
            for play, told in hypothesis.plays(doubts.RECENT_EVENTS)
        ]
        is_same = (
            told
            and told.last is hypothesis.last
            and told.position.setup == hypothesis.position.setup
        )
        is_as_sure = [sure for *_, sure in before] == [sure for *_, sure in self._plays]
        if is_same and is_as_sure and not corrected:
            return
        if told and (told.seating, told.first) != (hypothesis.seating, hypothesis.first):
            self.questions.withdraw(now)  # They name seats by number.
        self._log.revise(
            self._setup_of(hypothesis), hypothesis.events(), now, dict(self._grounds())
        )
        self._withdraw_calls(hypothesis, now)

    def go_on_in(self, log: GameLog, now: float) -> None:
        """Write from now on into a log that holds the same game already."""
        self._log = log
        self.questions.go_on_in(log, now)

    def is_current(self, hypotheses: Sequence[Hypothesis]) -> bool:
        """Whether a clue that changed no card has left nothing new to write or call."""
        return (
            not self._uncalled
            and self.hypothesis is not None
            and hypotheses[0].last is self.hypothesis.last
        )

    def end(self, sweep: float, now: float) -> None:
        """Since `sweep`, all but one plain move was the cards being gathered."""
        if hypothesis := self.hypothesis:
            muddles = [lapse.time for lapse in hypothesis.lapses]
            muddles += [suspicion.foul.time or 0 for suspicion in self._uncalled]
            plays = [
                play for play, _ in hypothesis.plays(4 * RECENT_FOULS) if (play.time or 0) >= sweep
            ]
            muddles += [
                play.time or 0 for play in plays if play.card is None or play is not plays[-1]
            ]
            muddled = min((time for time in muddles if time >= sweep), default=math.inf)
            for told in hypothesis.told():
                time = told.event.time or 0
                if time < sweep or (time < muddled and isinstance(told.event, Play)):
                    break
                hypothesis = hypothesis.without(told)
            self.tell([hypothesis], self._views, now)
        self.questions.withdraw(now)

    def speak(self, now: float, table: InSight) -> None:
        """Make the calls that are ripe, and ask what is worth asking."""
        if self._log.misfits:
            return
        self.make_calls(now, table)
        undisputed = [each for each in self._uncalled if self._is_in_verdict(Call.of(each.foul))]
        self.questions.update(now, self._plays, undisputed, self._hypotheses, self._views)
        for lapse in self.hypothesis.lapses if self.hypothesis else ():
            if lapse.cause is Cause.PICKED_UP and self._gaps_to < lapse.time < now - GAP_SETTLES:
                self.mark_gap(Gap(lapse.time, lapse.time, unseen=False), now)

    def make_calls(self, now: float, table: InSight, *, waiting: bool = True) -> None:
        if (hypothesis := self.hypothesis) is None or self.is_silent or self._log.misfits:
            return
        if self.is_in_doubt and not self._log.is_game_confirmed:
            return
        for suspicion in self._uncalled:
            foul = suspicion.foul
            mean_cost = self.fit.mean_cost(table.blind, before=foul.time or 0)
            suspicion.mean_cost = max(suspicion.mean_cost, mean_cost)
            if waiting and not self._model.is_ripe(foul, hypothesis, table, now):
                continue
            is_ambiguous = self._ambiguities.could_excuse(foul, hypothesis)
            suspicion.reconsider(hypothesis, table, now, is_ambiguous=is_ambiguous)
            if suspicion.chance >= SURE and self._is_in_verdict(Call.of(foul)):
                self._log.append(Call.of(foul), now, Author.TRACKER)
                suspicion.is_called = True

    def mark_misfit(self, misfit: Misfit | None, now: float) -> None:
        """While the table looks like another game, no call stands and nothing is asked."""
        log = self._log
        if [*log.misfits.values()] == ([misfit] if misfit else []) or log.is_game_confirmed:
            return
        for entry in [*log.misfits, *log.calls, *log.questions]:
            log.append(Withdrawal(), now, Author.TRACKER, supersedes=[entry])
        if misfit:
            log.append(misfit, now, Author.TRACKER)

    def mark_gap(self, gap: Gap, now: float) -> None:
        if gap.end > self._gaps_to and (gap.end - gap.start >= LONG_GAP or not gap.unseen):
            self._gaps_to = gap.end
            self._log.append(gap, now, Author.TRACKER)

    def _is_in_verdict(self, call: Call) -> bool:
        """Without a user's word in it, the log says just what the hypothesis does."""
        return not self._is_corrected or any(map(call.is_about, self._log.verdict.fouls))

    def _grounds(self) -> Iterator[tuple[Event, Grounds]]:
        for play, told, confidence in self._plays:
            view = view_behind(play.time or 0, told.site, self._views)
            yield play, Grounds(confidence, (round(view.hidden_from, 2), view.time) if view else ())

    def _withdraw_calls(self, hypothesis: Hypothesis, now: float) -> None:
        fouls = hypothesis.position.fouls
        oldest = fouls[0].time or 0 if len(fouls) == RECENT_FOULS else -1
        for entry, call in self._log.calls.items():
            is_gone = (call.time or 0) > oldest and not calls.holds(hypothesis, call)
            if is_gone or not self._is_in_verdict(call):
                self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[entry])


def _suspicion(foul: Foul, known: Sequence[Suspicion]) -> Suspicion:
    same = next((each for each in known if Call.of(each.foul).is_about(foul)), None)
    return replace(same, foul=foul) if same else Suspicion(foul)
