"""The page that makes a phone a camera, and the two ways in which its pictures come."""

from flask import Blueprint, Response, current_app, request

from juse.referee.core.message import tr
from juse.vision.sources.frames import SourceError
from juse.web import Json
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.access.sockets import Client
from juse.web.cameras.connections import MAX_FRAMES_PER_SECOND, phone_connection
from juse.web.services import Services

MAX_PICTURE_BYTES = 2_000_000  # Several times a 1080p picture of a patterned cloth.
# While nobody looks, this is enough to be found at once, and it keeps the phone cool.
RESTING_FRAMES_PER_SECOND = 1
_MAX_SENDER_CHARACTERS = 64


def routes(services: Services) -> Blueprint:
    blueprint = Blueprint("phone", __name__)

    @blueprint.get("/camera")
    @needs(Role.CAMERA)
    def phone_page() -> Response:
        return current_app.send_static_file("cameras/phone.html")

    @blueprint.post("/page/phone/picture")
    @needs(Role.CAMERA)
    def posted_picture() -> Json:
        request.max_content_length = MAX_PICTURE_BYTES
        return _take(visitor(), request.get_data(cache=False), request.args.get("sender", ""))

    @services.sockets.on("picture", "/camera")
    @needs(Role.CAMERA)
    def sent_picture(client: Client, jpeg: object = None, sender: object = "") -> Json:
        return _take(client.visitor, jpeg, sender)

    return blueprint


def _take(who: Visitor, jpeg: object, sender: object) -> Json:
    """The answer sets the phone's pace."""
    if not isinstance(jpeg, bytes) or len(jpeg) > MAX_PICTURE_BYTES:
        raise SourceError(
            tr("A picture is a JPEG of at most {limit} MB.", limit=MAX_PICTURE_BYTES // 10**6)
        )
    connection = phone_connection(str(who.camera or 1))
    connection.receive(jpeg, str(sender)[:_MAX_SENDER_CHARACTERS])
    rate = MAX_FRAMES_PER_SECOND if connection.is_watched else RESTING_FRAMES_PER_SECOND
    return {"name": connection.name, "watched": connection.is_watched, "frames_per_second": rate}
