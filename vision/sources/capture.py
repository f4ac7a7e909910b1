"""The process that holds one camera open. `camera.py` starts it, and kills it if it hangs.

Its input is the camera's address as a line of JSON, and then one byte for each frame wanted. It
answers each byte with a line of JSON: `{"format", "shape"}` followed by a picture of that
many bytes, `{"problem"}`, `{"asking"}` or `{"ended"}`. The format is `jpeg`, or a pixel format of
FFmpeg's. Frames that nobody has asked for are taken and thrown away, so an answer is never stale.

OpenCV is imported only for a camera that needs it, which spares an MJPEG stream the memory.
"""

import errno
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import FileIO

import av
import certifi

from juse.vision.sources.containers import open_container
from juse.vision.sources.parent_pipe import take_parent_pipe

_STREAM_OPTIONS = {
    # No playlists, which name other files and addresses.
    "format_whitelist": "rtsp,mpjpeg,mjpeg,jpeg_pipe,live_flv,flv,mpegts,mov,matroska,avi,asf,ogg",
    "protocol_whitelist": "http,https,rtsp,rtsps,rtmp,rtp,tcp,tls,udp",
    "tls_verify": "1",
    "rtsp_transport": "tcp",  # Over Wi-Fi, lost UDP packets smear the picture.
    "analyzeduration": "500000",  # Microseconds. The default keeps the first frame back for 5 s.
}
# What cameras compress from. These cross the pipe as they are, at half the size of colour pixels.
_PLANAR = ("yuv420p", "yuvj420p")
# DirectShow waits for a frame only when it is retrieved, so grabbing would spin a whole core.
_DIRECTSHOW_PAUSE_SECONDS = 0.01
_ANSWER_SECONDS = 12.0  # The camera must still be able to wake before this process is killed.
_PROBLEMS: dict[type[Exception], str] = {
    av.HTTPUnauthorizedError: "login",
    av.HTTPForbiddenError: "login",
    av.HTTPNotFoundError: "no-stream",
    av.HTTPServerError: "out-of-order",
    av.InvalidDataError: "not-video",
    av.error.ArgumentError: "not-video",
    av.error.ConnectionRefusedError: "no-answer",
    av.error.EOFError: "closed",
}

Grabbed = Callable[[], tuple[str, memoryview]]
"""A frame taken from the camera. Calling it gives its format and bytes, which may cost work."""


class CaptureError(Exception):
    """Why there is no picture, by a code that `camera.py` puts into words."""


def main() -> None:
    requests = take_parent_pipe()
    address: int | str = json.loads(requests.readline())
    wanted = threading.Semaphore(0)
    threading.Thread(target=_count_requests, args=(requests, wanted), daemon=True).start()
    is_stream = isinstance(address, str) and "://" in address
    try:
        if not is_stream and sys.platform == "darwin" and not _has_macos_answered():
            _answer(asking=True)
            return
        for grabbed in _stream(str(address)) if is_stream else _webcam(address):
            if wanted.acquire(blocking=False):
                kind, picture = grabbed()
                _answer(picture, format=kind, shape=picture.shape)
        _answer(ended=True)
    except CaptureError as error:
        _answer(problem=str(error))
    except av.FFmpegError as error:  # Its whole message would hold the address's password.
        problem = "failed"
        if error.errno == errno.EIO and str(address).startswith(("https:", "rtsps:")):
            problem = "untrusted"
        _answer(problem=_PROBLEMS.get(type(error), problem), detail=error.strerror)


def _count_requests(requests: FileIO, wanted: threading.Semaphore) -> None:
    while requests.read(1):
        wanted.release()
    os._exit(0)  # The parent is gone. Let go of the camera, even if the main thread is stuck in it.


def _answer(picture: memoryview | None = None, **header: object) -> None:
    sys.stdout.buffer.write(json.dumps(header).encode() + b"\n")
    if picture is not None:
        sys.stdout.buffer.write(picture if picture.c_contiguous else picture.tobytes())
    sys.stdout.buffer.flush()


def _has_macos_answered() -> bool:
    """It asks the user on a camera's first use. OpenCV would put the question, and fail at once."""
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    answered = threading.Event()  # At once, if the user has been asked before.
    AVCaptureDevice.requestAccessForMediaType_completionHandler_(
        AVMediaTypeVideo, lambda _: answered.set()
    )
    return answered.wait(_ANSWER_SECONDS)


def _webcam(address: int | str) -> Iterator[Grabbed]:
    import cv2

    from juse.vision.sources.webcams import DRIVER, device_of

    if (device := device_of(address)) is None:
        raise CaptureError("unplugged")
    webcam = cv2.VideoCapture(device, DRIVER)
    if not webcam.isOpened():
        raise CaptureError("unavailable")
    # A card's index needs 1080p, and USB 2 carries that only as MJPEG. V4L2 wants that said before
    # the size, and DirectShow after it.
    mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
    webcam.set(cv2.CAP_PROP_FOURCC, mjpeg)
    webcam.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    webcam.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    webcam.set(cv2.CAP_PROP_FOURCC, mjpeg)
    if webcam.getBackendName() == "V4L2" and webcam.get(cv2.CAP_PROP_FOURCC) == mjpeg:
        webcam.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # Only this driver then hands over the JPEG itself.

    def retrieve() -> tuple[str, memoryview]:
        decoded, image = webcam.retrieve()
        if not decoded:
            raise CaptureError("undecodable")
        return ("bgr24", image.data) if image.ndim == 3 else ("jpeg", image.ravel().data)

    while webcam.grab():
        yield retrieve
        if webcam.getBackendName() == "DSHOW":
            time.sleep(_DIRECTSHOW_PAUSE_SECONDS)
    raise CaptureError("stopped")


def _stream(url: str) -> Iterator[Grabbed]:
    trusted = os.environ.get("SSL_CERT_FILE") or certifi.where()
    with open_container(url, options=_STREAM_OPTIONS | {"ca_file": trusted}) as container:
        if not container.streams.video:
            raise CaptureError("no-video")
        stream = container.streams.video[0]
        is_recording = bool(container.duration)
        is_jpeg = stream.codec_context.name == "mjpeg" and not is_recording
        began = time.monotonic() - (container.start_time or 0) / av.time_base
        for packet in container.demux(stream):
            if is_jpeg:
                if packet.size:
                    yield partial(_undecoded, packet)
                continue
            try:
                pictures = packet.decode()
            except av.InvalidDataError:  # One garbled frame does not end a game.
                continue
            for picture in pictures:
                if is_recording and picture.pts is not None:  # It arrives faster than it plays.
                    time.sleep(max(0.0, began + picture.time - time.monotonic()))
                yield partial(_decoded, picture)
    if not is_recording:
        raise CaptureError("closed")


def _undecoded(packet: "av.Packet[av.VideoStream]") -> tuple[str, memoryview]:
    return "jpeg", memoryview(packet)


def _decoded(picture: av.VideoFrame) -> tuple[str, memoryview]:
    from juse.vision.sources.orientation import AS_STORED, Orientation

    is_even = picture.width % 2 == picture.height % 2 == 0
    if picture.format.name in _PLANAR and is_even and Orientation.of(picture) == AS_STORED:
        return picture.format.name, picture.to_ndarray().data
    from juse.vision.sources.frames import Frame

    return "bgr24", Frame.from_decoded(picture, 0.0).bgr().data


if __name__ == "__main__":
    main()
