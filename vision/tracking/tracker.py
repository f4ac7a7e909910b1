"""Takes observations of the table, and writes one game into a log."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from juse.referee import Call, GameLog, Gap, Setup
from juse.referee.log.entries import Dealt
from juse.vision.geometry import Point
from juse.vision.scene.observations import News, Showing, View
from juse.vision.scene.observer import Observations
from juse.vision.tracking.calling import calls
from juse.vision.tracking.calling.ambiguities import Ambiguities
from juse.vision.tracking.calling.ending import STOPPED_FOR, bare_places, running_out
from juse.vision.tracking.calling.log_writer import LogWriter
from juse.vision.tracking.calling.piles import KnownPile, KnownPiles
from juse.vision.tracking.calling.suspicions import Suspicion
from juse.vision.tracking.deal_end import DealEnd
from juse.vision.tracking.hypotheses.clues import InSight, Word
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.seats import named
from juse.vision.tracking.search.corrections import Corrections
from juse.vision.tracking.search.following import Following
from juse.vision.tracking.search.rivals import BETTER_BY, Rivals


class Tracker:
    """Once `places` says where on the table each of the named sits, anyone may be the first.
    Unless `is_game_known`, it also looks whether the table is playing another game.
    """

    def __init__(
        self, log: GameLog, terms: GameTerms, breadth: int = 1, *, is_game_known: bool = False
    ) -> None:
        self.log, self.terms = log, terms
        self.places: Sequence[Point] = ()
        deck = terms.game.deck(terms.options)
        self._following = Following(terms, breadth)
        self._model, self._rivals = (
            self._following.model,
            Rivals(terms, is_open=not is_game_known),
        )
        self._observed = Observations(0.0, (), frozenset(), {}, {}, (), {})
        self._deal_end = DealEnd()
        self._ambiguities = Ambiguities(twins=len(set(deck)) < len(deck))
        self._writer = LogWriter(log, self._model, self._ambiguities, self._setup_of)
        self._corrections = Corrections(log)
        self._piles = KnownPiles()
        self._table = self._in_sight()
        self._players: dict[Hashable, tuple[str, ...]] = {}
        self._held_back: list[News] = []
        self._changed_at = math.inf

    @property
    def is_over(self) -> bool:
        """The cards have been gathered, and are being dealt again."""
        return self._deal_end.is_over

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """The likeliest first."""
        return self._following.hypotheses

    @property
    def suspicions(self) -> Sequence[Suspicion]:
        return self._writer.suspicions

    @property
    def _is_suspect(self) -> bool:
        hypothesis = self._writer.hypothesis
        return hypothesis is not None and bool(
            hypothesis.position.fouls or hypothesis.lapses or self.log.misfits
        )

    @property
    def piles(self) -> tuple[KnownPile, ...]:
        if (hypothesis := self._writer.hypothesis) is None or self._deal_end.began is not None:
            return ()
        return self._piles.told_by(
            hypothesis, self._following.hypotheses, self._table, self._writer.fit
        )

    def resume(self, earlier: Iterable[Observations]) -> None:
        """Catch up with a stored log from what was seen of it, calling and asking nothing again."""
        log = self.log
        now = self._replay(earlier)
        self.log = log
        self._writer.go_on_in(log, now)
        hypothesis, setup = self._writer.hypothesis, log.tracked_setup
        if hypothesis and setup and len(setup.players) == len(hypothesis.draws):
            self._players[hypothesis.seating, hypothesis.first] = setup.players

    def in_hindsight(self, whole: Iterable[Observations]) -> GameLog:
        """A new log, with the likeliest hypothesis of a whole game, owing nothing to any call."""
        self._writer.is_silent = True
        self.finish(self._replay(whole))
        return self.log

    def _replay(self, observations: Iterable[Observations]) -> float:
        """Write into a log that is thrown away. Returns the time of the last look."""
        self.log, now = GameLog(), 0.0
        self._writer.go_on_in(self.log, now)
        for observed in observations:
            self._see(observed, heeding=(now := observed.time))
        return now

    def see(self, observed: Observations) -> list[View]:
        """Returns the view of each newly seen face."""
        return self._see(observed, heeding=math.inf)

    def _see(self, observed: Observations, heeding: float) -> list[View]:
        """Users' entries are heeded up to the time `heeding`."""
        self._observed, news, now = observed, observed.news, observed.time
        is_fewer = self._following.forget(observed.left_out)
        if _shows_a_change(news) and self._has_begun:
            self._deal_end.update(self._observed.views)
        self._deal_end.tick(now)
        if self._deal_end.holds_back(now):
            self._held_back += news
            if self.is_over:
                self.finish(now)
            return []
        is_corrected = self._heed(heeding)
        self._explain([*self._held_back, *news], now, is_corrected, is_fewer)
        self._rivals.note(replace(observed, news=[*self._held_back, *news]), self._following)
        self._held_back = []
        if news and self._is_suspect:
            rival, lead = self._rivals.best()
            self._writer.is_in_doubt = self._rivals.leaves_in_doubt(lead)
            self._writer.mark_misfit(rival if lead > BETTER_BY else None, now)
        for start, end in self._observed.blind if self._has_begun else ():
            if end < now:
                self._writer.mark_gap(Gap(round(start, 2), round(end, 2)), now)
        self._table = self._in_sight()
        if is_corrected or _shows_a_change(news):
            self._changed_at = now
        elif now > self._changed_at + STOPPED_FOR:
            self._look_for_the_end(now)
        self._writer.speak(now, self._table)
        return [
            clue
            for clue, replaced in news
            if isinstance(clue, View)
            and not (clue.same or replaced)
            and clue.showing is not Showing.BACK
        ]

    def finish(self, time: float) -> None:
        """Nothing more will be seen, so no call waits any longer."""
        if self._deal_end.began is not None:
            self._writer.end(self._deal_end.began, time)
        else:
            self._explain(self._held_back, time, self._heed(math.inf))
            self._held_back = []
            self._table = self._in_sight()
            self._writer.make_calls(time, self._table, waiting=False)
            self._look_for_the_end(time)

    def _look_for_the_end(self, now: float) -> None:
        """A bare place outranks a believed count. In doubt, the table is asked."""
        self._changed_at, now, hypothesis = math.inf, round(now, 2), self._writer.hypothesis
        if hypothesis is None or not (bare := bare_places(hypothesis, self._table)):
            return
        if doubtful := [place.seat for place in bare if not place.is_sure]:
            self._writer.questions.ask_if_out(doubtful[0], now)
            return
        for event in (
            event for place in bare for event in running_out(hypothesis, place.seat, now)
        ):
            self._following.add(Word(event, now), self._observed.views)
        self._writer.tell(self._following.hypotheses, self._following.views, now)

    def _in_sight(self) -> InSight:
        seen = self._observed
        views = self._corrections.applied_to_all(seen.views)
        return InSight(views, seen.hidden, seen.blind, seen.handled)

    @property
    def _has_begun(self) -> bool:
        return self._writer.hypothesis is not None and self._writer.hypothesis.last is not None

    def _setup_of(self, hypothesis: Hypothesis) -> Setup:
        """Who is who is settled by the first moves, so that a knock cannot change it."""
        setup, names = hypothesis.position.setup, self.terms.names
        for dealt in reversed(self._corrections.dealt):  # The log applies these itself.
            setup = Dealt(dealt.new, dealt.old).applied_to(setup)
        if len(self.places) != len(names) or not names:
            return setup
        key = hypothesis.seating, hypothesis.first
        if key not in self._players or hypothesis.position.turns_ended <= len(setup.players):
            given = named(self._model.seats(hypothesis, self._observed.places), names, self.places)
            spare = (name for name in setup.players if name not in names)
            self._players[key] = tuple(name or next(spare) for name in given)
        return replace(setup, players=self._players[key])

    def _heed(self, until: float) -> bool:
        """True if a user has said anything new."""
        following = self._following
        entries = self._corrections.unread(until) if following.hypotheses else []
        for entry in entries:
            hypothesis = self._writer.hypothesis or following.hypotheses[0]
            if isinstance(entry.body, Call):
                following.keep_only([s for s in following.hypotheses if calls.holds(s, entry.body)])
            for old, new in self._corrections.heed(entry, hypothesis, following.views):
                if old is None:
                    following.add(new, self._observed.views)
                else:
                    following.revise(old, new)
                if isinstance(old, View) and isinstance(new, View):
                    self._ambiguities.add(new, old)
        return bool(entries)

    def _explain(
        self, news: list[News], now: float, corrected: bool, is_fewer: bool = False
    ) -> None:
        if not (news or corrected or is_fewer):
            return
        following, corrections = self._following, self._corrections
        for clue, replaced in news:
            if isinstance(clue, View):
                self._ambiguities.add(clue, replaced)
            if replaced is None:
                heeded = corrections.applied_to(clue) if isinstance(clue, View) else clue
                following.add(heeded, self._observed.views)
            elif isinstance(clue, View):
                following.revise(replaced, clue)
        is_news = _shows_a_change(news)
        has_changed = is_fewer or (
            news
            and following.hypotheses
            and (is_news or not self._writer.is_current(following.hypotheses))
        )
        if is_news and not corrected:
            following.keep_only(
                calls.standing_by(following.hypotheses, [*self.log.calls.values()], now)
            )
        if following.hypotheses and (corrected or has_changed):
            self._writer.tell(following.hypotheses, following.views, now, corrected=corrected)


def _shows_a_change(news: Sequence[News]) -> bool:
    return bool(news) and any(isinstance(clue, View) and not clue.same for clue, _ in news)
