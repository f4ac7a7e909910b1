"""Takes looks at the table, and writes one game into a log."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from juse.referee import GAMES, GameLog, Gap, Setup
from juse.referee.entries import Dealt
from juse.vision.detection.sightings import Look
from juse.vision.geometry import Point, Polygon
from juse.vision.scene.observations import InSight, Showing, View
from juse.vision.scene.sites import News, Sites
from juse.vision.tracking import calls
from juse.vision.tracking.ambiguities import Ambiguities
from juse.vision.tracking.corrections import Corrections
from juse.vision.tracking.family import Family, Terms
from juse.vision.tracking.following import Following
from juse.vision.tracking.gathering import Gathering
from juse.vision.tracking.minutes import Minutes
from juse.vision.tracking.patience import Patience
from juse.vision.tracking.piles import Piles, PileView
from juse.vision.tracking.seats import named
from juse.vision.tracking.shedding.family import SheddingGames
from juse.vision.tracking.story import Story
from juse.vision.tracking.totit.family import Totit


class Tracker:
    """`names` are in order of play from the first to move, and may be fewer than the players.

    With `places`, the pixel at which each of them sits, anyone may be the first.
    """

    def __init__(
        self,
        log: GameLog,
        game: str,
        names: Sequence[str] = (),
        patience: Patience | None = None,
        options: Iterable[str] = (),
        places: Sequence[Point] = (),
        breadth: int = 1,
    ) -> None:
        self.log, self.places = log, places
        self._terms = terms = Terms(GAMES[game], names, frozenset(options), patience or Patience())
        deck = terms.game.deck(terms.options)
        self._family: Family = Totit(terms) if terms.game.hand_size else SheddingGames(terms)
        self._sites = Sites()
        self._gathering = Gathering()
        self._ambiguities = Ambiguities(twins=len(set(deck)) < len(deck))
        self._following = Following(self._family, breadth)
        self._minutes = Minutes(log, self._family, self._ambiguities, self._setup_of)
        self._corrections = Corrections(log)
        self._piles = Piles(self._sites.corners)
        self._table = self._in_sight()
        self._players: dict[Hashable, tuple[str, ...]] = {}
        self._held_back: list[News] = []

    @property
    def is_over(self) -> bool:
        """The cards have been gathered, and are being dealt again."""
        return self._gathering.is_over

    def next_deal(self, log: GameLog) -> "Tracker":
        seats = len(self.log.setup.players) if self.log.setup else 0
        game, names, options, patience = self._terms.for_next_deal(seats)
        return Tracker(log, game.name, names, patience, options)

    @property
    def piles(self) -> tuple[PileView, ...]:
        if (story := self._minutes.story) is None or self._gathering.began is not None:
            return ()
        return self._piles.told_by(story, self._following.stories, self._table, self._minutes.fit)

    def resume(self, looks: Iterable[Look]) -> None:
        """Catch up with a stored log from its stored looks, calling and asking nothing again."""
        log = self.log
        now = self._replay(looks)
        self.log = log
        self._minutes.go_on_in(log, now)
        story, setup = self._minutes.story, log.tracked_setup
        if story and setup and len(setup.players) == len(story.draws):
            self._players[story.seating, story.first] = setup.players

    def in_hindsight(self, looks: Iterable[Look]) -> GameLog:
        """A new log, with the likeliest story of a whole game, which owes nothing to any call."""
        self._minutes.is_silent = True
        self.finish(self._replay(looks))
        return self.log

    def _replay(self, looks: Iterable[Look]) -> float:
        """Write into a log that is thrown away. Returns the time of the last look."""
        self.log, now = GameLog(), 0.0
        self._minutes.go_on_in(self.log, now)
        for look in looks:
            self._see(look, heeding=(now := look.time))
        return now

    def see(self, look: Look) -> list[tuple[float, Polygon]]:
        """Take in one look. Returns when and where each newly seen face was let go."""
        return self._see(look, heeding=math.inf)

    def _see(self, look: Look, heeding: float) -> list[tuple[float, Polygon]]:
        """Users' entries are heeded up to the time `heeding`."""
        news, now = self._sites.update(look), look.time
        if _shows_a_change(news) and self._has_begun:
            self._gathering.update(self._sites.views)
        self._gathering.tick(now)
        if self._gathering.began is not None:
            self._held_back += news
            if self.is_over:
                self.finish(now)
            return []
        self._explain([*self._held_back, *news], now, self._heed(heeding))
        self._held_back = []
        for start, end in self._sites.blind if self._has_begun else ():
            if end < now:
                self._minutes.mark_gap(Gap(round(start, 2), round(end, 2)), now)
        self._table = self._in_sight()
        self._minutes.speak(now, self._table)
        return [
            (clue.time, self._sites.corners(clue.site))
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
            self._explain([], time, self._heed(math.inf))
            self._table = self._in_sight()
            self._minutes.make_calls(time, self._table, waiting=False)

    def _in_sight(self) -> InSight:
        sites = self._sites
        return InSight(self._corrections.applied_to_all(sites.views), sites.hidden, sites.blind)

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
            places = [(x / self._sites.width, y / self._sites.width) for x, y in self.places]
            given = named(self._family.seats(story, self._sites.scene().places), names, places)
            spare = (name for name in setup.players if name not in names)
            self._players[key] = tuple(name or next(spare) for name in given)
        return replace(setup, players=self._players[key])

    def _heed(self, until: float) -> bool:
        """True if a user has said anything new."""
        following = self._following
        entries = self._corrections.unread(until) if following.stories else []
        for entry in entries:
            story = self._minutes.story or following.stories[0]
            for old, new in self._corrections.heed(entry, story, following.views):
                if old is None:
                    following.add(new, self._sites.views)
                else:
                    following.revise(old, new)
                if isinstance(old, View) and isinstance(new, View):
                    self._ambiguities.add(new, old)
        return bool(entries)

    def _explain(self, news: list[News], now: float, corrected: bool) -> None:
        if not (news or corrected):
            return
        following, corrections = self._following, self._corrections
        for clue, replaced in news:
            if isinstance(clue, View):
                self._ambiguities.add(clue, replaced)
            if replaced is None:
                heeded = corrections.applied_to(clue) if isinstance(clue, View) else clue
                following.add(heeded, self._sites.views)
            elif isinstance(clue, View):
                following.revise(replaced, clue)
        is_news = _shows_a_change(news)
        has_changed = (
            news
            and following.stories
            and (is_news or not self._minutes.is_current(following.stories))
        )
        if is_news and not corrected:
            following.keep_only(
                calls.standing_by(following.stories, [*self.log.calls.values()], now)
            )
        if corrected or has_changed:
            self._minutes.tell(following.stories, following.views, now, corrected=corrected)


def _shows_a_change(news: list[News]) -> bool:
    return bool(news) and any(isinstance(clue, View) and not clue.same for clue, _ in news)
