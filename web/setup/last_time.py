"""The form that set-up opens with: as it was last sent, or as the command line suggests."""

from collections.abc import Sequence

from juse.vision.decks.deck import FRENCH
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


def suggest_players(preferences: Preferences, game: str, names: Sequence[str], title: str) -> None:
    """Have set-up open for another table, at which these play this game."""
    form = last_form(preferences, FRENCH.name)
    form.pop("camera", None)
    form["options"] = form["options"] if form["game"] == game else []
    form["seats"] = [{"name": name, "place": None, "learner": False} for name in names]
    form["game"], form["title"], form["dealer"], form["works_out"] = game, title, None, False
    remember(preferences, form)
