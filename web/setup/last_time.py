"""The form that set-up opens with: as it was last sent, or as the command line suggests."""

from juse.web.live.settings import TableSettings
from juse.web.setup.form import form_of
from juse.web.shapes.setup import FormJson
from juse.web.storage.preferences import Preferences

_KEY = "setup"


def last_form(preferences: Preferences, deck: str) -> FormJson:
    """It has no `camera` until one has been chosen."""
    stored: FormJson | None = preferences.get(_KEY)
    return stored or form_of(TableSettings(deck=deck))


def remember(preferences: Preferences, form: FormJson) -> None:
    preferences.set(_KEY, form)


def suggest(preferences: Preferences, settings: TableSettings) -> None:
    """Have set-up open with this game, options, deck and recording, and the rest as last time."""
    form = last_form(preferences, settings.deck)
    form["game"], form["options"] = settings.game, sorted(settings.options)
    form["deck"], form["record"], form["works_out"] = settings.deck, settings.record, False
    remember(preferences, form)
