"""Real cameras that stall, close and return, under a game in progress."""

from contextlib import closing
from threading import Event

import pytest

from juse.vision.sources.frames import Frame, SourceError
from juse.web.cameras import connections
from juse.web.cameras.feeds import open_feed
from juse.web.live.settings import TableSettings
from juse.web.live.table import Phase
from support.footage import NetworkCamera
from support.guests import Guest
from support.rtsp import RtspCamera
from support.waiting import wait_for
from tests.web.script import discards


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 2.0)
    monkeypatch.setattr(connections, "RETRY_SECONDS", 0.5)


@pytest.mark.parametrize("kind", [NetworkCamera, RtspCamera])
def test_a_camera_that_stalls_closes_and_returns_loses_no_game(kind, services, script, caplog):
    with kind(password="secret") as camera:
        source = camera.url.replace("//", "//admin:secret@")
        table = services.tables.open(TableSettings(source=source, record=False))
        script.deal()
        script.see(discards(0, "2C"))
        game = table.game_id
        for seat, card, fault, level in [(1, "5S", "stalled", 120), (2, "8H", "off", 200)]:
            camera.mode = fault
            wait_for(lambda: table.phase is Phase.LOST)
            camera.level, camera.mode = level, "streaming"
            wait_for(lambda: table.phase is Phase.FOLLOWING)
            frame = wait_for(lambda: table.frame)
            assert frame.bgr().mean() == pytest.approx(level, abs=4)
            script.see(discards(seat, card))
    assert table.game_id == game
    assert [str(move.card) for move in services.store.log(game).record.events] == ["2C", "5S", "8H"]
    assert script.frame_times == sorted(script.frame_times)
    assert script.frame_times[-1] > connections.SILENCE_SECONDS
    assert "secret" not in caplog.text


def test_a_camera_that_never_answers_holds_up_nothing_else(address, services, table, script):
    laptop = Guest(address)
    with NetworkCamera() as hung:
        hung.mode = "stalled"
        added = laptop.ask(
            "/page/cameras/address", {"address": hung.url, "user": "", "password": ""}
        )
        picture = f"/page/cameras/{added.json['id']}/picture.jpg"
        wait_for(lambda: laptop.ask(picture).status == 204 and hung.requests)
        script.deal()
        script.see(discards(0, "2C"))
        assert len(table.log.record.events) == 1
        assert laptop.ask(picture).status != 200
        hung.mode = "streaming"
        wait_for(lambda: laptop.ask(picture).status == 200)


def test_feeds_share_one_connection_until_the_last_is_closed(camera):
    with closing(open_feed(camera.url)) as first:
        with closing(open_feed(camera.url)) as second:
            assert next(second.play(Event())).time == 0
        frames = first.play(Event())
        assert [isinstance(next(frames), Frame) for _ in range(5)] == [True] * 5
        assert camera.requests == 1
    with closing(open_feed(camera.url)):
        assert camera.requests == 2


def test_a_fast_camera_is_read_no_faster_than_is_needed(camera):
    with closing(open_feed(camera.url)) as feed:
        frames = feed.play(Event())
        times = [next(frames).time for _ in range(21)]
    assert times[-1] > 18 / connections.MAX_FRAMES_PER_SECOND


def test_a_camera_that_is_off_is_refused_or_else_waited_for(camera):
    camera.mode = "off"
    with pytest.raises(SourceError, match="cannot be opened"):
        open_feed(camera.url)
    with closing(open_feed(camera.url, wait=False)) as feed:
        arrivals = feed.play(Event())
        assert isinstance(next(arrivals), SourceError)
        camera.mode = "streaming"
        assert wait_for(lambda: isinstance(next(arrivals), Frame))
