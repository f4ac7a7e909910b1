"""The camera's picture, as pages get it."""

from threading import Lock

import cv2
from flask import Response

from juse.vision.frames import Frame, Pixels, shrink

# Sharp on a laptop, and half of 1080p, which is the cheapest size to scale to.
PREVIEW_WIDTH_PIXELS = 960
# A call's picture settles arguments, so the cards in it must be legible.
EVIDENCE_WIDTH_PIXELS = 1920
_JPEG_QUALITY = 82


def to_jpeg(image: Pixels, max_width: int) -> bytes:
    height, width = image.shape[:2]
    if width > max_width:
        image = shrink(image, (max_width, max(1, round(height * max_width / width))))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def jpeg_response(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


class Preview:
    """Holds the newest frame. It is encoded once, in a viewer's thread, and only if one asks."""

    def __init__(self) -> None:
        self._newest: tuple[int, Frame] | None = None
        self._encoded = (0, b"")
        self._encoding = Lock()

    def show(self, frame: Frame) -> None:
        """For the one thread that has the frames. It never waits."""
        self._newest = (self._newest[0] + 1 if self._newest else 1, frame)

    def jpeg(self) -> tuple[int, bytes] | None:
        """The newest frame's number and picture, or None before the first."""
        with self._encoding:
            if self._newest is None:
                return None
            number, frame = self._newest
            if number != self._encoded[0]:
                self._encoded = (number, to_jpeg(frame.bgr(), PREVIEW_WIDTH_PIXELS))
            return self._encoded
