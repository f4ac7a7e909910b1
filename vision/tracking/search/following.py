"""Gets a search going from the first clues, and begins it again while the seats are in doubt."""

import math
from collections.abc import Mapping
from dataclasses import replace

from juse.vision.scene.observations import Showing, Site, View
from juse.vision.scene.observer import Observations
from juse.vision.tracking.hypotheses import costs
from juse.vision.tracking.hypotheses.clues import Clue, Word
from juse.vision.tracking.hypotheses.game_model import GameModel, GameTerms
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.search.beam import BeamSearch
from juse.vision.tracking.shedding.model import SheddingModel
from juse.vision.tracking.totit.model import TotitModel

FIRST_LOOK = 0.6  # seconds from the first card seen, within which a card was there all along
SEATING_CHANGES = 30  # about two rounds of play, by the end of which everyone has moved
BEFORE_THE_GAME = 9.0  # the cost of a face that was shown and covered again before the game began
NO_FRESH_DEAL = 4.0  # and of a camera that began in mid-game, or a centre that was dealt wrongly
MOST_EARLY_CLUES = 600  # however few of them are changes
MOST_KEPT_CLUES = 1500  # some ten minutes, in which a pile can still be left out from the start


class Following:
    def __init__(self, terms: GameTerms, breadth: float = 1) -> None:
        self.model: GameModel = (
            TotitModel(terms) if terms.game.rules.has_captures else SheddingModel(terms)
        )
        self._breadth = breadth
        self._search: BeamSearch | None = None
        self._opening: dict[Site, View] = {}
        self._early: list[Clue] | None = []
        """The clues since the opening, until it is too late to begin again."""
        self._is_seated = False
        self._faces = 0
        """Seen so far, those of the opening included."""
        self._began: float | None = None

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The likeliest first. There are none until a game is on the table."""
        return self._search.hypotheses if self._search else []

    @property
    def views(self) -> list[View]:
        return self._search.views if self._search else []

    @property
    def has_played(self) -> bool:
        return any(hypothesis.has_moved for hypothesis in self.hypotheses[:1])

    @property
    def surprise(self) -> float:
        """The cost of all that was seen, the opening too, so that games can be compared by it."""
        if not self.hypotheses:
            return math.inf
        hypothesis = self.hypotheses[0]
        played = sum(isinstance(clue, View) and clue.is_new_face for clue in self._early or ())
        dealt = sum(view.showing is Showing.FACE for view in self._opening.values())
        opening = costs.UNREAD * dealt + BEFORE_THE_GAME * max(0, self._faces - played - dealt)
        setup, game = hypothesis.position.setup, hypothesis.position.game
        is_fresh = not setup.start and len(setup.centre) == game.dealt_to_centre(len(setup.players))
        return hypothesis.cost + opening + NO_FRESH_DEAL * (not is_fresh)

    def take(self, observed: Observations) -> None:
        """All that one look has shown, where no user has a say."""
        self.forget(observed.left_out)
        for clue, replaced in observed.news:
            if replaced is None:
                self.add(clue, observed.views)
            else:
                self.revise(replaced, clue)

    def add(self, clue: Clue, table: Mapping[Site, View]) -> None:
        """`table` is what each site now shows."""
        self._faces += isinstance(clue, View) and clue.is_new_face and self._early is not None
        if self._is_seated or self._early is None:
            assert self._search
            self._search.add(clue)
            if self._early is not None:
                self._early = [*self._early, clue] if len(self._early) < MOST_KEPT_CLUES else None
        elif isinstance(clue, View) and not clue.same and self._is_dealt(clue):
            self._opening = {site: v for site, v in table.items() if not _may_follow(v, clue)}
            self._early = []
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

    def keep_only(self, hypotheses: list[Hypothesis]) -> None:
        if self._search and hypotheses:
            self._search.keep_only(hypotheses)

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
        before = self.hypotheses
        early.append(clue)
        if self._search:
            self._search.add(clue)
        if isinstance(clue, View) and self.model.reseat(clue, before, self.hypotheses):
            self._open()
        changes = sum(isinstance(each, View) and each.is_new_face for each in early)
        if changes >= SEATING_CHANGES or len(early) >= MOST_EARLY_CLUES:
            self._is_seated = self._search is not None
            self._early = early if self._search else early[len(early) // 2 :]

    def _is_dealt(self, view: View) -> bool:
        self._began = view.time if self._began is None else self._began
        if view.glimpses:
            return False
        hypothesis = next(iter(self.hypotheses), None)
        return view.time < self._began + FIRST_LOOK or self.model.is_dealt(
            view, self._opening, hypothesis
        )

    def _was_there(self, view: View) -> bool:
        is_new = view.site not in self._opening and not (view.same or view.glimpses)
        seen = (clue.site for clue in self._early or () if not isinstance(clue, Word))
        is_new = is_new and view.site not in seen
        return is_new and any(
            self.model.was_there(view, self._opening, s) for s in self.hypotheses[:1]
        )

    def _open(self) -> None:
        early = self._early or []
        hypotheses = self.model.openings(self._opening, early)
        self._search = BeamSearch(hypotheses, self.model, self._breadth) if hypotheses else None
        places = {site: view.scene.places[site] for site, view in self._opening.items()}
        for number, clue in enumerate(early if self._search else ()):
            assert self._search
            if not isinstance(clue, Word) and not places.keys() <= clue.scene.places.keys():
                scene = replace(clue.scene, places={**places, **clue.scene.places})
                early[number] = clue = replace(clue, scene=scene)
            self._search.add(clue)


def _may_follow(view: View, other: View) -> bool:
    """The first move can come into sight together with the last of the deal."""
    return view is not other and view.is_new_face and bool(view.arms) and view.time >= other.time
