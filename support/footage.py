"""Small videos and a small network camera, made on the spot for tests."""

import base64
import ssl
import threading
from collections.abc import Iterable
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import av
import cv2
import numpy as np

WIDTH, HEIGHT = 160, 96


def picture(number: int) -> np.ndarray:
    """Noisy grey, with a red corner at the top left to show which way is up."""
    image = np.random.default_rng(number).integers(100, 140, (HEIGHT, WIDTH, 3), np.uint8)
    image[: HEIGHT // 3, : WIDTH // 4] = (0, 0, 255)
    return image


def write_video(
    path: Path,
    times: Iterable[float] = tuple(n / 10 for n in range(50)),
    *,
    container: str | None = None,
    codec: str = "libx264",
    pixel_format: str = "yuv420p",
    rotation: int = 0,
    is_mirrored: bool = False,
    sound_seconds: int = 0,
    options: dict[str, str] | None = None,
) -> Path:
    """Write one frame at each of `times`, which are whole tenths of a second."""
    with path.open("wb") as file, av.open(file, "w", container, options) as video:
        stream = video.add_stream(codec, rate=10, width=WIDTH, height=HEIGHT, pix_fmt=pixel_format)
        if codec == "libx264":  # The quickest preset that still reorders frames.
            stream.options = {"preset": "superfast"}
        if rotation or is_mirrored:
            stream.set_display_rotation(rotation, hflip=is_mirrored)
        sound = video.add_stream("aac", rate=8000, layout="mono") if sound_seconds else None
        for number, time in enumerate(times):
            frame = av.VideoFrame.from_ndarray(picture(number), "bgr24")
            frame.pts, frame.time_base = round(time * 10), Fraction(1, 10)
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
        if sound:
            samples = np.zeros((1, 8000 * sound_seconds), np.float32)
            silence = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            video.mux([*sound.encode(silence), *sound.encode()])
    return path


class NetworkCamera(ThreadingHTTPServer):
    """An MJPEG camera on loopback. Set `mode` to "streaming", "stalled" or "off".

    Each frame is one flat grey, `level`. With `recording` set, it serves that file instead.
    """

    def __init__(self, password: str | None = None, certificate: Path | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Stream)
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.mode = "streaming"
        self.level = 50
        self.sent = 0
        self.requests = 0
        self.viewers: set[object] = set()
        self.password = password
        self.recording: Path | None = None
        self.closing = threading.Event()
        self.url = f"http{'s' * bool(certificate)}://127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """Clients hang up in mid-frame all the time."""


class _Stream(BaseHTTPRequestHandler):
    server: NetworkCamera

    def do_GET(self) -> None:
        camera = self.server
        camera.requests += 1
        login = "Basic " + base64.b64encode(f"admin:{camera.password}".encode()).decode()
        if camera.password and self.headers["Authorization"] != login:
            self._begin(401, {"WWW-Authenticate": 'Basic realm="camera"'})
        elif camera.mode == "off":
            self._begin(503, {})
        elif camera.recording:
            content = camera.recording.read_bytes()
            self._begin(200, {"Content-Length": str(len(content))})
            self.wfile.write(content)
        else:
            self._begin(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
            camera.viewers.add(self)
            try:
                while camera.mode != "off" and not camera.closing.wait(0.04):
                    if camera.mode == "streaming":
                        self._send_frame()
            finally:
                camera.viewers.remove(self)

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send_frame(self) -> None:
        image = np.full((HEIGHT, WIDTH, 3), self.server.level, np.uint8)
        jpeg = cv2.imencode(".jpg", image)[1].tobytes()
        part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
        self.wfile.write(part + jpeg + b"\r\n")
        self.server.sent += 1

    def log_message(self, *_: object) -> None:
        """Keep test output clean."""


def copy_opening(video, path, seconds=15):
    """Without encoding it again. The demo's first four moves end in its foul."""
    with av.open(video) as whole, av.open(path, "w", "mp4") as opening:
        stream = opening.add_stream_from_template(whole.streams.video[0])
        for packet in whole.demux(video=0):
            if packet.dts is not None and packet.dts * packet.time_base < seconds:
                packet.stream = stream
                opening.mux(packet)
    return path
