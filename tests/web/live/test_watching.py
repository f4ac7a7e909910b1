"""A table with a camera, and a script in place of the models."""

import json
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from juse.vision.pipeline.from_looks import PileView
from juse.web.live import source_thread
from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.storage.database import StorageError
from juse.web.storage.store import Store
from support.footage import HEIGHT, WIDTH, NetworkCamera, write_video
from support.guests import Guest
from support.waiting import wait_for
from tests.web.live.tapping import act, moves_of, pile, shown
from tests.web.script import CORNERS, NAMES, Script, discards


def reach(table, phase):
    wait_for(lambda: table.phase == phase)
    with table.lock:
        return shown(table)


def test_a_viewer_who_follows_the_updates_sees_what_a_late_one_does(address, table, script):
    with Guest(address).socket() as socket:
        socket.join()
        socket.call("watch", table.id)
        while (event := socket.event())[0] != "snapshot":
            pass
        state = event[1]
        script.miss_the_centre()
        while not state["game"]["calls"]:
            _, update = socket.event()
            assert update["number"] == state["number"] + 1
            state |= update
    assert state == json.loads(json.dumps(shown(table)))
    assert state["sight"]["cards"][0]["card"] == "10D"


def test_what_is_shown_is_on_disk_by_then(services, address, table, script):
    with closing(Store(services.folder)) as disk:
        is_stored = []
        table.broadcast.listen(lambda _: is_stored.append(disk.log(1).entries == table.log.entries))
        script.miss_the_centre()
        table.stop()
        assert is_stored
        assert all(is_stored)
        [call] = shown(table)["game"]["calls"]
        assert Guest(address).ask(call["picture"]["url"]).body == disk.exhibit(1, call["id"]).jpeg
    assert Guest(address).ask(f"/page/tables/1/evidence/{10**30}/4.jpg").status == 404


def test_a_move_is_shown_only_once_a_full_disk_has_room_again(table, script, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    script.deal()
    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", fail)
        script.see(discards(0, "7H"))
        state = reach(table, "failed")
        assert (state["status"]["problem"], moves_of(state)) == ("The disk is full.", [])
    assert moves_of(reach(table, "following")) == ["Asha discards 7H."]


def test_a_fault_is_shown_and_the_same_game_is_taken_up_again(table, script):
    script.deal()
    script.fail(ZeroDivisionError())
    game = reach(table, "failed")["game"]["id"]
    assert act(table, "go-on")["game"]["id"] == game
    assert len(wait_for(lambda: script.resumed)) == 1


def test_the_picture_is_the_newest_frame_even_while_paused(address, table, camera, script):
    def level():
        answer = Guest(address).ask("/page/tables/1/picture.jpg")
        if answer.status != 200:
            return 0
        image = cv2.imdecode(np.frombuffer(answer.body, np.uint8), cv2.IMREAD_COLOR)
        assert image.shape == (HEIGHT, WIDTH, 3)
        return image.mean()

    assert wait_for(level) == pytest.approx(camera.level, abs=3)
    assert act(table, "pause")["status"]["phase"] == "paused"
    judged, camera.level = len(script.frame_times), 200
    wait_for(lambda: level() > 190)
    assert len(script.frame_times) == judged
    act(table, "go-on")
    wait_for(lambda: len(script.frame_times) > judged)


def test_a_foul_that_the_table_denies_is_gone_until_that_is_undone(table, script):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    game = act(table, "answer", question=script.suspect(), option=1)["game"]
    assert (game["calls"], game["question"], table.log.verdict.fouls) == ([], None, ())
    assert act(table, "undo")["game"]["question"]["options"] == [["Yes"], ["No"]]
    assert len(table.log.verdict.fouls) == 1


def test_a_question_is_answered_while_the_camera_is_lost(table, script, camera):
    script.deal()
    question = script.ask(discards(0, "7H"), discards(0, "7D"))
    assert shown(table)["game"]["question"]["picture"]["size"] == (WIDTH, HEIGHT)
    camera.mode = "off"
    assert "is lost" in reach(table, "lost")["status"]["problem"]
    assert moves_of(act(table, "answer", question=question, option=1)) == ["Asha discards 7D."]
    camera.mode = "streaming"
    assert reach(table, "following")["game"]["question"] is None
    assert (script.games, script.frame_times) == (1, sorted(script.frame_times))


def test_the_camera_s_last_move_is_struck_out_and_a_missed_one_is_tapped_in(table, script):
    script.miss_the_centre()
    state = act(table, "strike", time=shown(table)["game"]["moves"][-1]["time"])
    assert (len(moves_of(state)), state["game"]["calls"][0]["status"]) == (1, "withdrawn")
    move = {"from": pile("draw", 1), "card": "2C", "to": pile("discard", 1)}
    assert moves_of(act(table, "move", **move))[1] == "Bimal discards 2C."


def test_a_password_reaches_no_page_or_log_and_goes_with_its_table(home, caplog):
    with NetworkCamera(password="hunter2") as camera:
        source = camera.url.replace("//", "//admin:hunter2@") + "?key=hunter2"
        table = home.tables.open(TableSettings(source=source))
        camera.mode = "off"
        state = reach(table, "lost")
        home.tables.close(table.id)
    assert "is lost" in caplog.text
    with home.store.transaction() as sql:
        assert "hunter2" not in f"{state} {caplog.text} {table.settings} {[*sql.iterdump()]}"


def test_a_video_waits_for_a_viewer_ends_and_plays_again(services, address, script, tmp_path):
    video = str(write_video(tmp_path / "game.mp4", [0, 0.1, 0.2]))
    table = services.tables.open(TableSettings(source=video), wait_for_viewer=True)
    assert Guest(address).ask("/page/tables/1/picture.jpg").status == 204
    with Guest(address).socket() as socket:
        socket.join()
        socket.call("watch", table.id)
    reach(table, "ended")
    assert script.finishes == 1
    act(table, "next-deal")
    reach(table, "ended")
    assert script.frame_times == pytest.approx([0, 0.1, 0.2] * 2)


def test_gathering_the_cards_begins_the_next_game_with_names_in_their_places(
    services, table, script
):
    script.piles = tuple(
        PileView(tuple((x + 30 * seat, y) for x, y in CORNERS), "draw", seat) for seat in range(3)
    )
    script.deal(("P1", "P2", "P3"))
    script.see(discards(0, "7H"))
    act(table, "name", names=["Asha", "Bimal", "P3"])
    first = table.game_id
    script.gather()
    assert table.lineup.names == ("Bimal", "P3", "Asha")
    assert [round(x * WIDTH) for x, _ in table.lineup.places] == [110, 140, 80]
    assert shown(table)["match"]["dealer"] == "Asha"
    assert services.store.players(table.game_id) == services.store.players(first)
    assert services.store.players(first).keys() == {"Asha", "Bimal"}


def test_a_learner_is_never_hurried(services, table, script):
    script.deal()
    script.see(discards(0, "7H"))
    services.tables.change(table.id, replace(table.settings, learners={"Chami"}, thinking_time=9))
    wait_for(lambda: (script.thinking_time, script.unhurried) == (9, {2}))
    assert script.games == 1


def test_after_a_restart_the_watcher_has_its_looks_and_the_clock_runs_on(camera, tmp_path):
    before, after = Script(), Script()
    with closing(Services(tmp_path, watcher=before)) as services:
        table = services.tables.open(TableSettings(names=NAMES, source=camera.url))
        before.miss_the_centre()
        game = shown(table)["game"]
    camera.mode = "off"
    with closing(Services(tmp_path, watcher=after)) as services:
        services.tables.resume()
        [table] = services.tables
        assert json.dumps(reach(table, "lost")["game"]) == json.dumps(game)
        camera.mode = "streaming"
        after.see(discards(2, "2C"))
        assert len(moves_of(shown(table))) == 3
    assert len(after.resumed) == 4
    assert after.frame_times[0] > after.resumed[-1].time


def test_a_computer_that_cannot_keep_up_says_so(table, monkeypatch):
    monkeypatch.setattr(source_thread, "LOAD_SECONDS", 0)
    monkeypatch.setattr(source_thread, "OVERLOADED", 0)
    wait_for(lambda: "cannot keep up" in shown(table)["status"]["source"])
    monkeypatch.setattr(source_thread, "OVERLOADED", 2)
    wait_for(lambda: "cannot keep up" not in shown(table)["status"]["source"])
