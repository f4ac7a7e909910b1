"""The routes behind the deck, lesson and correction dialogs. A change answers with the decks."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from juse.referee.core.message import tr
from juse.vision.decks.deck import BUILT_IN, FRENCH, Deck, side_named
from juse.vision.sources.pictures import decode_picture
from juse.web import Json
from juse.web.routes.bodies import Whole, sent
from juse.web.services import Services
from juse.web.views.pictures import PREVIEW_WIDTH_PIXELS, jpeg_response, to_jpeg

MAX_PHOTO_MEGABYTES = 40  # several times a phone's photo


def routes(services: Services) -> Blueprint:
    blueprint = Blueprint("decks", __name__, url_prefix="/page")
    decks, tables = services.decks, services.tables

    def taught(deck: Deck | None) -> Json:
        return {"saved": deck and deck.name, **decks.describe()}

    @blueprint.get("/decks")
    def describe() -> Json:
        return decks.describe()

    @blueprint.post("/decks/forget")
    def forget() -> Json:
        name = sent().get("name", str)
        for table in () if name.casefold() in BUILT_IN else tables:
            if table.settings.deck.casefold() == name.casefold():
                tables.change(table.id, replace(table.settings, deck=FRENCH.name))
        decks.forget(name)
        return decks.describe()

    @blueprint.post("/decks/lesson")
    def begin_lesson() -> Json:
        decks.begin_lesson(sent().get("name", str), sent().get("layout", str))
        return decks.describe()

    @blueprint.post("/decks/lesson/photo")
    def teach_from_photo() -> ResponseReturnValue:
        request.max_content_length = MAX_PHOTO_MEGABYTES * 1_000_000
        try:
            photo = BytesIO(request.get_data(cache=False))
        except RequestEntityTooLarge:
            problem = tr(
                "That file is too large: the limit is {limit} MB.", limit=MAX_PHOTO_MEGABYTES
            )
            return {"problem": problem}, 413
        return taught(decks.teach(decode_picture(photo, tr("That file"))))

    @blueprint.post("/decks/lesson/drop")
    def drop_lesson() -> Json:
        decks.drop_lesson()
        return decks.describe()

    @blueprint.get("/decks/picks/<int:number>.jpg")
    def picked(number: int) -> Response:
        return jpeg_response(to_jpeg(decks.picked(number), PREVIEW_WIDTH_PIXELS))

    @blueprint.get("/decks/cards/<card>.jpg")
    def learned_as(card: str) -> Response:
        lesson, side = decks.deck(request.args.get("deck", "")).lesson, side_named(card)
        crops = [example.crop for example in lesson if example.side == side] or abort(404)
        return jpeg_response(to_jpeg(crops[0], PREVIEW_WIDTH_PIXELS))

    @blueprint.post("/tables/<int:table_id>/deck/choose")
    def choose(table_id: int) -> Json:
        name = decks.deck(sent().get("name", str)).name
        tables.change(table_id, replace(tables.get(table_id).settings, deck=name))
        decks.choose(name)
        return decks.describe()

    @blueprint.post("/tables/<int:table_id>/deck/lesson")
    def teach_from_camera(table_id: int) -> Json:
        return taught(decks.teach(tables.get(table_id).in_view()[0].bgr()))

    @blueprint.post("/tables/<int:table_id>/deck/pick")
    def pick(table_id: int) -> Json:
        point = sent().get("x", Whole), sent().get("y", Whole)
        frame, look = tables.get(table_id).in_view()
        return {"pick": decks.pick(frame.bgr(), look, point)}

    @blueprint.post("/tables/<int:table_id>/deck/correct")
    def correct(table_id: int) -> Json:
        deck = tables.get(table_id).settings.deck
        decks.correct(deck, sent().get("pick", Whole), sent().get("card", str))
        return decks.describe()

    @blueprint.post("/tables/<int:table_id>/deck/undo")
    def undo(table_id: int) -> Json:
        return {"card": decks.undo(tables.get(table_id).settings.deck), **decks.describe()}

    return blueprint
