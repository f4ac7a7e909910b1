"""The process that holds one camera open. `juse.vision.camera` starts it, and kills it if it hangs.

Its input is the camera's address as a line of JSON, and then one byte for each frame wanted. It
answers each byte with a line of JSON: `{"number", "height", "width"}` followed by that many BGR
pixels, `{"problem"}` or `{"ended"}`. Frames that nobody has asked for are taken from the camera and
thrown away unconverted, so an answer is never stale.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from io import FileIO

import av
import cv2
import numpy as np

from juse.vision.frames import Frame, Pixels, SourceError
from juse.vision.video import PLAIN_MEDIA

# What to ask a webcam for. A card's index needs 1080p, and USB 2 carries that only as MJPEG.
_WEBCAM_SETTINGS = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}
_STREAM_OPTIONS = {
    "format_whitelist": f"{PLAIN_MEDIA},rtsp,mpjpeg,mjpeg,jpeg_pipe,live_flv",
    "protocol_whitelist": "http,https,rtsp,rtsps,rtmp,rtp,tcp,tls,udp",
    "rtsp_transport": "tcp",  # Over Wi-Fi, lost UDP packets smear the picture.
    "analyzeduration": "500000",  # Microseconds. The default keeps the first frame back for 5 s.
}

Grabbed = Callable[[], Pixels]
"""A frame taken from the camera. Calling it does the costly conversion."""


def main() -> None:
    # Unbuffered, because Python aborts if it exits while a thread waits on a buffered file.
    requests = FileIO(sys.stdin.fileno(), closefd=False)
    address: int | str = json.loads(requests.readline())
    wanted = threading.Semaphore(0)
    threading.Thread(target=_count_requests, args=(requests, wanted), daemon=True).start()
    is_stream = isinstance(address, str) and "://" in address
    try:
        for number, grabbed in enumerate(_stream(str(address)) if is_stream else _webcam(address)):
            if wanted.acquire(blocking=False):
                image = grabbed()
                _answer(image, number=number, height=image.shape[0], width=image.shape[1])
        _answer(ended=True)
    except SourceError as error:
        _answer(problem=str(error))
    except av.FFmpegError as error:
        _answer(problem=error.strerror)  # The whole message would hold the address's password.


def _count_requests(requests: FileIO, wanted: threading.Semaphore) -> None:
    while requests.read(1):
        wanted.release()
    os._exit(0)  # The parent is gone. Let go of the camera, even if the main thread is stuck in it.


def _answer(image: Pixels | None = None, **header: object) -> None:
    sys.stdout.buffer.write(json.dumps(header).encode() + b"\n")
    if image is not None:
        sys.stdout.buffer.write(image.data)
    sys.stdout.buffer.flush()


def _webcam(address: int | str) -> Iterator[Grabbed]:
    # On Windows, Media Foundation takes many seconds to open a webcam and ignores MJPEG.
    webcam = cv2.VideoCapture(address, cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY)
    if not webcam.isOpened():
        raise SourceError("it is not connected, is in use, or may not be used by this program")
    for setting, value in _WEBCAM_SETTINGS.items():
        webcam.set(setting, value)

    def retrieve() -> Pixels:
        decoded, image = webcam.retrieve()
        if not decoded:
            raise SourceError("its picture cannot be decoded")
        return np.ascontiguousarray(image, np.uint8)

    while webcam.grab():
        yield retrieve
    raise SourceError("it stopped sending pictures")


def _stream(url: str) -> Iterator[Grabbed]:
    with av.open(url, "r", options=_STREAM_OPTIONS, metadata_errors="replace") as container:
        if not container.streams.video:
            raise SourceError("it has no video in it")
        is_recording = bool(container.duration)
        began = time.monotonic() - (container.start_time or 0) / av.time_base
        for packet in container.demux(container.streams.video[0]):
            try:
                pictures = packet.decode()
            except av.InvalidDataError:  # One garbled frame does not end a game.
                continue
            for picture in pictures:
                if is_recording and picture.pts is not None:  # It arrives faster than it plays.
                    time.sleep(max(0.0, began + picture.time - time.monotonic()))
                yield Frame.from_decoded(picture, 0.0).bgr
    if not is_recording:
        raise SourceError("the stream closed")


if __name__ == "__main__":
    main()
