"""Writes into the log the likeliest story, and the calls, questions and gaps that come of it."""

import math
from collections.abc import Callable, Iterator, Sequence

from juse.referee import (
    Author,
    Call,
    Event,
    Foul,
    GameLog,
    Gap,
    Grounds,
    Misfit,
    Question,
    Setup,
    Withdrawal,
)
from juse.referee.table import RECENT_FOULS
from juse.vision.scene.observations import Site, View
from juse.vision.tracking import calls, doubts
from juse.vision.tracking.ambiguities import Ambiguities
from juse.vision.tracking.clues import InSight
from juse.vision.tracking.corrections import view_behind
from juse.vision.tracking.doubts import Accounts, Play
from juse.vision.tracking.family import Family
from juse.vision.tracking.fit import Fit
from juse.vision.tracking.story import Story, Told

UNSURE = 0.7  # the confidence in a move below which the table is asked
ASK_AFTER = 5.0  # seconds in which the next move or a second look may settle it unasked
ASK_UNTIL = 20.0  # seconds after which nobody remembers
ANSWERED = 0.95  # the confidence from which a question is dropped
LONG_GAP = 1.5  # seconds out of sight in which a whole move can be made
STRAY_MATTERS = 30.0  # seconds for which a face that no move explains may be a pile unknown to us
GAP_SETTLES = 3.0  # seconds for which a story must have stayed picked up


class Minutes:
    """`setup_of` gives a story's setup with the players' own names."""

    def __init__(
        self,
        log: GameLog,
        family: Family,
        ambiguities: Ambiguities,
        setup_of: Callable[[Story], Setup],
    ) -> None:
        self._setup_of = setup_of
        self._log, self._family, self._ambiguities = log, family, ambiguities
        self.story: Story | None = None
        self.is_silent = False
        """It makes no call."""
        self.is_in_doubt = False
        """It may be another game, so calls wait."""
        self._stories: Sequence[Story] = ()
        self._views: Sequence[View] = ()
        self._fouls: list[tuple[Foul, float]] = []
        """Those not yet called, each with the evidence for it."""
        self._plays: list[tuple[Play, Told, float]] = []
        """The last few, newest first, each with the confidence in it."""
        self._asked: dict[int, tuple[float, Site | None]] = {}
        self._bars: dict[Call, float] = {}
        """The evidence that each foul now needs, having once fallen short."""
        self.fit = Fit()
        self._gaps_to = self._muddled_to = -1.0
        self._is_corrected = False

    def tell(
        self,
        stories: Sequence[Story],
        views: Sequence[View],
        now: float,
        *,
        corrected: bool = False,
    ) -> None:
        self._is_corrected |= corrected
        self._bars = {} if corrected else self._bars
        called = list(self._log.calls.values())
        story, told = calls.story_to_tell(stories, called), self.story
        self.story, self._stories, self._views = story, stories, views
        self.fit.add(story)
        self._fouls = [
            (f, calls.evidence(f, story, stories)) for f in calls.uncalled(story, called)
        ]
        accounts, before = Accounts(stories), self._plays
        self._plays = [
            (play, told, round(accounts.confidence(play, told.site), 1))
            for play, told in story.plays(doubts.RECENT_EVENTS)
        ]
        is_same = told and told.last is story.last and told.position.setup == story.position.setup
        is_as_sure = [sure for *_, sure in before] == [sure for *_, sure in self._plays]
        if is_same and is_as_sure and not corrected:
            return
        if told and (told.seating, told.first) != (story.seating, story.first):
            self._withdraw_questions(now)  # They name seats by number.
        self._log.revise(self._setup_of(story), story.events(), now, dict(self._grounds()))
        self._withdraw_calls(story, now)

    def go_on_in(self, log: GameLog, now: float) -> None:
        """Write from now on into a log that holds the same game already."""
        self._log = log
        self._asked = {-entry: asked for entry, asked in self._asked.items()}
        self._withdraw_questions(now)

    def is_current(self, stories: Sequence[Story]) -> bool:
        """Whether a clue that changed no card has left nothing new to write or call."""
        return not self._fouls and self.story is not None and stories[0].last is self.story.last

    def end(self, sweep: float, now: float) -> None:
        """Since `sweep`, all but one plain move was the cards being gathered."""
        if story := self.story:
            muddles = [lapse.time for lapse in story.lapses] + [f.time or 0 for f, _ in self._fouls]
            plays = [play for play, _ in story.plays(4 * RECENT_FOULS) if (play.time or 0) >= sweep]
            muddles += [
                play.time or 0 for play in plays if play.card is None or play is not plays[-1]
            ]
            muddled = min((time for time in muddles if time >= sweep), default=math.inf)
            for told in story.told():
                time = told.event.time or 0
                if time < sweep or (time < muddled and isinstance(told.event, Play)):
                    break
                story = story.without(told)
            self.tell([story], self._views, now)
        self._withdraw_questions(now)

    def _withdraw_questions(self, now: float) -> None:
        for question in self._log.questions:
            self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[question])

    def speak(self, now: float, table: InSight) -> None:
        """Make the calls that are ripe, and ask what is worth asking."""
        if self._log.misfits:
            return
        self.make_calls(now, table)
        self._drop_questions(now)
        self._ask(now)
        for lapse in self.story.lapses if self.story else ():
            if lapse.picked_up and self._gaps_to < lapse.time < now - GAP_SETTLES:
                self.mark_gap(Gap(lapse.time, lapse.time, unseen=False), now)

    def make_calls(self, now: float, table: InSight, *, waiting: bool = True) -> None:
        if (story := self.story) is None or self.is_silent or self._log.misfits:
            return
        if self.is_in_doubt and not self._log.is_game_confirmed:
            return
        for foul, evidence in self._fouls[:]:
            call = Call.of(foul)
            if self.fit.is_poor(table.blind, before=foul.time or 0):
                self._muddled_to = max(self._muddled_to, foul.time or 0)
            if waiting and not self._family.is_ripe(foul, story, table.hidden, now):
                continue
            if evidence < (bar := self._bars.get(call, calls.SURE)):
                self._bars[call] = max(bar, calls.raised_bar(foul, self._stories))
            elif self._stands(foul, story, table):
                self._log.append(call, now, Author.TRACKER)
                self._fouls.remove((foul, evidence))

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

    def _stands(self, foul: Foul, story: Story, table: InSight) -> bool:
        """Whether the table bears the story out, and no user's correction has done away with it."""
        made, views = foul.time or 0, table.views
        if calls.rests_on_a_gap(foul, story, table.blind) or made <= self._muddled_to:
            return False
        wrong = calls.misfits(story, views, table.hidden)
        if any(story.pile_at(site) or made - STRAY_MATTERS < views[site].time for site in wrong):
            return False
        return self._is_in_verdict(Call.of(foul)) and not self._ambiguities.could_excuse(
            foul, story
        )

    def _is_in_verdict(self, call: Call) -> bool:
        """Without a user's word in it, the log says just what the story does."""
        return not self._is_corrected or any(map(call.is_about, self._log.verdict.fouls))

    def _grounds(self) -> Iterator[tuple[Event, Grounds]]:
        for play, told, confidence in self._plays:
            view = view_behind(play.time or 0, told.site, self._views)
            yield play, Grounds(confidence, (round(view.hidden_from, 2), view.time) if view else ())

    def _withdraw_calls(self, story: Story, now: float) -> None:
        fouls = story.position.fouls
        oldest = fouls[0].time or 0 if len(fouls) == RECENT_FOULS else -1
        for entry, call in self._log.calls.items():
            is_gone = (call.time or 0) > oldest and not calls.holds(story, call)
            if is_gone or not self._is_in_verdict(call):
                self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[entry])

    def _drop_questions(self, now: float) -> None:
        """Later evidence has answered one, or it has been left too long."""
        for entry, question in self._log.questions.items() if self._asked else ():
            time, site = self._asked.get(entry, (question.time, None))
            there = [
                sure
                for play, told, sure in self._plays
                if told.site == site and play.card and abs((play.time or 0) - time) < 2
            ]
            if now > time + 2 * ASK_UNTIL or any(sure >= ANSWERED for sure in there):
                self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[entry])

    def _ask(self, now: float) -> None:
        """One question at a time, and one to a move."""
        for play, told, confidence in self._plays:
            time = play.time or 0
            if (play.card and confidence >= ANSWERED) or not ASK_AFTER < now - time < ASK_UNTIL:
                continue
            decides_a_call = any(
                e < calls.SURE and 0 <= (f.time or 0) - time < ASK_UNTIL for f, e in self._fouls
            )
            view = view_behind(time, told.site, self._views) if confidence < ANSWERED else None
            is_blurred = view is not None and max(view.odds.values(), default=0) < UNSURE
            bar = ANSWERED if decides_a_call or is_blurred else UNSURE
            is_unsure = play.card is None or confidence < bar
            is_new = all(
                abs(time - asked) > 2 or site != told.site for asked, site in self._asked.values()
            )
            if (
                is_unsure
                and is_new
                and not self._log.questions
                and (question := self._question(play, told))
            ):
                self._asked[self._log.append(question, now, Author.TRACKER).id] = time, told.site

    def _question(self, play: Play, told: Told) -> Question | None:
        view = view_behind(play.time or 0, told.site, self._views)
        is_its_own = view is not None and abs(view.time - (play.time or 0)) < 0.5
        accounts = Accounts(self._stories).of(play, told.site)
        return doubts.question_about(play, accounts, view if is_its_own else None)
