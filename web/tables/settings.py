"""What a table is told before it plays."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from juse.referee import Setup, SetupError
from juse.referee.dealing import game_named
from juse.vision.detection.sightings import Bounds
from juse.web import Json
from juse.web.names import check_options, checked_names, checked_text, stand_in

SETTINGS_FORMAT = 1
# In seconds. With less, a card on its way elsewhere would be called; with more, nothing would be.
THINKING_TIMES = (1.0, 60.0)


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
    """In order of play. A player's join link is tied to an index here. A camera needs none."""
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

    @property
    def is_silent(self) -> bool:
        return self.style is Style.PLAYERS

    def name_at(self, seat: int) -> str:
        """Whom a player's join link stands for."""
        return self.names[seat] if seat < len(self.names) else stand_in(seat)

    def pays_penalty(self, name: str) -> bool:
        return self.learner_penalty or name not in self.learners

    def goes_on_from(self, old: "TableSettings", begun: Setup | None) -> bool:
        """Whether a game can go on under these. `begun` is its setup, once it has moves."""

        def kind(settings: TableSettings) -> object:
            return settings.game, settings.options, settings.source is None

        if kind(self) != kind(old):
            return False
        if begun is None:
            return (self.names, self.places, self.first) == (old.names, old.places, old.first)
        return self.names == old.names or len(self.names) == len(old.names or begun.players)

    def checked(self) -> "TableSettings":
        """Tidied. Raises `SetupError` if no game can be played so."""
        game = game_named(self.game)
        names = checked_names(self.names, self.game)
        check_options(game, self.options)
        if self.source is None and not names:
            raise SetupError("a game entered by taps needs the players' names", "players")
        if self.first not in (None, *range(len(names))):
            raise SetupError("the first to move must be one of the named players", "first")
        if not THINKING_TIMES[0] <= self.thinking_time <= THINKING_TIMES[1]:
            low, high = THINKING_TIMES
            raise SetupError(f"the thinking time is from {low:g} to {high:g} seconds", "thinking")
        return replace(
            self,
            names=names,
            places=self.places if len(self.places) == len(names) else (),
            style=Style(self.style),
            works_out=self.works_out and self.source is not None,
            title=checked_text(self.title),
        )

    def to_json(self) -> Json:
        """For storing, and never for a page: `source` is in it."""
        sets = {"options": sorted(self.options), "learners": sorted(self.learners)}
        return {"format": SETTINGS_FORMAT, **asdict(self), **sets}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "TableSettings":
        settings = TableSettings(**{key: stored[key] for key in stored.keys() - {"format"}})
        bounds = stored.get("bounds", {})
        return replace(
            settings,
            options=frozenset(settings.options),
            names=tuple(settings.names),
            places=tuple((x, y) for x, y in settings.places),
            style=Style(settings.style),
            learners=frozenset(settings.learners),
            bounds=Bounds(**{part: tuple(map(tuple, points)) for part, points in bounds.items()}),
        )
