import subprocess
import sys
import threading
from itertools import islice
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import cv2_enumerate_cameras
import pytest

from juse.vision.sources import capture, webcams
from juse.vision.sources.camera import Camera, _frame_of, camera_address, camera_name
from juse.vision.sources.frames import SourceError
from juse.web.server.certificate import provide_certificate
from support.footage import HEIGHT, WIDTH, NetworkCamera, picture, write_video
from support.rtsp import RtspCamera
from support.waiting import TIMEOUT_SECONDS, wait_for


@pytest.fixture
def server():
    with NetworkCamera() as server:
        yield server


@pytest.mark.parametrize(
    ("source", "address"),
    [
        ("0", 0),
        ("/dev/video2", "/dev/video2"),
        ("webcam:3fa2c81b09de", "webcam:3fa2c81b09de"),
        ("RTSP://camera.example/Live", "rtsp://camera.example/Live"),
        ("game.mp4", None),
        (r"C:\films\game.mp4", None),
        ("²", None),
    ],
)
def test_sources_are_told_apart(source, address):
    assert camera_address(source) == address


@pytest.mark.parametrize(
    "source",
    [
        "file:///game.mp4",
        "admin:secret@camera.example/live",
        "rtsp:/admin:secret@camera.example/live",
        "rtsp//camera.example/secret",
        "camera.example/video?password=secret",
    ],
)
def test_a_mistyped_address_is_refused_without_being_repeated(source):
    with pytest.raises(SourceError, match="must start with") as raised:
        camera_address(source)
    assert "secret" not in str(raised.value)


def test_a_file_may_have_a_name_like_an_address(tmp_path):
    (tmp_path / "game@club.mp4").touch()
    assert camera_address(str(tmp_path / "game@club.mp4")) is None


@pytest.mark.parametrize(
    "url",
    [
        "rtsp://admin:secret@camera.example:554/live",
        "rtsp://admin:se/cret@camera.example/live",
        "rtsp://admin:se@cret@camera.example/live",
        "http://camera.example/video?password=secret",
        "http://camera.example?password=se@cret",
        "rtsp://admin:secret",
        "rtsp://camera.example/user=admin_password=secret",
    ],
)
def test_a_name_never_holds_a_password(url):
    assert "cret" not in camera_name(url)


def test_an_absent_camera_gets_one_line(capfd):
    with pytest.raises(SourceError, match=r"^Camera 63 cannot be opened: it is not connected"):
        Camera(63)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", [NetworkCamera, RtspCamera])
def test_a_password_is_used_and_never_shown(kind, capfd):
    with kind(password="right-secret") as server:
        with Camera(server.url.replace("//", "//admin:right-secret@")) as camera:
            assert camera.read().size == (WIDTH, HEIGHT)
        with pytest.raises(SourceError, match=r"cannot be opened: it refuses the user") as raised:
            Camera(server.url.replace("//", "//admin:wrong-secret@"))
    assert "secret" not in f"{raised.value} {camera.name} {capfd.readouterr()}"


@pytest.mark.parametrize("kind", [NetworkCamera, RtspCamera])
def test_a_password_goes_only_to_a_camera_whose_certificate_is_trusted(kind, tmp_path, monkeypatch):
    provide_certificate(pem := tmp_path / "camera.pem", "127.0.0.1")
    with kind("secret", pem) as server:
        url = server.url.replace("//", "//admin:secret@")
        with pytest.raises(SourceError, match="its certificate is not trusted"):
            Camera(url)
        assert server.requests == server.sent == 0
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        Camera(url).close()


def test_a_proxy_is_told_nothing(server, monkeypatch):
    with NetworkCamera() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.delenv("no_proxy", raising=False)
        Camera(server.url).close()
    assert (proxy.requests, server.requests) == (0, 1)


def test_a_slow_reader_gets_the_newest_frame(server):
    with Camera(server.url) as camera:
        first = camera.read()
        for level in (120, 200):
            server.level, target = level, server.sent + 40
            wait_for(lambda target=target: server.sent > target)
        newest = camera.read()
    assert newest.bgr().mean() == pytest.approx(200, abs=3)
    assert newest.time > first.time == 0


def test_an_mjpeg_stream_is_passed_on_undecoded(server):
    with Camera(server.url) as camera:
        assert camera.read().jpeg.startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("driver", "heeds_mjpeg", "kind"),
    [("V4L2", True, "jpeg"), ("V4L2", False, "bgr24"), ("DSHOW", True, "bgr24")],
)
def test_a_webcam_is_asked_for_1080p_and_gives_jpeg_if_it_can(
    monkeypatch, driver, heeds_mjpeg, kind
):
    settings, image = {}, picture(0)
    jpeg = cv2.imencode(".jpg", image)[1].reshape(1, -1)
    webcam = SimpleNamespace(
        isOpened=lambda: True,
        getBackendName=lambda: driver,
        set=settings.__setitem__,
        get=settings.get if heeds_mjpeg else lambda _: 0,
        grab=lambda: True,
        retrieve=lambda: (True, image if settings.get(cv2.CAP_PROP_CONVERT_RGB, 1) else jpeg),
    )
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: webcam)
    given, content = next(capture._webcam(0))()
    assert (given, settings[cv2.CAP_PROP_FRAME_HEIGHT]) == (kind, 1080)
    assert _frame_of(content.tobytes(), given, content.shape).size == (WIDTH, HEIGHT)


def test_directshow_is_not_asked_for_frames_without_a_pause(monkeypatch):
    webcam, pauses = Mock(getBackendName=lambda: "DSHOW"), []
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: webcam)
    monkeypatch.setattr(capture, "time", SimpleNamespace(sleep=pauses.append))
    assert len(list(islice(capture._webcam(0), 4))) == 4
    assert len(pauses) == 3 and all(pauses)


def test_a_webcam_is_found_again_under_another_number_and_no_other_is_taken_for_it(monkeypatch):
    def plug_in(*paths):
        found = [SimpleNamespace(index=n, name="USB Camera", path=p) for n, p in enumerate(paths)]
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda _: found)

    plug_in("overhead")
    [(_, overhead)] = webcams._ask_driver()
    plug_in("in the lid", "overhead")
    assert webcams.device_of(camera_address(overhead.source)) == 1
    plug_in("in the lid")
    with pytest.raises(capture.CaptureError, match=r"^unplugged$"):
        next(capture._webcam(overhead.source))


def test_a_child_waits_on_its_parent_by_another_handle_than_standard_input():
    program = """
from juse.vision.sources.parent_pipe import take_parent_pipe
pipe = take_parent_pipe()
print(open(0).read(), pipe.read())
"""
    said = subprocess.check_output([sys.executable, "-P", "-c", program], input="?", text=True)
    assert said == " b'?'\n"


def test_closing_ends_a_read_that_hangs(server):
    camera = Camera(server.url, silence_seconds=10 * TIMEOUT_SECONDS)
    server.mode = "stalled"
    threading.Timer(0.5, camera.close).start()
    assert len(list(iter(camera.read, None))) < 100
    assert camera.read() is None


def test_a_recording_behind_a_url_plays_in_real_time_and_ends(server, tmp_path):
    server.recording = write_video(tmp_path / "game.mkv", [n / 10 for n in range(30)])
    with Camera(server.url) as camera:
        frames = list(iter(camera.read, None))
    assert frames[-1].time > 1.5
