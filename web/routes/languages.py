"""The viewer's language, as a module that every page imports."""

import json
from functools import cache

from babel import Locale
from babel.messages import Message as CatalogueEntry
from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from juse.web.access.roles import Role, needs
from juse.web.languages.language import language_codes, language_named
from juse.web.services import Services
from juse.web.views.translating import language_of

# Past 199, every language's plurals go by the last two digits.
PLURALS_LISTED = 200


def routes(services: Services) -> Blueprint:
    blueprint = Blueprint("languages", __name__)

    @blueprint.get("/page/catalogue.js")
    @needs(Role.READER, Role.CAMERA)
    def catalogue() -> ResponseReturnValue:
        response = Response(_module_of(language_of(request)), mimetype="text/javascript")
        response.cache_control.private = response.cache_control.no_cache = True
        response.add_etag()
        return response.make_conditional(request)

    return blueprint


@cache
def _module_of(code: str) -> str:
    language = language_named(code)
    content = {
        "code": code,
        "tag": str(language.locale).replace("_", "-"),
        "direction": language.locale.text_direction,
        "names": {each: Locale.parse(each).language_name for each in language_codes()},
        "plurals": [*map(language.plural_form, range(PLURALS_LISTED))],
        "messages": {
            _key_of(each): each.string
            for each in language.catalogue
            if not each.fuzzy and any("/static/" in file for file, _ in each.locations)
        },
    }
    return f"export default {json.dumps(content, ensure_ascii=False)};"  # Not for readers


def _key_of(entry: CatalogueEntry) -> str:
    """As gettext has it."""
    english = entry.id if isinstance(entry.id, str) else entry.id[0]
    return f"{entry.context}\x04{english}" if entry.context else english
