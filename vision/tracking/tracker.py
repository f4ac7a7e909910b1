"""Takes looks at the table, and writes the game into a log."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from juse.referee import GAMES, Author, Call, Foul, GameLog, JuseError, Place, Withdrawal
from juse.vision.geometry import Polygon
from juse.vision.sightings import Look
from juse.vision.tracking import calls
from juse.vision.tracking.clues import Clue, Showing, Site, View
from juse.vision.tracking.opening import openings, seats_in
from juse.vision.tracking.search import Search
from juse.vision.tracking.sites import Sites
from juse.vision.tracking.story import Story

THINKING_TIME = 4.0  # seconds that a card may lie on its owner's pile before it is a discard
FOLLOWED_GAMES = tuple(name for name, game in GAMES.items() if game.hand_size is None)
OWN_PLACE = 2.6  # card widths from every seat's piles, beyond which a back is another player's
SEATING_CLUES = 60  # about a round of play, by the end of which every draw pile has been in sight


@dataclass(frozen=True, slots=True)
class PileView:
    """Where a pile lies in the picture."""

    corners: Polygon
    role: Literal["draw", "discard", "centre"]
    seat: int | None = None


class Tracker:
    """`names` are in order of play from the first to move, and may be fewer than the players."""

    def __init__(
        self,
        log: GameLog,
        game: str,
        names: Sequence[str] = (),
        thinking_time: float = THINKING_TIME,
    ) -> None:
        if game not in FOLLOWED_GAMES:
            raise JuseError(f"The camera cannot follow {game}, only {', '.join(FOLLOWED_GAMES)}.")
        self._log, self._game, self._names = log, GAMES[game], names
        self._thinking_time = math.inf if self._game.moves_on_from_own_pile else thinking_time
        self._sites = Sites()
        self._search: Search | None = None
        self._story: Story | None = None
        self._opening: dict[Site, View] = {}
        self._early_clues: list[Clue] = []
        self._pending: list[Foul] = []

    @property
    def piles(self) -> tuple[PileView, ...]:
        if (story := self._story) is None:
            return ()
        corners = self._sites.corners
        return (
            *(PileView(corners(site), "draw", seat) for seat, site in enumerate(story.draws)),
            *(
                PileView(corners(site), "discard", seat)
                for seat, site in enumerate(story.discards)
                if site and story.pile_at(site)
            ),
            *(PileView(corners(site), "centre") for site in story.centre if site),
        )

    def see(self, look: Look) -> list[tuple[float, Polygon]]:
        """Take in one look. Returns when and where each newly seen face was let go."""
        clues = self._sites.update(look)
        for clue, replaced in clues:
            self._explain(clue, replaced)
        if clues:
            self._tell(look.time)
        self._call(look.time, waiting=True)
        return [
            (clue.time, self._sites.corners(clue.site))
            for clue, replaced in clues
            if isinstance(clue, View) and clue.is_new_face and not replaced
        ]

    def finish(self, time: float) -> None:
        """Nothing more will be seen, so no call waits any longer."""
        self._call(time, waiting=False)

    def _explain(self, clue: Clue, replaced: View | None) -> None:
        if self._search is None or (isinstance(clue, View) and self._is_dealing(clue, replaced)):
            self._opening, self._early_clues = self._sites.views, []
            self._open()
        elif replaced and isinstance(clue, View):
            self._search.revise(replaced, clue)
            self._early_clues = [clue if old is replaced else old for old in self._early_clues]
        elif isinstance(clue, View) and self._is_new_seat(clue):
            self._opening[clue.site] = clue
            self._open()
        else:
            self._search.add(clue)
            if len(self._early_clues) < SEATING_CLUES:
                self._early_clues.append(clue)

    def _is_dealing(self, view: View, replaced: View | None) -> bool:
        """Whether nobody has moved yet, and the layout is not what it was taken to be."""
        assert self._search
        if any(isinstance(told.event, Place) for told in self._search.stories[0].told()):
            return False
        before = self._opening.get(view.site)
        if before is view or view.same:
            return False
        had_back = before is not None and before.showing is Showing.BACK
        return (view.showing is Showing.BACK) != had_back or (before is replaced is not None)

    def _is_new_seat(self, view: View) -> bool:
        """Whether this is a draw pile that an arm has hidden from the start."""
        assert self._search
        places, story = view.scene.places, self._search.stories[0]
        taken = [site for site in (*story.draws, *story.discards, *story.centre) if site]
        return (
            view.showing is Showing.BACK
            and len(self._early_clues) < SEATING_CLUES
            and len(story.draws) < (len(self._names) or self._game.players[-1])
            and not view.scene.bare & set(story.draws)
            and all(math.dist(places[view.site], places[site]) > OWN_PLACE for site in taken)
        )

    def _open(self) -> None:
        places = self._sites.scene().places
        named_all = len(self._names) in self._game.players
        most = len(self._names) if named_all else self._game.players[-1]
        seats = seats_in(self._opening, places, most)
        stories = list(openings(self._game, self._names, seats, self._opening, places))
        self._search = Search(stories, self._thinking_time) if stories else None
        if self._search:
            for clue in self._early_clues:
                scene = replace(clue.scene, places={**places, **clue.scene.places})
                self._search.add(replace(clue, scene=scene))

    def _tell(self, time: float) -> None:
        if self._search is None:
            return
        story = calls.story_to_tell(self._search.stories, list(self._log.calls.values()))
        told, self._story = self._story, story
        if told and told.last is story.last and told.position.setup == story.position.setup:
            return
        self._log.revise(story.position.setup, story.events(), time)
        fouls = self._log.verdict.fouls
        for entry, call in self._log.calls.items():
            if not any(calls.is_about(call, foul) for foul in fouls):
                self._log.append(Withdrawal(), time, Author.TRACKER, supersedes=[entry])
        self._pending = calls.uncalled(fouls, list(self._log.calls.values()))

    def _call(self, time: float, *, waiting: bool) -> None:
        for foul in self._pending:
            assert self._story
            hidden = self._sites.hidden
            if not waiting or calls.is_ripe(foul, self._story, hidden, time, self._thinking_time):
                self._log.append(Call.of(foul), time, Author.TRACKER)
                self._pending = [other for other in self._pending if other is not foul]
