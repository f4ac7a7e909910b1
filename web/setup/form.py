"""The set-up page's form, to and from a table's settings. A camera is in it only by its id."""

from collections.abc import Sequence
from dataclasses import replace

from juse.referee.engine.dealing import check_players
from juse.referee.engine.names import checked_text, is_stand_in, stand_in
from juse.vision.detection.sightings import Bounds
from juse.web.live.scorebook import first_deal
from juse.web.live.seating import places_seen, with_places
from juse.web.live.settings import Style, TableSettings
from juse.web.live.table import LiveTable
from juse.web.live.table_registry import TableRegistry
from juse.web.setup.guide import seats_to_first
from juse.web.setup.sources import SourceList
from juse.web.shapes.setup import FormJson, FormSeatJson
from juse.web.storage.saved_games import SavedGames
from juse.web.views.play_area import bounds_of


def form_of(settings: TableSettings) -> FormJson:
    """All but the camera and its play area."""
    names, places = settings.names, dict(zip(settings.names, settings.places, strict=False))
    steps = seats_to_first(settings.played, len(names)) if names else 0
    return {
        "game": settings.game,
        "options": sorted(settings.options),
        "deck": settings.deck,
        "seats": [
            {
                "name": "" if is_stand_in(name) else name,
                "place": places.get(name),
                "learner": name in settings.learners,
            }
            for name in names
        ],
        "dealer": ((settings.first or 0) - steps) % len(names) if names else None,
        "style": settings.style.value,
        "thinking_time": settings.thinking_time,
        "record": settings.record,
        "title": settings.title,
        "works_out": settings.works_out,
    }


def settings_as_played(table: LiveTable) -> TableSettings:
    """With the present bounds and dealer, and the seats that were found if nobody was named."""
    with table.lock:
        settings = replace(table.settings, bounds=table.area.bounds)
        setup, size, names = table.log.setup, table.frame_size, settings.names
        if (dealer := _dealer_at(table)) and dealer in names:
            steps = seats_to_first(settings.played, len(names))
            settings = replace(settings, first=(names.index(dealer) + steps) % len(names))
        if settings.names or not (setup and size):
            return settings
        seen = places_seen(setup.players, table.piles, size)
        return with_places(replace(settings, names=setup.players), seen)


def change_settings(tables: TableRegistry, table: LiveTable, settings: TableSettings) -> None:
    """The form's dealer is the present game's, where a table's settings keep its match's first."""
    before, dealer = table.settings, _dealer_at(table)
    ticked = first_deal(settings)[-1] if settings.names else dealer
    kept = replace(settings, first=before.first)
    is_kept = ticked == dealer and kept.goes_on_from(before, None)
    tables.change(table.id, kept if is_kept else settings)
    if ticked not in (dealer, _dealer_at(table)) and not table.broadcast.state["game"]["moves"]:
        table.next_deal(ticked)


def _dealer_at(table: LiveTable) -> str | None:
    match = table.broadcast.state["match"]
    return str(match["dealer"]) if match else None


def settings_of(
    form: FormJson, saved: SavedGames, sources: SourceList, before: TableSettings
) -> TableSettings:
    """What the form does not hold stays as `before`. Raises a `JuseError`.

    With no seats, the camera counts the players itself.
    """
    is_deleted = form["game"] == before.game and before.game not in saved.all()
    game, camera = before.played if is_deleted else saved.named(form["game"]), form.get("camera")
    names, seats = names_of(form["seats"]), form["seats"]
    learners = (name for name, seat in zip(names, seats, strict=True) if seat["learner"])
    first = None
    if names:
        check_players(game, len(names))
        dealer = form["dealer"]
        first = ((-1 if dealer is None else dealer) + seats_to_first(game, len(names))) % len(names)
    source = sources.get(camera).source if camera else None
    bounds = before.bounds if source == before.source else Bounds()
    if source and (said := form.get("bounds")):
        bounds = bounds_of(said)
    return replace(
        before,
        game=game.name,
        rule_file=game.rule_file,
        options=frozenset(form["options"]),
        deck=form["deck"],
        names=names,
        first=before.first if first == (before.first or 0) else first,
        places=tuple(filter(None, (seat["place"] for seat in seats))),
        source=source,
        bounds=bounds,
        style=Style(form["style"]),
        thinking_time=form["thinking_time"],
        record=form["record"],
        learners=frozenset(learners) if names else before.learners,
        title=form["title"],
        works_out=form.get("works_out", False),
    ).checked()


def names_of(seats: Sequence[FormSeatJson]) -> tuple[str, ...]:
    """P1, P2... stand in for those left blank."""
    typed = (checked_text(seat["name"]) for seat in seats)
    return tuple(name or stand_in(seat) for seat, name in enumerate(typed))
