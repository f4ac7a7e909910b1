"""The routes behind the page's deck, lesson and correction dialogs."""

from io import BytesIO
from typing import TypeVar

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from juse.referee import UnreadableError
from juse.vision.decks.deck import DeckError
from juse.vision.frames import SourceError
from juse.vision.pictures import decode_picture
from juse.web.live import LiveTable
from juse.web.preview import PREVIEW_WIDTH_PIXELS, jpeg_response, to_jpeg
from juse.web.shelf import Shelf

MAX_PHOTO_MEGABYTES = 40  # several times a phone's photo
T = TypeVar("T")


def deck_routes(shelf: Shelf, table: LiveTable) -> Blueprint:
    routes = Blueprint("decks", __name__, url_prefix="/page/decks")
    table.broadcast.publish(shelf=shelf.describe())

    @routes.post("/choose")
    def choose() -> ResponseReturnValue:
        shelf.choose(_field("name", str))
        return {}

    @routes.post("/forget")
    def forget() -> ResponseReturnValue:
        shelf.forget(_field("name", str))
        return {}

    @routes.post("/lesson")
    def begin_lesson() -> ResponseReturnValue:
        shelf.begin_lesson(_field("name", str), _field("layout", str))
        return {}

    @routes.post("/lesson/camera")
    def teach_from_camera() -> ResponseReturnValue:
        return {"saved": shelf.teach(table.in_view()[0].bgr())}

    @routes.post("/lesson/photo")
    def teach_from_photo() -> ResponseReturnValue:
        request.max_content_length = MAX_PHOTO_MEGABYTES * 1_000_000
        try:
            photo = BytesIO(request.get_data(cache=False))
        except RequestEntityTooLarge:
            return {
                "problem": f"That file is too large: the limit is {MAX_PHOTO_MEGABYTES} MB."
            }, 413
        return {"saved": shelf.teach(decode_picture(photo, "That file"))}

    @routes.post("/lesson/drop")
    def drop_lesson() -> ResponseReturnValue:
        shelf.drop_lesson()
        return {}

    @routes.post("/pick")
    def pick() -> ResponseReturnValue:
        point = _field("x", int), _field("y", int)
        frame, look = table.in_view()
        return {"pick": shelf.pick(frame.bgr(), look, point)}

    @routes.get("/picks/<int:number>.jpg")
    def picked(number: int) -> Response:
        return jpeg_response(to_jpeg(shelf.picked(number), PREVIEW_WIDTH_PIXELS))

    @routes.post("/correct")
    def correct() -> ResponseReturnValue:
        shelf.correct(_field("pick", int), _field("card", str))
        return {}

    @routes.post("/undo")
    def undo() -> ResponseReturnValue:
        return {"card": shelf.undo()}

    @routes.errorhandler(DeckError)
    @routes.errorhandler(SourceError)
    @routes.errorhandler(UnreadableError)
    def refuse(error: Exception) -> ResponseReturnValue:
        return {"problem": str(error)}, 400

    @routes.after_request
    def tell_every_page(response: Response) -> Response:
        if request.method == "POST" and response.status_code == 200:
            table.broadcast.publish(shelf=shelf.describe())
        return response

    return routes


def _field(name: str, kind: type[T]) -> T:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    if not isinstance(value, kind) or (isinstance(value, int) and abs(value) >= 2**31):
        raise UnreadableError(f"The request lacks a usable {name}.")
    return value
