"""Tries the opening of a game as every other game too, to notice that the wrong one was named."""

import math
from collections.abc import Iterable
from dataclasses import replace

from juse.referee import GAMES, Misfit
from juse.vision.scene.observations import View
from juse.vision.scene.observer import Observations
from juse.vision.tracking.hypotheses import weights
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.search.following import Following

# A rival's lead from which calls wait. One foul that it would not have is too little, unless that
# is of whose turn it is and comes in the first few cards.
SUSPECT, SUSPECT_AT_FIRST, FIRST_FACES = weights.OUT_OF_TURN + 2.2, weights.OUT_OF_TURN - 0.5, 5
BETTER_BY = weights.OUT_OF_TURN + weights.FOUL + 0.3  # the lead from which the table is told
HOPELESS = 9.0  # the cost by which a game has fallen too far behind to go on trying it
BREADTH = 0.15  # of the usual number of hypotheses: the right game needs few
MOST_PILES = 14  # face up in a shedding game: four in the centre, and one for each player
FACES = 40  # new ones, within which a game shows what it is


class Rivals:
    """They keep up from the first move on: catching up at a foul would blind a live table."""

    def __init__(self, terms: GameTerms, *, is_open: bool = True) -> None:
        self._faces = 0 if is_open else FACES
        others = (game for game in GAMES.values() if game is not terms.game)
        self._rivals = [Following(replace(terms, names=()), BREADTH)] if terms.names else []
        self._rivals += [
            Following(GameTerms(game, thinking_time=terms.thinking_time), BREADTH)
            for game in others
        ]
        self._waiting: list[tuple[Observations, float]] = []
        self._own: tuple[float, Misfit | None] = math.inf, None

    @property
    def is_open(self) -> bool:
        return bool(self._rivals) and self._faces < FACES

    def leaves_in_doubt(self, lead: float) -> bool:
        return self.is_open and lead > (SUSPECT if self._faces > FIRST_FACES else SUSPECT_AT_FIRST)

    def note(self, observed: Observations, own: Following) -> None:
        """`own` has taken it in already."""
        if self.is_open and (observed.news or observed.left_out):
            self._faces += _new_faces(observed)
            self._own = own.surprise, _guess(own)
            self._waiting.append((observed, own.surprise))
            if own.hypotheses and len(own.hypotheses[0].position.setup.centre) > MOST_PILES:
                self._rivals = [r for r in self._rivals if type(r.model) is type(own.model)]
            if own.has_played:
                self._catch_up()

    def _catch_up(self) -> None:
        for observed, surprise in self._waiting:
            for rival in self._rivals:
                rival.take(observed)
            self._rivals = _hopeful(self._rivals, surprise)
        self._waiting = []

    def best(self) -> tuple[Misfit | None, float]:
        """The other game or number of seats that explains the opening best, and by how much."""
        self._catch_up()
        surprise, own = self._own
        others = (rival for rival in self._rivals if rival.has_played and _guess(rival) != own)
        best = min(others, key=lambda rival: rival.surprise, default=None)
        return (_guess(best), surprise - best.surprise) if best else (None, 0.0)


def work_out_game(observations: Iterable[Observations]) -> str | None:
    """It takes only as many as it needs. Of games that fit alike, it gives the first."""
    rivals = [Following(GameTerms(game)) for game in GAMES.values()]
    faces = 0
    for observed in observations:
        for rival in rivals:
            rival.take(observed)
        rivals, faces = _hopeful(rivals, math.inf), faces + _new_faces(observed)
        if len(rivals) == 1 or faces > 2 * FACES:
            break
    best = _guess(min(rivals, key=lambda rival: round(rival.surprise, 1)))
    return best.game if best else None


def _hopeful(rivals: list[Following], own: float) -> list[Following]:
    """One that has found no deal may only be waiting for the rest of it."""
    least = min([own, *(rival.surprise for rival in rivals if rival.has_played)])
    return [r for r in rivals if not r.hypotheses or r.surprise < least + HOPELESS]


def _guess(following: Following) -> Misfit | None:
    setup = following.hypotheses[0].position.setup if following.hypotheses else None
    return Misfit(setup.game, len(setup.players)) if setup else None


def _new_faces(observed: Observations) -> int:
    views = (clue for clue, replaced in observed.news if isinstance(clue, View) and not replaced)
    return sum(view.is_new_face for view in views)
