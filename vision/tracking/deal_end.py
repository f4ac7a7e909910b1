"""Notices the cards being gathered up, or a cut to another deal, which ends a game."""

from collections import deque
from collections.abc import Mapping

from juse.referee import Card
from juse.vision.scene.observations import Showing, Site, View

LEFT = 2  # face-down piles that may still lie: the deck, and another
ONE_SWEEP = 5.0  # seconds between one pile going and the next
AT_ONCE = 1.0  # seconds, in which no hands could change every pile
FEWEST_FACES = 3  # that must change at once, for a cut
MANY_CARDS = 10  # new ones that are enough, however few faces there were
ALL_BUT = 0.8  # share of the faces that must: the new deal may have one in the same place
DEALT_AGAIN = 2.0  # seconds that a table must stay unlike the old one, to be a new deal


class DealEnd:
    """A covered lens clears the table too, so the game is over only once other cards appear."""

    def __init__(self) -> None:
        self.began: float | None = None
        """When the first pile went, while the table is clear or being dealt again."""
        self.is_over = False
        self._gone: dict[Site, tuple[float, float, Card | None]] = {}
        self._shown: dict[Site, View] = {}
        self._tables: deque[tuple[float, dict[Site, View]]] = deque()
        """The faces that showed after each of the last few changes."""
        self._may_be_cut_until = -1.0
        self._tops: set[Card | None] = set()
        self._refilled: float | None = None

    def update(self, views: Mapping[Site, View]) -> None:
        if self.began is None and (cut := self._cut(views)) is not None:
            self.began, self._refilled = cut, cut - DEALT_AGAIN
            return
        for site, view in views.items():
            if view.showing is Showing.FACE or (
                view.showing is Showing.BACK and not self._was_face(site)
            ):
                self._gone.pop(site, None)
                self._shown[site] = view
            elif old := self._shown.pop(site, None):
                self._gone[site] = view.time, view.hidden_from, old.card
        faces = {view.card for view in self._shown.values() if view.sure_card}
        if self.began is None:
            swept = self._last_sweep()
            tops = {card for _, _, card in swept if card}
            if not faces and tops and len(self._shown) <= min(LEFT, len(swept) / 2):
                self.began, self._tops = min(since for _, since, card in swept if card), set(tops)
        elif 2 * len(faces & self._tops) >= len(self._tops) and len(self._shown) > LEFT:
            self.began = self._refilled = None
        elif len(self._shown) > LEFT and self._refilled is None:
            self._refilled = max(view.time for view in self._shown.values())

    def holds_back(self, now: float) -> bool:
        """Whether what is now seen may be no part of the game."""
        return self.began is not None or now < self._may_be_cut_until

    def tick(self, now: float) -> None:
        self.is_over = self._refilled is not None and now - self._refilled > DEALT_AGAIN

    def _cut(self, views: Mapping[Site, View]) -> float | None:
        """When the whole table changed at once, as it does where a recording was paused."""
        now = max((view.time for view in views.values()), default=0.0)
        self._tables.append((now, {s: v for s, v in views.items() if v.sure_card}))
        while len(self._tables) > 1 and self._tables[1][0] < now - AT_ONCE:
            self._tables.popleft()
        old = self._tables[0][1]
        sudden = {s: v for s, v in views.items() if v.time > now - AT_ONCE and v.arm is None}
        changed = [
            view for site, view in sudden.items() if site in old and view.card != old[site].card
        ]
        gone = sum(view.showing is not Showing.FACE for view in changed)
        new = [view for view in sudden.values() if view.sure_card or view.showing is Showing.BACK]
        if sum(view.time == now for view in sudden.values()) >= LEFT:
            self._may_be_cut_until = now + AT_ONCE
        is_cleared = len(changed) >= max(FEWEST_FACES, ALL_BUT * len(old)) and gone >= LEFT
        is_covered = len(new) >= MANY_CARDS and 2 * len(changed) >= len(old) > 0
        return min(v.hidden_from for v in changed) if new and (is_cleared or is_covered) else None

    def _was_face(self, site: Site) -> bool:
        return site in self._shown and self._shown[site].showing is Showing.FACE

    def _last_sweep(self) -> list[tuple[float, float, Card | None]]:
        """The piles that have gone one straight after another, the latest first."""
        swept: list[tuple[float, float, Card | None]] = []
        for gone in sorted(self._gone.values(), key=lambda gone: -gone[0]):
            if swept and swept[-1][0] - gone[0] > ONE_SWEEP:
                break
            swept.append(gone)
        return swept
