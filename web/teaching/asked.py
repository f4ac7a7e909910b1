"""Which rulebook and which learner a request is about. Whatever is amiss raises a `JuseError`."""

from flask import request

from juse.referee.advice.rulebook import Rulebook
from juse.referee.dealing import game_named
from juse.web.access import Role, visitor
from juse.web.house import House
from juse.web.names import check_options, checked_text, is_stand_in


def asked_book(game: str | None = None) -> Rulebook:
    """The game and the house rules that the address names."""
    rules = game_named(game or request.args.get("game", ""))
    options = frozenset(request.args.getlist("option"))
    check_options(rules, options)
    return Rulebook(rules, options)


def asked_learner(house: House) -> str:
    """Whose progress is meant: anyone's for the referee, and for a player their own."""
    who = visitor()
    if who.role is Role.REFEREE:
        name = checked_text(request.args.get("who", ""))
    else:
        seated = (table.settings for table in house.tables if table.id == who.table)
        settings = next(seated, None)
        name = settings.name_at(who.seat) if settings and who.seat is not None else ""
    return "" if is_stand_in(name) else name
