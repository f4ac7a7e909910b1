"""The set-up page's form, to and from a table's settings. A camera is in it only by its id."""

from dataclasses import replace
from typing import Any, TypeVar

from juse.referee import SetupError
from juse.referee.dealing import check_players, game_named
from juse.web.broadcast import Json
from juse.web.cameras.catalogue import Catalogue
from juse.web.names import checked_text, is_stand_in
from juse.web.setup.guide import seats_to_first
from juse.web.tables import Style, TableSettings

FORM_FORMAT = 1  # The last one is stored, for next time.
T = TypeVar("T")


def form_of(settings: TableSettings, catalogue: Catalogue) -> Json:
    names, places = settings.names, settings.places or [None] * len(settings.names)
    steps = seats_to_first(game_named(settings.game), len(names)) if names else 0
    return {
        "game": settings.game,
        "options": sorted(settings.options),
        "deck": settings.deck,
        "camera": settings.source and catalogue.choice_of(settings.source).id,
        "seats": [
            {
                "name": "" if is_stand_in(name) else name,
                "place": place,
                "learner": name in settings.learners,
            }
            for name, place in zip(names, places, strict=True)
        ],
        "dealer": ((settings.first or 0) - steps) % len(names) if names else None,
        "style": settings.style,
        "thinking_time": settings.thinking_time,
        "record": settings.record,
        "title": settings.title,
    }


def settings_of(form: object, catalogue: Catalogue, before: TableSettings) -> TableSettings:
    """What the form does not hold stays as `before`. Raises a `JuseError`.

    With no seats, the camera counts the players itself.
    """
    game, camera = game_named(field(form, "game", str)), _optional(form, "camera", str)
    seats, dealer = field(form, "seats", list), _optional(form, "dealer", int)
    options, style = field(form, "options", list), field(form, "style", str)
    if style not in list(Style) or not all(isinstance(option, str) for option in options):
        raise SetupError("the form's style or house rules are not among those offered", "form")
    names = names_of(seats)
    learners = {
        name for name, seat in zip(names, seats, strict=True) if field(seat, "learner", bool)
    }
    places = tuple(filter(None, map(_place_of, seats)))
    first = None
    if names:
        check_players(game, len(names))
        dealer = len(names) - 1 if dealer is None else dealer
        first = (dealer + seats_to_first(game, len(names))) % len(names)
        first = before.first if first == (before.first or 0) else first
    return replace(
        before,
        game=game.name,
        options=frozenset(options),
        deck=field(form, "deck", str),
        names=names,
        first=first,
        places=places,
        source=catalogue.get(camera).source if camera else None,
        style=Style(style),
        thinking_time=_number(form, "thinking_time"),
        record=field(form, "record", bool),
        learners=frozenset(learners) if names else before.learners,
        title=field(form, "title", str),
    ).checked()


def names_of(seats: list[Any]) -> tuple[str, ...]:
    """P1, P2... stand in for those left blank."""
    typed = (checked_text(field(seat, "name", str)) for seat in seats)
    return tuple(name or f"P{number}" for number, name in enumerate(typed, start=1))


def field(form: object, name: str, kind: type[T]) -> T:
    if (value := _optional(form, name, kind)) is None:
        raise SetupError(f"the form lacks its {name}", "form")
    return value


def _optional(form: object, name: str, kind: type[T]) -> T | None:
    value = form.get(name) if isinstance(form, dict) else None
    if value is None or isinstance(value, kind):
        return value
    raise SetupError(f"the form's {name} is not of the right kind", "form")


def _number(form: object, name: str) -> float:
    value = form.get(name) if isinstance(form, dict) else None
    if not isinstance(value, int | float):
        raise SetupError(f"the {name.replace('_', ' ')} must be a number", "form")
    return value


def _place_of(seat: object) -> tuple[float, float] | None:
    match _optional(seat, "place", list):
        case None:
            return None
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
            return float(x), float(y)
    raise SetupError("a seat's place must lie in the picture", "places")
