"""The routes behind set-up's choice of camera. All are the referee's alone."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from juse.referee.core.message import tr
from juse.vision.sources.frames import SourceError
from juse.web import Json
from juse.web.cameras.connections import phone_named
from juse.web.routes.bodies import sent
from juse.web.services import Services
from juse.web.setup.sources import ListedSource

MAX_VIDEO_GIGABYTES = 8  # An hour from a phone at 1080p.


def routes(services: Services) -> Blueprint:
    sources, viewfinders = services.sources, services.viewfinders
    blueprint = Blueprint("cameras", __name__, url_prefix="/page/cameras")

    def describe(choice: ListedSource) -> Json:
        table = sources.table_using(choice.source)
        return {
            "id": choice.id,
            "kind": choice.kind,
            "name": choice.name,
            "phone": phone_named(choice.source),
            "can_forget": choice.is_remembered,
            "table": table and {"id": table.id, "title": table.title},
        }

    @blueprint.get("")
    def cameras() -> Json:
        if "search" in request.args:
            sources.look_for_webcams()
        return {"cameras": [*map(describe, sources.choices())]}

    @blueprint.post("/address")
    def add_address() -> Json:
        typed = sent()
        login = (typed.get(name, str | None) or "" for name in ("user", "password"))
        return describe(sources.add_address(typed.get("address", str), *login))

    @blueprint.post("/video")
    def add_video() -> Json:
        request.max_content_length = limit = MAX_VIDEO_GIGABYTES * 10**9
        if (request.content_length or 0) > limit:
            raise SourceError(
                tr("That file is too large: the limit is {limit} GB.", limit=MAX_VIDEO_GIGABYTES)
            )
        return describe(sources.add_video(request.args.get("name", ""), request.stream))

    @blueprint.post("/phone")
    def add_phone() -> Json:
        return describe(sources.add_phone())

    @blueprint.post("/<choice_id>/forget")
    def forget(choice_id: str) -> ResponseReturnValue:
        sources.forget(choice_id)
        return {}

    @blueprint.get("/<choice_id>/picture.jpg")
    def picture(choice_id: str) -> Response:
        viewfinder = viewfinders.of(sources.get(choice_id).source)
        viewfinder.frame()  # A lost camera's last picture must not pass for the present.
        return viewfinder.preview.response()

    return blueprint
