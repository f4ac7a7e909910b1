"""The routes behind the deck, lesson and correction dialogs. A change answers with the shelf."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from juse.vision.decks.deck import BUILT_IN, FRENCH, Deck
from juse.vision.sources.pictures import decode_picture
from juse.web import Json
from juse.web.fields import sent
from juse.web.house import House
from juse.web.preview import PREVIEW_WIDTH_PIXELS, jpeg_response, to_jpeg

MAX_PHOTO_MEGABYTES = 40  # several times a phone's photo


def deck_routes(house: House) -> Blueprint:
    routes = Blueprint("decks", __name__, url_prefix="/page")
    shelf, tables = house.shelf, house.tables

    def taught(deck: Deck | None) -> Json:
        return {"saved": deck and deck.name, **shelf.describe()}

    @routes.get("/decks")
    def describe() -> Json:
        return shelf.describe()

    @routes.post("/decks/forget")
    def forget() -> Json:
        name = sent().get("name", str)
        for table in () if name.casefold() in BUILT_IN else tables:
            if table.settings.deck.casefold() == name.casefold():
                tables.change(table.id, replace(table.settings, deck=FRENCH.name))
        shelf.forget(name)
        return shelf.describe()

    @routes.post("/decks/lesson")
    def begin_lesson() -> Json:
        shelf.begin_lesson(sent().get("name", str), sent().get("layout", str))
        return shelf.describe()

    @routes.post("/decks/lesson/photo")
    def teach_from_photo() -> ResponseReturnValue:
        request.max_content_length = MAX_PHOTO_MEGABYTES * 1_000_000
        try:
            photo = BytesIO(request.get_data(cache=False))
        except RequestEntityTooLarge:
            problem = f"That file is too large: the limit is {MAX_PHOTO_MEGABYTES} MB."
            return {"problem": problem}, 413
        return taught(shelf.teach(decode_picture(photo, "That file")))

    @routes.post("/decks/lesson/drop")
    def drop_lesson() -> Json:
        shelf.drop_lesson()
        return shelf.describe()

    @routes.get("/decks/picks/<int:number>.jpg")
    def picked(number: int) -> Response:
        return jpeg_response(to_jpeg(shelf.picked(number), PREVIEW_WIDTH_PIXELS))

    @routes.post("/tables/<int:table_id>/deck/choose")
    def choose(table_id: int) -> Json:
        name = shelf.deck(sent().get("name", str)).name
        tables.change(table_id, replace(tables.get(table_id).settings, deck=name))
        shelf.choose(name)
        return shelf.describe()

    @routes.post("/tables/<int:table_id>/deck/lesson")
    def teach_from_camera(table_id: int) -> Json:
        return taught(shelf.teach(tables.get(table_id).in_view()[0].bgr()))

    @routes.post("/tables/<int:table_id>/deck/pick")
    def pick(table_id: int) -> Json:
        point = sent().get("x", int), sent().get("y", int)
        frame, look = tables.get(table_id).in_view()
        return {"pick": shelf.pick(frame.bgr(), look, point)}

    @routes.post("/tables/<int:table_id>/deck/correct")
    def correct(table_id: int) -> Json:
        deck = tables.get(table_id).settings.deck
        shelf.correct(deck, sent().get("pick", int), sent().get("card", str))
        return shelf.describe()

    @routes.post("/tables/<int:table_id>/deck/undo")
    def undo(table_id: int) -> Json:
        return {"card": shelf.undo(tables.get(table_id).settings.deck), **shelf.describe()}

    return routes
