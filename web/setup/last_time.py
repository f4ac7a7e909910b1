"""The form that set-up opens with: as it was last sent, or as the command line suggests."""

from juse.web import Json
from juse.web.house import House
from juse.web.setup.form import form_of
from juse.web.tables import TableSettings

FORMAT = 1
_KEY = "setup"


def last_form(house: House) -> Json:
    """It has no `camera` until one has been chosen."""
    stored: Json | None = house.settings.get(_KEY)
    return stored or form_of(TableSettings(deck=house.shelf.chosen()))


def remember(house: House, form: Json) -> None:
    house.settings.set(_KEY, {**form, "format": FORMAT})


def suggest(house: House, settings: TableSettings) -> None:
    """Have set-up open with this game, options, deck and recording, and the rest as last time."""
    form = form_of(settings)
    suggested = {key: form[key] for key in ("game", "options", "deck", "record")}
    last = last_form(house)
    last.pop("works_out", None)
    remember(house, last | suggested)
