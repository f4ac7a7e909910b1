"""Which language a viewer reads, and turning all that they are sent into it."""

from typing import Any

from werkzeug.wrappers import Request

from juse.referee import Card
from juse.referee.core.message import Message
from juse.web.languages.language import ENGLISH, language_codes, language_named
from juse.web.shapes.common import NamedCardJson

COOKIE = "language"
FOR_PROGRAMS = "/api/"


class WithCards(list[str | NamedCardJson]):
    """A message, cut into words and cards so that a page can draw the cards."""

    def __init__(self, message: Message, code: str = ENGLISH) -> None:
        self.message = message
        for piece in filter(None, language_named(code).pieces(message)):
            if isinstance(piece, Card):
                self.append({"card": str(piece)})
            elif self and isinstance(last := self[-1], str):
                self[-1] = last + piece
            else:
                self.append(piece)


def language_of(request: Request) -> str:
    """The code of the one that they have picked, or else of their browser's."""
    if request.path.startswith(FOR_PROGRAMS):
        return ENGLISH
    codes, picked = language_codes(), request.cookies.get(COOKIE)
    wanted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    return next((code for code in (picked, *wanted) if code in codes), None) or ENGLISH


def translated(content: Any, code: str) -> Any:
    """JSON, with every message in it."""
    if code == ENGLISH:
        return content
    match content:
        case Message():
            return language_named(code).say(content)
        case WithCards():
            return WithCards(content.message, code)
        case dict():
            return {key: translated(value, code) for key, value in content.items()}
        case list() | tuple():
            return [translated(each, code) for each in content]
    return content
