"""The camera's picture, as pages get it."""

import secrets
from collections.abc import Sequence
from threading import Lock

import cv2
from flask import Response, request

from juse.vision.sources.frames import Frame, Pixels, shrink

# Sharp on a laptop, and half of 1080p, which is the cheapest size to scale to.
PREVIEW_WIDTH_PIXELS = 960
# A call's picture settles arguments, so the cards in it must be legible.
EVIDENCE_WIDTH_PIXELS = 1280
_SHOWN = (cv2.IMWRITE_JPEG_QUALITY, 82)
_STORED = (cv2.IMWRITE_JPEG_QUALITY, 38, cv2.IMWRITE_JPEG_OPTIMIZE, 1)
_LOOPBACK = ("127.0.0.1", "::1")


def to_jpeg(image: Pixels, max_width: int, settings: Sequence[int] = _SHOWN) -> bytes:
    height, width = image.shape[:2]
    if width > max_width:
        image = shrink(image, (max_width, max(1, round(height * max_width / width))))
    return cv2.imencode(".jpg", image, settings)[1].tobytes()


def to_stored_jpeg(image: Pixels, max_width: int) -> bytes:
    return to_jpeg(image, max_width, _STORED)


def jpeg_response(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


class Preview:
    """Holds the newest frame. It is encoded once, in a viewer's thread, and only if one asks."""

    def __init__(self) -> None:
        self._newest: tuple[int, Frame] | None = None
        self._encoded = (0, b"")
        self._encoding = Lock()
        # Numbers start again with each preview, and tags must not.
        self._tag = secrets.token_hex(4)

    def show(self, frame: Frame) -> None:
        """For the one thread that has the frames. It never waits."""
        self._newest = (self._newest[0] + 1 if self._newest else 1, frame)

    def jpeg(self) -> tuple[int, bytes] | None:
        """The newest frame's number and a small picture of it, or None before the first."""
        with self._encoding:
            if self._newest is None:
                return None
            number, frame = self._newest
            if number != self._encoded[0]:
                self._encoded = (number, _small_jpeg(frame))
            return self._encoded

    def response(self) -> Response:
        """The answer to a page's request: 204 before the first frame, 304 if it has the newest.

        The laptop gets the camera's own JPEG, which costs no work. Wi-Fi is spared all those bytes.
        """
        newest = self._newest
        if newest and newest[1].jpeg and request.remote_addr in _LOOPBACK:
            number, jpeg = newest[0], newest[1].jpeg
        elif small := self.jpeg():
            number, jpeg = small
        else:
            return Response(status=204)
        response = jpeg_response(jpeg)
        response.set_etag(f"{self._tag}-{number}")
        response.make_conditional(request)
        return response


def _small_jpeg(frame: Frame) -> bytes:
    if frame.jpeg and frame.size[0] <= PREVIEW_WIDTH_PIXELS:
        return frame.jpeg
    size = frame.scaled_to(min(frame.size[0], PREVIEW_WIDTH_PIXELS))
    return to_jpeg(frame.reduced(size), PREVIEW_WIDTH_PIXELS)
