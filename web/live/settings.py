"""What a table is told before it plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from juse.referee import Game, GameLog, Setup, SetupError
from juse.referee.core.message import tr
from juse.referee.engine.dealing import game_named
from juse.referee.engine.names import check_options, checked_names, checked_text
from juse.vision.detection.sightings import Bounds
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.web.views.misfits import game_seen, misfit_in, names_for

# In seconds. With less, a card on its way elsewhere would be called; with more, nothing would be.
THINKING_TIMES = (1.0, 60.0)


class Lineup(NamedTuple):
    """Who begins a game, in order of play. For a camera, that is from the first to move."""

    names: tuple[str, ...] = ()
    places: tuple[tuple[float, float], ...] = ()


class Style(StrEnum):
    REFEREE = "referee"
    """A foul is called at once."""
    PLAYERS = "players"
    """Nothing is said until somebody challenges."""


@dataclass(frozen=True)
class TableSettings:
    game: str = "juse"
    options: frozenset[str] = frozenset()
    deck: str = "french"
    names: tuple[str, ...] = ()
    """In order of play. A camera needs none."""
    first: int | None = None
    """Who moves first in a match's first game. `None` is the first name."""
    places: tuple[tuple[float, float], ...] = ()
    """Where each name's draw pile lies, as shares of the picture's width and height."""
    source: str | None = field(default=None, repr=False)
    """A camera, stream or file. `None` is a game entered by taps. It may hold a password."""
    style: Style = Style.REFEREE
    thinking_time: float = 4.0
    record: bool = True
    learners: frozenset[str] = frozenset()
    """By name. They are never hurried, and are called gently."""
    learner_penalty: bool = False
    title: str = ""
    bounds: Bounds = field(default_factory=Bounds)
    """What users have said of the play area, as shares of the picture."""
    works_out: bool = False
    """`game` is a guess so far. No call is heard, and the table switches by itself."""
    rule_file: str = field(default="", repr=False)
    """The rules of a user's game, as they were when the table was set up."""

    @property
    def played(self) -> Game:
        return game_named(self.game, self.rule_file)

    @property
    def is_silent(self) -> bool:
        return self.style is Style.PLAYERS

    @property
    def hides_fouls(self) -> bool:
        """Players call, or the game is still a guess, so nothing may hint at a foul."""
        return self.is_silent or self.works_out

    def heard(self, log: GameLog) -> set[int]:
        """The ids of the calls that the table may know of, withdrawn ones too."""
        if self.works_out:
            return set()
        if not self.is_silent:
            return {*log.calls, *log.withdrawn}
        return {each.call for each in log.challenges.values() if each.call} | log.upheld

    def unhurried(self, players: Sequence[str]) -> frozenset[int]:
        return frozenset(seat for seat, name in enumerate(players) if name in self.learners)

    def terms_for(self, names: Sequence[str]) -> GameTerms:
        thinking_time = ThinkingTime(self.thinking_time, self.unhurried(names))
        return GameTerms(self.played, names, self.options, thinking_time)

    def pays_penalty(self, name: str) -> bool:
        return self.learner_penalty or name not in self.learners

    def goes_on_from(self, old: "TableSettings", begun: Setup | None) -> bool:
        """Whether a game can go on under these. `begun` is its setup, once it has moves."""

        def kind(settings: TableSettings) -> object:
            return settings.game, settings.rule_file, settings.options, settings.source is None

        if kind(self) != kind(old):
            return False
        if begun is None:
            return (self.names, self.places, self.first) == (old.names, old.places, old.first)
        return self.names == old.names or len(self.names) == len(old.names or begun.players)

    def checked(self) -> "TableSettings":
        """Tidied. Raises `SetupError` if no game can be played so."""
        game = self.played
        names = checked_names(self.names, game)
        check_options(game, self.options)
        if self.source is None and not names:
            raise SetupError(tr("a game entered by taps needs the players' names"), "players")
        if self.first not in (None, *range(len(names))):
            raise SetupError(tr("the first to move must be one of the named players"), "first")
        if not THINKING_TIMES[0] <= self.thinking_time <= THINKING_TIMES[1]:
            low, high = THINKING_TIMES
            raise SetupError(
                tr("the thinking time is from {low:g} to {high:g} seconds", low=low, high=high),
                "thinking",
            )
        return replace(
            self,
            names=names,
            places=self.places if len(self.places) == len(names) else (),
            style=Style(self.style),
            works_out=self.works_out and self.source is not None,
            title=checked_text(self.title),
        )

    def switched(self, log: GameLog) -> "TableSettings":
        """To the game and the number of seats that the table looks like."""
        misfit, players = misfit_in(log), log.record.setup.players
        game, names = game_seen(misfit, log.record.setup), names_for(misfit, self.names or players)
        first = names.index(players[0]) if players[0] in names else None
        options = self.options.intersection(game.options)
        seated = replace(self, options=options, names=names, first=first)
        return replace(seated, game=game.name, rule_file=game.rule_file).checked()
