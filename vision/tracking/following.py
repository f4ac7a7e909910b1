"""Gets a search going from the first clues, and begins it again while the seats are in doubt."""

from collections.abc import Mapping
from dataclasses import replace

from juse.vision.scene.observations import Site, View
from juse.vision.tracking.clues import Clue, Word
from juse.vision.tracking.family import Family
from juse.vision.tracking.search import Search
from juse.vision.tracking.story import Story

FIRST_LOOK = 0.6  # seconds from the first card seen, within which a card was there all along
SEATING_CHANGES = 30  # about two rounds of play, by the end of which everyone has moved
MOST_EARLY_CLUES = 600  # however few of them are changes
MOST_KEPT_CLUES = 1500  # some ten minutes, in which a pile can still be left out from the start


class Following:
    def __init__(self, family: Family, breadth: int) -> None:
        self._family, self._breadth = family, breadth
        self._search: Search | None = None
        self._opening: dict[Site, View] = {}
        self._early: list[Clue] | None = []
        """The clues since the opening, until it is too late to begin again."""
        self._is_seated = False
        self._began: float | None = None

    @property
    def stories(self) -> list[Story]:
        """The likeliest first. There are none until a game is on the table."""
        return self._search.stories if self._search else []

    @property
    def views(self) -> list[View]:
        return self._search.views if self._search else []

    def add(self, clue: Clue, table: Mapping[Site, View]) -> None:
        """`table` is what each site now shows."""
        if self._is_seated or self._early is None:
            assert self._search
            self._search.add(clue)
            if self._early is not None:
                self._early = [*self._early, clue] if len(self._early) < MOST_KEPT_CLUES else None
        elif isinstance(clue, View) and not clue.same and self._is_dealt(clue):
            self._opening, self._early = dict(table), []
            self._open()
        elif isinstance(clue, View) and self._was_there(clue):
            self._opening[clue.site] = clue
            self._open()
        else:
            self._add_early(clue, self._early)

    def forget(self, sites: frozenset[Site]) -> bool:
        """Begin again as if nothing had lain there. False if nothing did, or if it is too late."""
        if self._early is None or not sites:
            return False
        early = [clue for clue in self._early if isinstance(clue, Word) or clue.site not in sites]
        if len(early) == len(self._early) and not sites & self._opening.keys():
            return False
        self._early = early
        self._opening = {site: view for site, view in self._opening.items() if site not in sites}
        self._open()
        self._is_seated &= self._search is not None
        return True

    def keep_only(self, stories: list[Story]) -> None:
        if self._search and stories:
            self._search.keep_only(stories)

    def revise(self, old: Clue, new: Clue) -> None:
        if self._early is not None:
            self._early = [new if clue is old else clue for clue in self._early]
            if isinstance(old, View) and self._opening.get(old.site) is old:
                assert isinstance(new, View)
                self._opening[old.site] = new
                if old.odds is not new.odds and not self._is_seated:
                    self._open()
        if self._search:
            self._search.revise(old, new)

    def _add_early(self, clue: Clue, early: list[Clue]) -> None:
        before = self.stories
        early.append(clue)
        if self._search:
            self._search.add(clue)
        if isinstance(clue, View) and self._family.reseat(clue, before, self.stories):
            self._open()
        changes = sum(isinstance(each, View) and each.is_new_face for each in early)
        if changes >= SEATING_CHANGES or len(early) >= MOST_EARLY_CLUES:
            self._is_seated = self._search is not None
            self._early = early if self._search else early[len(early) // 2 :]

    def _is_dealt(self, view: View) -> bool:
        self._began = view.time if self._began is None else self._began
        if view.glimpses:
            return False
        story = next(iter(self.stories), None)
        return view.time < self._began + FIRST_LOOK or self._family.is_dealt(
            view, self._opening, story
        )

    def _was_there(self, view: View) -> bool:
        is_new = view.site not in self._opening and not (view.same or view.glimpses)
        seen = (clue.site for clue in self._early or () if not isinstance(clue, Word))
        is_new = is_new and view.site not in seen
        return is_new and any(
            self._family.was_there(view, self._opening, s) for s in self.stories[:1]
        )

    def _open(self) -> None:
        early = self._early or []
        stories = self._family.openings(self._opening, early)
        self._search = Search(stories, self._family, self._breadth) if stories else None
        places = {site: view.scene.places[site] for site, view in self._opening.items()}
        for number, clue in enumerate(early if self._search else ()):
            assert self._search
            if not isinstance(clue, Word) and not places.keys() <= clue.scene.places.keys():
                scene = replace(clue.scene, places={**places, **clue.scene.places})
                early[number] = clue = replace(clue, scene=scene)
            self._search.add(clue)
