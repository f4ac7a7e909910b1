"""Takes observations of the table, and writes one game into a log."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from juse.referee import GAMES, Call, GameLog, Gap, Setup
from juse.referee.entries import Dealt
from juse.vision.geometry import Point
from juse.vision.scene.observations import News, Showing, View
from juse.vision.scene.observer import Observations
from juse.vision.tracking import calls
from juse.vision.tracking.ambiguities import Ambiguities
from juse.vision.tracking.clues import InSight, Word
from juse.vision.tracking.corrections import Corrections
from juse.vision.tracking.ending import STOPPED_FOR, bare_places, running_out
from juse.vision.tracking.family import Terms
from juse.vision.tracking.following import Following
from juse.vision.tracking.gathering import Gathering
from juse.vision.tracking.minutes import Minutes
from juse.vision.tracking.patience import Patience
from juse.vision.tracking.piles import KnownPile, Piles
from juse.vision.tracking.rivals import BETTER_BY, Rivals
from juse.vision.tracking.seats import named
from juse.vision.tracking.story import Story
from juse.vision.tracking.suspicions import Suspicion


class Tracker:
    """`names` are in order of play from the first to move, and may be fewer than the players.

    Once `places` says where on the table each of them sits, anyone may be the first.
    Unless `is_game_known`, it also looks whether the table is playing another game.
    """

    def __init__(
        self,
        log: GameLog,
        game: str,
        names: Sequence[str] = (),
        patience: Patience | None = None,
        options: Iterable[str] = (),
        breadth: int = 1,
        *,
        is_game_known: bool = False,
    ) -> None:
        self.log, self.game = log, GAMES[game]
        self.places: Sequence[Point] = ()
        self._terms = terms = Terms(self.game, names, frozenset(options), patience or Patience())
        deck = terms.game.deck(terms.options)
        self._following = Following(terms, breadth)
        self._family, self._rivals = (
            self._following.family,
            Rivals(terms, is_open=not is_game_known),
        )
        self._observed = Observations(0.0, (), frozenset(), {}, {}, (), {})
        self._gathering = Gathering()
        self._ambiguities = Ambiguities(twins=len(set(deck)) < len(deck))
        self._minutes = Minutes(log, self._family, self._ambiguities, self._setup_of)
        self._corrections = Corrections(log)
        self._piles = Piles()
        self._table = self._in_sight()
        self._players: dict[Hashable, tuple[str, ...]] = {}
        self._held_back: list[News] = []
        self._changed_at = math.inf

    @property
    def is_over(self) -> bool:
        """The cards have been gathered, and are being dealt again."""
        return self._gathering.is_over

    @property
    def stories(self) -> Sequence[Story]:
        """The likeliest first."""
        return self._following.stories

    @property
    def suspicions(self) -> Sequence[Suspicion]:
        return self._minutes.suspicions

    @property
    def _is_suspect(self) -> bool:
        story = self._minutes.story
        return story is not None and bool(story.position.fouls or story.lapses or self.log.misfits)

    def next_deal(self, log: GameLog) -> "Tracker":
        seats = len(self.log.setup.players) if self.log.setup else 0
        game, names, options, patience = self._terms.for_next_deal(seats)
        return Tracker(log, game.name, names, patience, options)

    @property
    def piles(self) -> tuple[KnownPile, ...]:
        if (story := self._minutes.story) is None or self._gathering.began is not None:
            return ()
        return self._piles.told_by(story, self._following.stories, self._table, self._minutes.fit)

    def resume(self, earlier: Iterable[Observations]) -> None:
        """Catch up with a stored log from what was seen of it, calling and asking nothing again."""
        log = self.log
        now = self._replay(earlier)
        self.log = log
        self._minutes.go_on_in(log, now)
        story, setup = self._minutes.story, log.tracked_setup
        if story and setup and len(setup.players) == len(story.draws):
            self._players[story.seating, story.first] = setup.players

    def in_hindsight(self, whole: Iterable[Observations]) -> GameLog:
        """A new log, with the likeliest story of a whole game, which owes nothing to any call."""
        self._minutes.is_silent = True
        self.finish(self._replay(whole))
        return self.log

    def _replay(self, observations: Iterable[Observations]) -> float:
        """Write into a log that is thrown away. Returns the time of the last look."""
        self.log, now = GameLog(), 0.0
        self._minutes.go_on_in(self.log, now)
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
            self._gathering.update(self._observed.views)
        self._gathering.tick(now)
        if self._gathering.holds_back(now):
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
            self._minutes.is_in_doubt = self._rivals.leaves_in_doubt(lead)
            self._minutes.mark_misfit(rival if lead > BETTER_BY else None, now)
        for start, end in self._observed.blind if self._has_begun else ():
            if end < now:
                self._minutes.mark_gap(Gap(round(start, 2), round(end, 2)), now)
        self._table = self._in_sight()
        if is_corrected or _shows_a_change(news):
            self._changed_at = now
        elif now > self._changed_at + STOPPED_FOR:
            self._look_for_the_end(now)
        self._minutes.speak(now, self._table)
        return [
            clue
            for clue, replaced in news
            if isinstance(clue, View)
            and not (clue.same or replaced)
            and clue.showing is not Showing.BACK
        ]

    def finish(self, time: float) -> None:
        """Nothing more will be seen, so no call waits any longer."""
        if self._gathering.began is not None:
            self._minutes.end(self._gathering.began, time)
        else:
            self._explain(self._held_back, time, self._heed(math.inf))
            self._held_back = []
            self._table = self._in_sight()
            self._minutes.make_calls(time, self._table, waiting=False)
            self._look_for_the_end(time)

    def _look_for_the_end(self, now: float) -> None:
        """A bare place outranks a believed count. In doubt, the table is asked."""
        self._changed_at, now, story = math.inf, round(now, 2), self._minutes.story
        if story is None or not (bare := bare_places(story, self._table)):
            return
        if doubtful := [place.seat for place in bare if not place.is_sure]:
            self._minutes.questions.ask_if_out(doubtful[0], now)
            return
        for event in (event for place in bare for event in running_out(story, place.seat, now)):
            self._following.add(Word(event, now), self._observed.views)
        self._minutes.tell(self._following.stories, self._following.views, now)

    def _in_sight(self) -> InSight:
        seen = self._observed
        views = self._corrections.applied_to_all(seen.views)
        return InSight(views, seen.hidden, seen.blind, seen.handled)

    @property
    def _has_begun(self) -> bool:
        return self._minutes.story is not None and self._minutes.story.last is not None

    def _setup_of(self, story: Story) -> Setup:
        """Who is who is settled by the first moves, so that a knock cannot change it."""
        setup, names = story.position.setup, self._terms.names
        for dealt in reversed(self._corrections.dealt):  # The log applies these itself.
            setup = Dealt(dealt.new, dealt.old).applied_to(setup)
        if len(self.places) != len(names) or not names:
            return setup
        key = story.seating, story.first
        if key not in self._players or story.position.turns_ended <= len(setup.players):
            given = named(self._family.seats(story, self._observed.places), names, self.places)
            spare = (name for name in setup.players if name not in names)
            self._players[key] = tuple(name or next(spare) for name in given)
        return replace(setup, players=self._players[key])

    def _heed(self, until: float) -> bool:
        """True if a user has said anything new."""
        following = self._following
        entries = self._corrections.unread(until) if following.stories else []
        for entry in entries:
            story = self._minutes.story or following.stories[0]
            if isinstance(entry.body, Call):
                following.keep_only([s for s in following.stories if calls.holds(s, entry.body)])
            for old, new in self._corrections.heed(entry, story, following.views):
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
            and following.stories
            and (is_news or not self._minutes.is_current(following.stories))
        )
        if is_news and not corrected:
            following.keep_only(
                calls.standing_by(following.stories, [*self.log.calls.values()], now)
            )
        if following.stories and (corrected or has_changed):
            self._minutes.tell(following.stories, following.views, now, corrected=corrected)


def _shows_a_change(news: Sequence[News]) -> bool:
    return bool(news) and any(isinstance(clue, View) and not clue.same for clue, _ in news)
