"""Takes looks at the table, and writes one game into a log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from juse.referee import GAMES, Card, GameLog, Gap
from juse.vision.geometry import Polygon
from juse.vision.sightings import Look
from juse.vision.tracking import calls, doubts
from juse.vision.tracking.ambiguities import Ambiguities
from juse.vision.tracking.clues import Clue, Showing, View
from juse.vision.tracking.corrections import Corrections
from juse.vision.tracking.family import Family, Terms
from juse.vision.tracking.following import Following
from juse.vision.tracking.gathering import Gathering
from juse.vision.tracking.minutes import Minutes
from juse.vision.tracking.shedding.family import SheddingGames
from juse.vision.tracking.sites import Sites
from juse.vision.tracking.totit.family import Totit

THINKING_TIME = 4.0  # seconds that a card may lie on its owner's pile before it is a discard


@dataclass(frozen=True, slots=True)
class PileView:
    """Where a pile lies in the picture."""

    corners: Polygon
    role: Literal["draw", "discard", "centre", "unknown"]
    seat: int | None = None
    top: Card | None = None
    doubtful: bool = False
    """It is face up, and its top card or its owner is not known for sure."""


class Tracker:
    """`names` are in order of play from the first to move, and may be fewer than the players."""

    def __init__(
        self,
        log: GameLog,
        game: str,
        names: Sequence[str] = (),
        thinking_time: float = THINKING_TIME,
        options: Iterable[str] = (),
    ) -> None:
        self.log = log
        self._terms = terms = Terms(GAMES[game], names, frozenset(options), thinking_time)
        family: Family = Totit(terms) if terms.game.hand_size else SheddingGames(terms)
        self._sites, self._gathering = Sites(), Gathering()
        self._ambiguities = Ambiguities(
            twins=len(set(deck := terms.game.deck(terms.options))) < len(deck)
        )
        self._following, self._minutes = Following(family), Minutes(log, family, self._ambiguities)
        self._corrections = Corrections(log)
        self._held_back: list[tuple[Clue, View | None]] = []

    @property
    def is_over(self) -> bool:
        """The cards have been gathered, and are being dealt again."""
        return self._gathering.is_over

    @property
    def next_terms(self) -> Terms:
        return self._terms.for_next_deal(len(self.log.setup.players) if self.log.setup else 0)

    def next_deal(self, log: GameLog) -> "Tracker":
        game, names, options, thinking_time = self.next_terms
        return Tracker(log, game.name, names, thinking_time, options)

    @property
    def piles(self) -> tuple[PileView, ...]:
        if (story := self._minutes.story) is None or self._gathering.began is not None:
            return ()
        corners, views = self._sites.corners, self._sites.views
        wrong = calls.misfits(story, views, self._sites.hidden)
        shares = doubts.weighed(self._following.stories)
        piles = [PileView(corners(site), "draw", n) for n, site in enumerate(story.draws) if site]
        for site, view in views.items():
            if story.pile_at(site):
                seat = story.discards.index(site) if site in story.discards else None
                top = story.pile_at(site)[-1]
                is_doubtful = site in wrong or not doubts.sure_top(story, site, shares)
                role: Literal["discard", "centre"] = "centre" if seat is None else "discard"
                piles.append(PileView(corners(site), role, seat, top, is_doubtful))
            elif (
                view.showing is Showing.FACE
                and site not in story.aside
                and site not in story.lifted
            ):
                piles.append(PileView(corners(site), "unknown", doubtful=True))
        return tuple(piles)

    def see(self, look: Look) -> list[tuple[float, Polygon]]:
        """Take in one look. Returns when and where each newly seen face was let go."""
        news, now = self._sites.update(look), look.time
        if any(isinstance(clue, View) and not clue.same for clue, _ in news) and self._has_begun:
            self._gathering.update(self._sites.views)
        self._gathering.tick(now)
        if self._gathering.began is not None:
            self._held_back += news
            if self.is_over:
                self.finish(now)
            return []
        self._explain([*self._held_back, *news], now)
        self._held_back = []
        for start, end in self._sites.blind if self._has_begun else ():
            if end < now:
                self._minutes.mark_gap(Gap(round(start, 2), round(end, 2)), now)
        self._minutes.speak(now, self._sites)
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
            self._explain([], time)
            self._minutes.make_calls(time, self._sites, waiting=False)

    @property
    def _has_begun(self) -> bool:
        return self._minutes.story is not None and self._minutes.story.last is not None

    def _explain(self, news: list[tuple[Clue, View | None]], now: float) -> None:
        following, corrections, story = self._following, self._corrections, self._minutes.story
        corrected = story is not None and corrections.has_news()
        if story and corrected:
            for old, new in corrections.heed(story, following.views):
                following.revise(old, new)
                self._ambiguities.add(new, old)
        for clue, replaced in news:
            if isinstance(clue, View):
                self._ambiguities.add(clue, replaced)
            if replaced is None:
                following.add(corrections.applied_to(clue), self._sites.views)
            elif isinstance(clue, View):
                following.revise(replaced, clue)
        is_news = any(isinstance(clue, View) and not clue.same for clue, _ in news)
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
