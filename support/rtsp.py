"""A small RTSP camera, which sends H.264 over its TCP connection as most real ones can."""

import base64
import re
import struct
from functools import cache
from itertools import count
from pathlib import Path
from socketserver import StreamRequestHandler

import av
import numpy as np

from support.footage import HEIGHT, WIDTH, NetworkCamera

FRAMES_PER_SECOND = 25
DESCRIPTION = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=table\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\n"
    "a=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1\r\na=control:video\r\n"
)


class RtspCamera(NetworkCamera):
    def __init__(self, password: str | None = None, certificate: Path | None = None) -> None:
        super().__init__(password, certificate)
        self.RequestHandlerClass = _Session
        self.url = self.url.replace("http", "rtsp")


class _Session(StreamRequestHandler):
    server: RtspCamera

    def handle(self) -> None:
        camera = self.server
        login = "Basic " + base64.b64encode(f"admin:{camera.password}".encode()).decode()
        while camera.mode != "off" and (line := self.rfile.readline()):
            lines = iter(lambda: self.rfile.readline().decode().strip(), "")
            headers = dict(each.split(": ", 1) for each in lines)
            method, status, reply, body = line.split()[0], "200 OK", "Session: 1", ""
            if camera.password and headers.get("Authorization") != login:
                status, reply = "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"'
            elif method == b"DESCRIBE":
                reply, body = "Content-Type: application/sdp", DESCRIPTION
            elif method == b"SETUP":
                reply += "\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1"
            head = f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{reply}\r\n"
            self.wfile.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            if method == b"PLAY":
                return self._play()
        return None

    def _play(self) -> None:
        camera, numbers = self.server, count()
        for stamp in count(0, 90_000 // FRAMES_PER_SECOND):
            if camera.mode == "off" or camera.closing.wait(1 / FRAMES_PER_SECOND):
                return
            units = _key_frame(camera.level) if camera.mode == "streaming" else []
            for unit in units:
                kind = 96 | 0x80 * (unit is units[-1])
                packet = struct.pack("!BBHII", 0x80, kind, next(numbers) % 2**16, stamp, 1) + unit
                self.wfile.write(b"$\0" + struct.pack("!H", len(packet)) + packet)


@cache
def _key_frame(level: int) -> list[bytes]:
    """The units of one flat grey picture, each small enough for a packet."""
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = WIDTH, HEIGHT, "yuv420p"
    encoder.options = {"tune": "zerolatency", "threads": "1"}
    frame = av.VideoFrame.from_ndarray(np.full((HEIGHT, WIDTH, 3), level, np.uint8), "bgr24")
    stream = b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode()]))
    return re.split(b"\0?\0\0\1", stream)[1:]
