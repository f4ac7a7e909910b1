"""The routes behind set-up's choice of camera. All are the referee's alone."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from juse.vision.sources.frames import SourceError
from juse.web import Json
from juse.web.cameras.catalogue import Catalogue, Choice
from juse.web.cameras.viewfinders import Viewfinders
from juse.web.feeds.lines import phone_named
from juse.web.fields import sent

MAX_VIDEO_GIGABYTES = 8  # An hour from a phone at 1080p.


def camera_routes(catalogue: Catalogue, viewfinders: Viewfinders) -> Blueprint:
    routes = Blueprint("cameras", __name__, url_prefix="/page/cameras")

    def describe(choice: Choice) -> Json:
        table = catalogue.table_using(choice.source)
        return {
            "id": choice.id,
            "kind": choice.kind,
            "name": choice.name,
            "phone": phone_named(choice.source),
            "can_forget": choice.is_remembered,
            "table": table and {"id": table.id, "title": table.title},
        }

    @routes.get("")
    def cameras() -> Json:
        if "search" in request.args:
            catalogue.look_for_webcams()
        return {"cameras": [*map(describe, catalogue.choices())]}

    @routes.post("/address")
    def add_address() -> Json:
        typed = sent()
        login = (typed.maybe(name, str) or "" for name in ("user", "password"))
        return describe(catalogue.add_address(typed.get("address", str), *login))

    @routes.post("/video")
    def add_video() -> Json:
        request.max_content_length = limit = MAX_VIDEO_GIGABYTES * 10**9
        if (request.content_length or 0) > limit:
            raise SourceError(f"That file is too large: the limit is {MAX_VIDEO_GIGABYTES} GB.")
        return describe(catalogue.add_video(request.args.get("name", ""), request.stream))

    @routes.post("/phone")
    def add_phone() -> Json:
        return describe(catalogue.add_phone())

    @routes.post("/<choice_id>/forget")
    def forget(choice_id: str) -> ResponseReturnValue:
        catalogue.forget(choice_id)
        return {}

    @routes.get("/<choice_id>/picture.jpg")
    def picture(choice_id: str) -> Response:
        viewfinder = viewfinders.of(catalogue.get(choice_id).source)
        viewfinder.frame()  # A lost camera's last picture must not pass for the present.
        return viewfinder.preview.response()

    return routes
