"""The set-up page's form, to and from a table's settings. A camera is in it only by its id."""

from dataclasses import replace

from juse.referee import SetupError
from juse.referee.dealing import check_players, game_named
from juse.vision.detection.sightings import Bounds
from juse.web import Json
from juse.web.cameras.catalogue import Catalogue
from juse.web.fields import Fields
from juse.web.names import checked_text, is_stand_in, stand_in
from juse.web.play_area import bounds_of
from juse.web.setup.guide import seats_to_first
from juse.web.tables import Style, Table, TableSettings
from juse.web.tables.seating import places_seen, with_places


def form_of(settings: TableSettings) -> Json:
    """All but the camera and its play area."""
    names, places = settings.names, settings.places or [None] * len(settings.names)
    steps = seats_to_first(game_named(settings.game), len(names)) if names else 0
    return {
        "game": settings.game,
        "options": sorted(settings.options),
        "deck": settings.deck,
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
    } | ({"works_out": True} if settings.works_out else {})


def settings_as_played(table: Table) -> TableSettings:
    """With the bounds where they now are, and the seats that were found if nobody was named."""
    with table.lock:
        settings = replace(table.settings, bounds=table.area.bounds)
        setup, size = table.log.setup, table.frame_size
        if settings.names or not (setup and size):
            return settings
        seen = places_seen(setup.players, table.piles, size)
        return with_places(replace(settings, names=setup.players), seen)


def settings_of(form: Fields, catalogue: Catalogue, before: TableSettings) -> TableSettings:
    """What the form does not hold stays as `before`. Raises a `JuseError`.

    With no seats, the camera counts the players itself.
    """
    game, camera = game_named(form.get("game", str)), form.maybe("camera", str)
    names, seats = names_of(form), [*map(Fields, form.get("seats", list))]
    learners = (name for name, seat in zip(names, seats, strict=True) if seat.get("learner", bool))
    first = None
    if names:
        check_players(game, len(names))
        dealer = form.maybe("dealer", int)
        first = ((-1 if dealer is None else dealer) + seats_to_first(game, len(names))) % len(names)
    source = catalogue.get(camera).source if camera else None
    bounds = before.bounds if source == before.source else Bounds()
    if source and (said := form.maybe("bounds", dict)) is not None:
        bounds = bounds_of(Fields(said))
    return replace(
        before,
        game=game.name,
        options=frozenset(form.texts("options")),
        deck=form.get("deck", str),
        names=names,
        first=before.first if first == (before.first or 0) else first,
        places=tuple(filter(None, map(_place_of, seats))),
        source=source,
        bounds=bounds,
        style=form.choice("style", Style),
        thinking_time=form.get("thinking_time", float),
        record=form.get("record", bool),
        learners=frozenset(learners) if names else before.learners,
        title=form.get("title", str),
        works_out=bool(form.maybe("works_out", bool)),
    ).checked()


def names_of(form: Fields) -> tuple[str, ...]:
    """P1, P2... stand in for those left blank."""
    typed = (checked_text(Fields(seat).get("name", str)) for seat in form.get("seats", list))
    return tuple(name or stand_in(seat) for seat, name in enumerate(typed))


def _place_of(seat: Fields) -> tuple[float, float] | None:
    match seat.maybe("place", list):
        case None:
            return None
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
            return float(x), float(y)
    raise SetupError("a seat's place must lie in the picture", "places")
