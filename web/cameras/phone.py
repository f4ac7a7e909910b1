"""The page that makes a phone a camera, and the two ways in which its pictures come."""

from flask import Flask, Response, request

from juse.vision.sources.frames import SourceError
from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.feeds.lines import MAX_FRAMES_PER_SECOND, phone_line
from juse.web.house import House

MAX_PICTURE_BYTES = 2_000_000  # Several times a 1080p picture of a patterned cloth.
# While nobody looks, this is enough to be found at once, and it keeps the phone cool.
RESTING_FRAMES_PER_SECOND = 1
_MAX_SENDER_CHARACTERS = 64
_NAMESPACE = "/camera"


def install_phone(app: Flask, house: House) -> None:
    @app.get("/camera")
    @needs(Role.CAMERA)
    def phone_page() -> Response:
        return app.send_static_file("cameras/phone.html")

    @app.post("/page/phone/picture")
    @needs(Role.CAMERA)
    def posted_picture() -> Json:
        request.max_content_length = MAX_PICTURE_BYTES
        return _take(request.get_data(cache=False), request.args.get("sender", ""))

    @needs(Role.CAMERA)
    def connect(_credentials: object = None) -> None:
        """Only to say who may."""

    @needs(Role.CAMERA)
    def sent_picture(jpeg: object = None, sender: object = "") -> Json:
        return _take(jpeg, sender)

    house.sockets.on_event("connect", connect, namespace=_NAMESPACE)
    house.sockets.on_event("picture", sent_picture, namespace=_NAMESPACE)


def _take(jpeg: object, sender: object) -> Json:
    """The answer sets the phone's pace."""
    if not isinstance(jpeg, bytes) or len(jpeg) > MAX_PICTURE_BYTES:
        raise SourceError(f"A picture is a JPEG of at most {MAX_PICTURE_BYTES // 10**6} MB.")
    line = phone_line(str(visitor().camera or 1))
    line.receive(jpeg, str(sender)[:_MAX_SENDER_CHARACTERS])
    rate = MAX_FRAMES_PER_SECOND if line.is_watched else RESTING_FRAMES_PER_SECOND
    return {"name": line.name, "watched": line.is_watched, "frames_per_second": rate}
