import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from simple_websocket import Client

from juse.web.database import StorageError
from juse.web.service import running_service
from juse.web.store import Store
from tests.footage import HEIGHT, WIDTH, NetworkCamera, write_video
from tests.waiting import PATIENCE_SECONDS, wait_for
from tests.web.script import discards

HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


def ask(address, path, body=None, **headers):
    """GET, or POST `body` as JSON. Gives the status and the content."""
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE_SECONDS)) as connection:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            headers = {"Content-Type": "application/json"} | headers
            connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read()


class Viewer:
    """Speaks Socket.IO as the page does, and checks that no update is skipped."""

    def __init__(self, socket):
        self._socket = socket
        socket.send("40")
        self.state = self._receive("snapshot")

    def until(self, condition):
        while not condition(self.state):
            update = self._receive("update")
            assert update["number"] == self.state["number"] + 1
            self.state |= update
        return self.state

    def until_phase(self, phase):
        return self.until(lambda state: state["status"]["phase"] == phase)["status"]

    def _receive(self, wanted):
        while packet := self._socket.receive(PATIENCE_SECONDS):
            if packet == "2":
                self._socket.send("3")
            elif packet.startswith(f'42["{wanted}"'):
                return json.loads(packet[2:])[1]
        pytest.fail(f"no {wanted} came")


@contextmanager
def viewing(address):
    url = f"ws://{urlsplit(address).netloc}/socket.io/?EIO=4&transport=websocket"
    with closing(Client.connect(url)) as socket:
        yield Viewer(socket)


def test_a_late_viewer_sees_what_an_early_one_does(address, script):
    with viewing(address) as early:
        early.until_phase("looking")
        script.miss_the_centre()
        followed = early.until(lambda state: state["game"]["calls"])
    with viewing(address) as late:
        assert late.state == followed
    assert followed["status"]["phase"] == "following"
    assert followed["sight"]["cards"][0]["card"] == "10D"


def test_what_was_shown_is_on_disk(address, script, tmp_path):
    script.miss_the_centre()
    with closing(Store(tmp_path)) as store:
        assert store.log(1).entries == script.log.entries
        assert len(store.looks(1)) == 4
        assert ask(address, "/page/games/1/evidence/4.jpg") == (200, store.exhibit(1, 4).jpeg)
    assert ask(address, "/page/games/1/evidence/3.jpg")[0] == 404
    assert ask(address, f"/page/games/{10**30}/evidence/4.jpg")[0] == 404


def test_what_cannot_be_stored_is_not_shown(address, script, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    script.deal()
    monkeypatch.setattr(Store, "append", fail)
    with viewing(address) as viewer:
        script.see(discards(0, "7H"), wait=False)
        assert viewer.until_phase("failed")["problem"] == "The disk is full."
        assert viewer.state["game"]["moves"] == []


def test_a_fault_is_shown_and_a_new_game_recovers(address, script):
    with viewing(address) as viewer:
        script.fail(ZeroDivisionError())
        viewer.until_phase("failed")
        ask(address, "/page/new-game", [])
        assert viewer.until_phase("looking")["problem"] is None


def test_the_picture_is_the_newest_frame(address, camera):
    def level():
        status, jpeg = ask(address, "/page/picture.jpg")
        if status != 200:
            return 0
        image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert image.shape == (HEIGHT, WIDTH, 3)
        return image.mean()

    assert wait_for(level) == pytest.approx(camera.level, abs=3)
    camera.level = 200
    wait_for(lambda: level() > 190)


def test_a_game_goes_on_after_the_camera_is_lost(address, script, camera):
    script.deal()
    with viewing(address) as viewer:
        camera.mode = "off"
        assert "is lost" in viewer.until_phase("lost")["problem"]
        camera.mode = "streaming"
        viewer.until_phase("following")
    assert script.games == 1
    assert script.frame_times == sorted(script.frame_times)


def test_a_password_reaches_no_page_log_or_file(script, tmp_path, caplog):
    with NetworkCamera(password="secret") as camera:
        source = camera.url.replace("//", "//admin:secret@") + "?key=secret"
        with running_service(source, 0, tmp_path, script) as address, viewing(address) as viewer:
            camera.mode = "off"
            viewer.until_phase("lost")
    assert "is lost" in caplog.text
    assert "secret" not in f"{viewer.state} {caplog.text}"
    assert not any(b"secret" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_video_waits_for_a_viewer_ends_and_replays(script, tmp_path):
    video = str(write_video(tmp_path / "game.mp4", [0, 0.1, 0.2]))
    with running_service(video, 0, tmp_path, script, wait_for_viewer=True) as address:
        assert ask(address, "/page/picture.jpg")[0] == 204
        assert script.frame_times == []
        with viewing(address) as viewer:
            viewer.until_phase("ended")
            assert script.finishes == 1
            assert ask(address, "/page/new-game", [" Asha ", "", "Bimal"])[0] == 202
            viewer.until(lambda state: state["game"]["id"] == 2)
            viewer.until_phase("looking")
            viewer.until_phase("ended")
    assert script.frame_times == pytest.approx([0, 0.1, 0.2] * 2)
    assert script.names == ("Asha", "Bimal")


def test_the_next_deal_is_a_new_game_from_the_same_feed(address, script, tmp_path):
    with viewing(address) as viewer:
        ask(address, "/page/new-game", ["Asha", "Bimal"])
        viewer.until(lambda state: state["game"]["id"] == 2)
        script.names = ("Asha", "Bimal", "P3")
        script.frame_times.clear()
        script.miss_the_centre()
        first = script.log
        script.gather()
        assert viewer.until(lambda state: state["game"]["id"] == 3)["game"]["calls"] == []
        script.deal()
        seats = viewer.until(lambda state: state["game"]["table"])["game"]["table"]["seats"]
    assert [seat["name"] for seat in seats] == ["Bimal", "P3", "Asha"]
    assert script.games == 2
    assert script.frame_times == sorted(script.frame_times)
    with closing(Store(tmp_path)) as store:
        assert (store.log(2).entries, store.log(3).entries) == (first.entries, script.log.entries)
        assert store.players(3) == store.players(2)


def test_names_that_cannot_play_are_refused_with_the_reason(address, script):
    for names, reason in [
        (["Asha"], "2 to 8 players"),
        (list("abcdefghi"), "2 to 8 players"),
        (["Asha", "ASHA"], "a name of their own"),
        (["Asha", "B" * 41], "at most 40 characters"),
        (["Asha", "Bi\x00mal"], "printable"),
        (["Asha", "\ud800"], "printable"),
        (["Asha", 7], "a list of texts"),
        ({"names": []}, "a list of texts"),
    ]:
        status, answer = ask(address, "/page/new-game", names)
        assert status == 400
        assert reason in json.loads(answer)["problem"]
    assert ask(address, "/page/new-game", ["A" * 20_000])[0] == 413
    assert script.games == 1


def test_only_the_service_s_own_page_is_answered(address, script):
    port = urlsplit(address).port
    for path in ("/", "/page/picture.jpg", HANDSHAKE):
        own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
        assert ask(address, path, **own)[0] in (200, 204)
        assert ask(address, path, Host=f"localhost.other.example:{port}")[0] == 403
        for origin in ("http://other.example", f"http://127.0.0.1:{port + 1}", "null"):
            assert ask(address, path, Origin=origin)[0] == 403
    assert ask(address, "/page/new-game", [], Origin="http://other.example")[0] == 403
    assert ask(address, "/page/new-game", [], **{"Content-Type": "text/plain"})[0] == 415
    assert script.games == 1
