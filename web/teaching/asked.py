"""Reading what a page has asked for. Whatever is amiss raises a `JuseError` that names it."""

from enum import StrEnum
from typing import Any, TypeVar

from flask import request

from juse.referee import Card, Setup, UnreadableError, start
from juse.referee.advice.rulebook import Rulebook
from juse.referee.dealing import game_named
from juse.web.access import Role, visitor
from juse.web.house import House
from juse.web.names import checked_text, is_stand_in

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


def field(name: str, kind: type[T], within: object = None) -> T:
    """A part of the request's JSON, or of a part of it."""
    whole = request.get_json() if within is None else within
    value: Any = whole.get(name) if isinstance(whole, dict) else None
    if type(value) is not kind:
        raise UnreadableError(f"the request's {name} is missing, or of the wrong kind")
    return value


def one_of(choices: type[Choice], text: str | None) -> Choice:
    if text is None or text not in list(choices):
        raise UnreadableError(f"choose one of: {', '.join(choices)}")
    return choices(text)


def card_in(name: str, within: object = None) -> Card:
    return Card.parse(field(name, str, within))


def asked_book(game: str | None = None) -> Rulebook:
    """The game and the house rules that the address names."""
    rules = game_named(game or request.args.get("game", ""))
    options = frozenset(request.args.getlist("option"))
    start(Setup(rules.name, tuple("abcdefgh"[: rules.players[0]]), options=options))
    return Rulebook(rules, options)


def asked_learner(house: House) -> str:
    """Whose progress is meant: anyone's for the referee, and for a player their own."""
    who = visitor()
    if who.role is Role.REFEREE:
        name = checked_text(request.args.get("who", ""))
    else:
        seated = (table.settings.names for table in house.tables if table.id == who.table)
        names = next(seated, ())
        name = names[who.seat] if who.seat is not None and who.seat < len(names) else ""
    return "" if is_stand_in(name) else name
