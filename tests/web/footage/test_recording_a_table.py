import shutil
from types import SimpleNamespace

from juse.web.footage.index import clip_url
from juse.web.live.settings import TableSettings
from juse.web.live.table import Phase
from support.footage import WIDTH
from support.waiting import wait_for

PLAY = """async (url) => {
  const video = Object.assign(document.createElement("video"), { src: url, muted: true });
  const next = (event) => new Promise((resolve) => video.addEventListener(event, resolve));
  await video.play();
  video.currentTime = video.duration / 2;
  await next("seeked");
  return [video.videoWidth, video.duration];
}"""


def test_a_browser_plays_a_call_s_clip_at_once_and_the_game_afterwards(
    services, address, camera, script, page
):
    table = services.tables.open(TableSettings(source=camera.url))
    script.miss_the_centre()
    game, [call] = table.game_id, table.log.calls
    page.goto(f"{address}settings")
    assert page.evaluate(PLAY, clip_url(game, call))[0] == WIDTH
    services.tables.close(table.id)
    stretch = services.footage.stretches(game)[0]
    width, seconds = page.evaluate(PLAY, stretch.url)
    assert width == WIDTH
    assert abs(seconds - (stretch.end - stretch.start)) < 1


def test_a_full_disk_stops_the_recording_and_not_the_game(services, camera, script, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    table = services.tables.open(TableSettings(source=camera.url))
    script.miss_the_centre()
    wait_for(lambda: table.phase is Phase.FOLLOWING)
    assert services.store.log(table.game_id).calls
    services.tables.close(table.id)
    assert services.footage.stretches(table.game_id) == []
    assert services.footage.status().is_stopped


def test_with_recording_off_no_video_is_written(services, camera, script):
    table = services.tables.open(TableSettings(source=camera.url, record=False))
    script.miss_the_centre()
    services.tables.close(table.id)
    services.footage.close()
    assert not (services.folder / "footage").exists()
