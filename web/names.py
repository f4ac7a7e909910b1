"""Players' names, as typed into a page."""

import unicodedata

from juse.referee import Setup, SetupError, start

# Room for a full name, and still short enough to head a seat on a phone.
MAX_NAME_CHARACTERS = 40
# Control characters, halves of surrogate pairs, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def checked_names(typed: object, game: str) -> tuple[str, ...]:
    """Tidy a list of names, leaving out blank ones. Raises `SetupError` if they cannot play."""
    if not isinstance(typed, list) or not all(isinstance(name, str) for name in typed):
        raise SetupError("the names must be a list of texts", "players")
    names = tuple(unicodedata.normalize("NFC", name.strip()) for name in typed if name.strip())
    if any(len(name) > MAX_NAME_CHARACTERS for name in names):
        raise SetupError(f"a name can have at most {MAX_NAME_CHARACTERS} characters", "players")
    if _UNPRINTABLE.intersection(map(unicodedata.category, "".join(names))):
        raise SetupError("a name must be printable text on one line", "players")
    if names:  # The referee checks how many there are, and that they differ by more than case.
        start(Setup(game, tuple(name.casefold() for name in names)))
    return names
