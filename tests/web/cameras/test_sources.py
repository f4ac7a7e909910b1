"""Adding, previewing, remembering and forgetting sources."""

from contextlib import closing

import pytest

from juse.vision.sources.frames import SourceError
from juse.vision.sources.webcams import Webcam, list_webcams
from juse.web.access.roles import Role
from juse.web.cameras import connections, viewfinders
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.setup import sources
from juse.web.views.pictures import to_jpeg
from support.footage import NetworkCamera, write_video
from support.footage import picture as picture_of
from support.guests import Guest, guest
from support.waiting import wait_for
from tests.web.setup.forms import form

PASSWORD = "s3cret/@:# é"


@pytest.fixture
def laptop(address):
    return Guest(address)


def add(laptop, address, user="", password=""):
    return laptop.ask(
        "/page/cameras/address", {"address": address, "user": user, "password": password}
    )


def picture(laptop, camera):
    return laptop.ask(f"/page/cameras/{camera['id']}/picture.jpg")


def upload(device, path, content):
    with closing(device.connection()) as connection:
        connection.request("POST", path, content, device.headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def names(laptop, query=""):
    return [camera["name"] for camera in laptop.ask(f"/page/cameras{query}").json["cameras"]]


def test_a_password_works_is_remembered_and_is_never_shown(tmp_path, script, capfd, caplog):
    shown = []
    with NetworkCamera(password=PASSWORD) as server:
        with running_service(Services(tmp_path, watcher=script), 0) as address:
            laptop = Guest(address)
            wrong = add(laptop, server.url, "admin", "s3cret-typo").json
            shown.append(wait_for(lambda: (it := picture(laptop, wrong)).status == 400 and it.json))
            assert "refuses the user name or password" in shown[0]["problem"]
            camera = add(laptop, server.url, "admin", PASSWORD).json
            assert len(names(laptop)) == 2  # With the demo.
            table = laptop.ask("/page/setup/tables", form(camera=camera["id"])).json["table"]
        with running_service(Services(tmp_path, watcher=script), 0) as address:
            laptop = Guest(address)
            assert laptop.ask("/page/setup").json["form"]["camera"] == camera["id"]
            wait_for(lambda: picture(laptop, camera).status == 200)
            paths = ["/page/cameras", "/page/setup", f"/page/setup?table={table}"]
            shown += [wrong, camera, *(laptop.ask(path).json for path in paths)]
            with laptop.socket() as socket:
                socket.join()
                socket.call("watch", table)
                shown.append(socket.event())
    assert "s3cret" not in f"{shown} {capfd.readouterr()} {caplog.text}"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Give the address"),
        ("rtsp://camera.example/a\nb", "on one line"),
        ("ftp://admin:s3cret@camera.example/", "must start with"),
        ("admin:s3cret@camera.example/live", "must start with"),
        ("192.168.1.20/s3cret", "Begin a stream's address"),
        ("rtsp://" + "s3cret" * 500, "at most 2,000"),
        ("/no/such/game.mp4", "does not exist"),
        ("phone:two words", "A phone is named"),
    ],
)
def test_a_bad_address_is_explained_and_not_kept(laptop, typed, words):
    answer = add(laptop, typed)
    assert answer.status == 400
    assert words in answer.json["problem"]
    assert b"s3cret" not in answer.body
    assert names(laptop) == ["Demo video"]


def test_webcams_are_listed_by_name_and_one_that_fails_says_why(laptop, monkeypatch):
    monkeypatch.setattr(sources, "list_webcams", lambda: [Webcam("63", "Overhead")])
    assert names(laptop, "?search") == ["Overhead", "Demo video"]
    webcam = laptop.ask("/page/cameras").json["cameras"][0]
    assert "not connected" in wait_for(lambda: picture(laptop, webcam).body).decode()


def test_the_drivers_can_be_asked_for_webcams():
    assert Webcam("0", "Camera 0") not in list_webcams()  # That is what a failure gives.


def test_a_preview_lets_the_camera_go_when_nobody_looks(laptop, camera, monkeypatch):
    stream = add(laptop, camera.url).json
    wait_for(lambda: picture(laptop, stream).status == 200)
    monkeypatch.setattr(viewfinders, "IDLE_SECONDS", 0.1)
    wait_for(lambda: not camera.viewers)


def test_a_video_is_copied_previewed_and_deleted_when_forgotten(laptop, services, tmp_path):
    content = write_video(tmp_path / "game.mp4").read_bytes()
    status, problem = upload(laptop, "/page/cameras/video?name=notes.txt", b"no video")
    assert (status, "notes.txt is not" in problem, str(services.folder) in problem) == (
        400,
        True,
        False,
    )
    assert upload(laptop, "/page/cameras/video?name=../../our%20game.mp4", content)[0] == 200
    [copy] = (services.folder / "sources").glob("*/*")
    video = laptop.ask("/page/cameras").json["cameras"][0]
    assert video["name"].endswith("our game.mp4")
    wait_for(lambda: picture(laptop, video).status == 200)
    assert laptop.ask(f"/page/cameras/{video['id']}/forget", {}).status == 200
    assert (copy.exists(), names(laptop)) == (False, ["Demo video"])


def test_a_source_in_use_cannot_be_forgotten(laptop, camera):
    stream = add(laptop, camera.url).json
    laptop.ask("/page/setup/tables", form(camera=stream["id"]))
    assert (
        "Close that table" in laptop.ask(f"/page/cameras/{stream['id']}/forget", {}).json["problem"]
    )


def test_each_table_gets_a_phone_of_its_own(laptop):
    first = laptop.ask("/page/cameras/phone", {}).json
    assert laptop.ask("/page/cameras/phone", {}).json == first
    assert laptop.ask("/page/setup/tables", form(camera=first["id"])).status == 200
    assert laptop.ask("/page/cameras/phone", {}).json["name"] == "Phone 2"


def test_only_a_camera_may_send_pictures_and_only_good_ones(services):
    path, phone = "/page/phone/picture?sender=a", guest(services, Role.CAMERA, camera=7)
    jpeg = to_jpeg(picture_of(0), 160)
    assert upload(guest(services, Role.VIEWER), path, jpeg)[0] == 403
    assert phone.ask("/page/cameras").status == 403
    assert "not a JPEG" in upload(phone, path, b"hello")[1]
    assert "Phone 7" in upload(phone, path, jpeg)[1]
    with phone.socket() as socket:
        assert socket.join("/camera")
        assert "is a JPEG" in socket.call("picture", "text", "a", namespace="/camera")["problem"]


def test_a_second_phone_with_the_same_link_waits_its_turn(monkeypatch):
    line, jpeg = connections.PhoneConnection("1"), to_jpeg(picture_of(0), 160)
    monkeypatch.setattr(connections, "HANDOVER_SECONDS", 1000)
    line.receive(jpeg, "first")
    with pytest.raises(SourceError, match="Another phone"):
        line.receive(jpeg, "second")
    monkeypatch.setattr(connections, "HANDOVER_SECONDS", 0)
    line.receive(jpeg, "second")
    assert line.news(None, 0).jpeg == jpeg
