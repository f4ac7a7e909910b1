"""The errors that are meant for a user. The text of each is one line."""

from collections.abc import Iterable
from difflib import get_close_matches

from .message import Message, joined, tr, with_commas


class JuseError(Exception):
    """Something is wrong with what the user gave, and `str(error)` says what."""

    @property
    def lines(self) -> tuple[str, ...]:
        """One for each thing that is wrong."""
        return (str(self),)


class FileError(JuseError):
    """All that is wrong with one file. Each argument is a line, and names the file."""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.args

    def __str__(self) -> str:
        return joined(self.lines, "\n")


class UnreadableError(JuseError, ValueError):
    """Text or stored data cannot be understood."""


class SetupError(JuseError, ValueError):
    """No game can start like this. `field` names the part of the setup at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class RulesError(SetupError):
    """A rule file is misspelt, or contradicts itself. `field` is the key of the line to change."""


class ImpossibleError(JuseError):
    """An event cannot physically have happened. A foul is possible, and is never an error."""


class AmbiguousError(ImpossibleError):
    """An event can be taken in several ways, and the difference matters."""


class RecordError(JuseError):
    """One line of a written record is unreadable, impossible or ambiguous."""

    def __init__(self, line: int, cause: str, later: tuple["RecordError", ...] = ()) -> None:
        super().__init__(line, cause, later)
        self.line = line
        self.cause = cause
        self.later = later
        """The errors of the lines after it."""

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(map(str, (self, *self.later)))

    def __str__(self) -> str:
        return tr("line {number}: {cause}", number=self.line, cause=self.cause)


def without_advice(message: str) -> str:
    """Of an `ImpossibleError`, whose advice is for someone who types a record."""
    return str(message.parts.get("cause", message)) if isinstance(message, Message) else message


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made safe and short enough to go inside a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def suggest(text: str, choices: Iterable[str]) -> str:
    """The likeliest of `choices` that `text` was meant to be, or else all of them."""
    by_key = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(text[:100].casefold(), by_key, n=1)
    if close:
        return tr("did you mean {choice}?", choice=by_key[close[0]])
    return tr("use {choices}", choices=with_commas(by_key.values()))
