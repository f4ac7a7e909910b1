"""Which rulebook and which player a request is about. Whatever is amiss raises a `JuseError`."""

from flask import request

from juse.referee import UnreadableError, read_game
from juse.referee.advice.rulebook import Rulebook
from juse.referee.engine.names import check_options, checked_text, is_stand_in
from juse.vision.decks.deck import FRENCH, ITALIAN, LAYOUTS
from juse.web.access.roles import Role, Visitor, visitor
from juse.web.services import Services
from juse.web.storage.database import folded


def asked_book(services: Services, game: str | None = None) -> Rulebook:
    """The game and the house rules that the address names.

    It may hold a whole rule file: of a game not saved yet, or as a game was once played.
    """
    text, name = request.args.get("rules"), game or request.args.get("game", "")
    rules = read_game(text) if text else services.saved_games.named(name)
    options = frozenset(request.args.getlist("option"))
    check_options(rules, options)
    return Rulebook(rules, options)


def asked_layout(book: Rulebook) -> str:
    """The pattern to draw cards in: the game's own, unless the address names a table's."""
    layout = request.args.get("layout", ITALIAN.layout)
    if layout not in LAYOUTS:
        raise UnreadableError(f"the layout must be one of {', '.join(LAYOUTS)}")  # Not for readers
    return layout if book.is_italian else FRENCH.layout


def asked_learner(services: Services) -> str:
    """Whose progress is meant: anyone's for the referee, and for a player their own."""
    who = visitor()
    if who.role is Role.REFEREE:
        name = checked_text(request.args.get("who", ""))
    else:
        name = player_name(services, who) or ""
    return "" if is_stand_in(name) else name


def player_name(services: Services, who: Visitor) -> str | None:
    """Of the player whose link that is, as their table spells it."""
    if who.player is None:
        return None
    name, table = services.store.player_name(who.player), services.tables.find(who.table)
    return next(
        (each for each in (table.everyone if table else ()) if folded(each) == folded(name)), name
    )
