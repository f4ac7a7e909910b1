"""Notices the cards being gathered up, which ends a game."""

from collections.abc import Mapping

from juse.referee import Card
from juse.vision.scene.observations import Showing, Site, View

LEFT = 2  # face-down piles that may still lie: the deck, and another
ONE_SWEEP = 5.0  # seconds between one pile going and the next
DEALT_AGAIN = 2.0  # seconds that a table must stay unlike the old one, to be a new deal


class Gathering:
    """A covered lens clears the table too, so the game is over only once other cards appear."""

    def __init__(self) -> None:
        self.began: float | None = None
        """When the first pile went, while the table is clear or being dealt again."""
        self.is_over = False
        self._gone: dict[Site, tuple[float, float, Card | None]] = {}
        self._shown: dict[Site, View] = {}
        self._tops: set[Card | None] = set()
        self._refilled: float | None = None

    def update(self, views: Mapping[Site, View]) -> None:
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

    def tick(self, now: float) -> None:
        self.is_over = self._refilled is not None and now - self._refilled > DEALT_AGAIN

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
