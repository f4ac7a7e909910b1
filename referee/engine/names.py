"""Players' names, as they are typed, and the stand-ins for those who give none."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..core.errors import SetupError
from ..core.game import Game
from ..core.message import tr
from .dealing import start

# Room for a full name, and still short enough to head a seat on a phone.
MAX_NAME_CHARACTERS = 40
# Control characters, halves of surrogate pairs, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def stand_in(seat: int) -> str:
    return f"P{seat + 1}"


def stand_ins(players: int) -> tuple[str, ...]:
    return tuple(map(stand_in, range(players)))


def is_stand_in(name: str) -> bool:
    """Whether it is P1, P2... which only fill the seats that nobody has named."""
    return re.fullmatch(r"P\d\d?", name) is not None


def composed(name: str) -> str:
    """An accent may be typed as part of its letter or after it, and the name is the same."""
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    """The form in which the players of a stored game must differ."""
    return composed(composed(name).casefold())


def checked_text(typed: str) -> str:
    """Tidy the name of a player or a table. Raises `SetupError`."""
    name = composed(typed.strip())
    if len(name) > MAX_NAME_CHARACTERS:
        raise SetupError(
            tr("a name can have at most {limit} characters", limit=MAX_NAME_CHARACTERS), "players"
        )
    if _UNPRINTABLE.intersection(map(unicodedata.category, name)):
        raise SetupError(tr("a name must be printable text on one line"), "players")
    return name


def checked_names(typed: Iterable[str], game: Game) -> tuple[str, ...]:
    """Tidy a list of names, leaving out blank ones. Raises `SetupError` if they cannot play."""
    names = tuple(filter(None, map(checked_text, typed)))
    if names:  # The referee checks how many there are, and that they differ by more than case.
        start(game.setup(map(caseless, names)))
    return names


def renames(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Who has a new name. Names that only change seats stay with their people."""
    leaving, coming = (n for n in old if n not in new), (n for n in new if n not in old)
    return dict(zip(leaving, coming, strict=False))


def check_options(game: Game, options: Iterable[str]) -> None:
    """Before anybody is named. Raises `SetupError` for a house rule that the game lacks."""
    start(game.setup(stand_ins(game.players[0]), options=options))
