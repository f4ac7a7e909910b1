"""The play area of a table: who may change it, what it outlasts, and the page's drag and tap."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from juse.vision.detection.sightings import Bounds
from juse.web.access.roles import Role
from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.storage.database import StorageError
from juse.web.storage.store import Store
from support.footage import HEIGHT, WIDTH
from support.guests import Guest, guest
from support.waiting import wait_for
from tests.web.live.tapping import act, by_taps, shown
from tests.web.pointing import drag, tap
from tests.web.script import Script, discards

SAID = {"outline": [[0.25, 0.25], [0.75, 0.25], [0.75, 1], [0.25, 1]], "left_out": [[0.5, 0.5]]}
BOUNDS = Bounds(((0.25, 0.25), (0.75, 0.25), (0.75, 1), (0.25, 1)), ((0.5, 0.5),))
IN_PIXELS = BOUNDS.scaled(WIDTH, HEIGHT)
MOVED = Bounds(((0, 0), (0.5, 0), (0.5, 0.75), (0, 0.75)), ((0.25, 0.25),))


def post(device, table, **changes):
    path = f"/page/tables/{table.id}/acts/play-area"
    return device.ask(path, {"game": table.game_id} | SAID | changes)


def stored_bounds(services, table):
    return [look.bounds for look in services.store.looks(table.game_id) if look.bounds]


def test_new_bounds_are_shown_at_once_and_stored_in_one_look(services, address, table, script):
    script.deal()
    game = table.game_id
    assert post(Guest(address), table).status == 200
    assert json.loads(json.dumps(shown(table)["sight"]["play_area"]["bounds"])) == SAID
    script.see(discards(0, "7H"), discards(1, "2C"))
    assert (table.game_id, stored_bounds(services, table)) == (game, [Bounds(), IN_PIXELS])


def test_only_the_referee_changes_it_and_only_for_a_camera(services, address, table):
    assert post(guest(services, Role.VIEWER, table=table.id), table).status == 403
    assert post(guest(services, Role.PLAYER, table=table.id, player="Asha"), table).status == 403
    assert "no play area" in post(Guest(address), by_taps(services)).json["problem"]
    assert table.settings.bounds == Bounds()


def test_bad_bounds_are_explained_and_change_nothing(address, table):
    for changes, words in [
        ({"outline": None}, "$.outline"),
        ({"outline": [[0, 0], [1, 1]]}, "3 to 32 corners"),
        ({"outline": [[0, 0], [1, 0], [1, 1]] * 11}, "3 to 32 corners"),
        ({"outline": [[0, 0], [1, 0], [1, 0.05], [0, 0.05]]}, "too small"),
        ({"outline": [[0.5, 0.5]] * 4}, "too small"),
        ({"left_out": [[0, 0]] * 33}, "at most 32 things"),
        *(({"left_out": [point]}, "two numbers") for point in ([0, -11], [1e300, 0])),
        *(({"left_out": [point]}, "$.left_out[0]") for point in (["0", 0], [0], None)),
    ]:
        answer = post(Guest(address), table, **changes)
        assert (answer.status, words in answer.json["problem"]) == (400, True), answer.json
    assert table.settings.bounds == Bounds()


def test_bounds_outlast_a_lost_camera_and_follow_it_into_the_next_deal(
    services, table, script, camera
):
    script.deal()
    camera.mode = "off"
    wait_for(lambda: table.phase == "lost")
    act(table, "play-area", **SAID)
    camera.mode = "streaming"
    script.see(discards(0, "7H"))
    assert script.bounds == IN_PIXELS
    script.bounds = MOVED.scaled(WIDTH, HEIGHT)
    script.gather()
    script.look()
    assert stored_bounds(services, table) == [MOVED.scaled(WIDTH, HEIGHT)]
    assert table.settings.bounds == MOVED


def test_bounds_whose_look_a_full_disk_refused_go_into_a_later_one(
    services, table, script, monkeypatch
):
    def fail(*_):
        raise StorageError("The disk is full.")

    script.deal()
    act(table, "play-area", **SAID)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", fail)
        script.look()
    script.look()
    assert stored_bounds(services, table)[-1] == IN_PIXELS


@pytest.mark.parametrize("is_dealt", [False, True])
@pytest.mark.parametrize("is_in_a_look", [False, True])
def test_bounds_outlast_a_restart(camera, tmp_path, is_dealt, is_in_a_look):
    before, after = Script(), Script()
    with closing(Services(tmp_path, watcher=before)) as services:
        table = services.tables.open(TableSettings(source=camera.url, record=False))
        if is_dealt:
            before.deal()
        act(table, "play-area", **SAID)
        if is_in_a_look:
            before.look()
    with closing(Services(tmp_path, watcher=after)) as services:
        services.tables.resume()
        [table] = services.tables
        after.look()
        assert (after.bounds, table.area.bounds) == (IN_PIXELS, BOUNDS)
        # Said again, they would not follow a camera that was moved in the meantime.
        is_said_again = services.store.looks(table.game_id)[-1].bounds is not None
        assert is_said_again != (is_dealt and is_in_a_look)


def test_the_page_says_what_is_lacking_and_takes_a_drag_a_tap_and_keys(
    page, address, table, script
):
    def comes_to(outline, left_out):
        wait_for(lambda: table.settings.bounds == Bounds(outline, left_out))

    page.goto(f"{address}tables/{table.id}")
    expect(page.locator("h1")).to_have_text("Looking for the table")
    script.lacking = "Juse sees a face-down pile, and needs 2 piles."
    script.look()
    expect(page.locator("#detail")).to_have_text(script.lacking)
    expect(page.locator("#play-area .outline")).to_have_count(1)

    page.get_by_role("button", name="Change the play area").click()
    drag(page, (0.2, 0.2), (0.25, 0.9))
    expect(page.get_by_role("alert")).to_contain_text("too small")
    drag(page, (0.25, 0.25), (0.75, 1.05))
    outline = wait_for(lambda: table.settings.bounds.outline)
    assert [*outline] == [pytest.approx(corner, abs=0.005) for corner in BOUNDS.outline]
    tap(page, (0.52, 0.5))
    comes_to(outline, ((0.5, 0.469),))
    expect(page.locator("#play-area .tapped")).to_have_count(1)
    tap(page, (0.48, 0.45))
    comes_to(outline, ())
    page.get_by_role("button", name="Find it automatically").click()
    comes_to((), ())
    page.get_by_role("button", name="Done").click()

    script.deal()
    expect(page.get_by_role("button", name="Change the play area")).to_be_hidden()
    page.keyboard.press("m")
    page.get_by_role("button", name="Change the play area").click()
    for key in ["ArrowUp", "Enter"]:
        page.keyboard.press(key)
    comes_to((), ((0.5, 0.469),))
    page.keyboard.down("Shift")
    for key in ["ArrowLeft", "ArrowUp"] * 5:
        page.keyboard.press(key)
    page.keyboard.up("Shift")
    comes_to(((0.5, 0.475), (0.375, 0.475), (0.375, 0.35), (0.5, 0.35)), ((0.5, 0.469),))
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Done")).to_be_hidden()

    page.goto(f"{address}tables/{table.id}?tv")
    expect(page.locator("#play-area .tapped")).to_have_count(1)
    expect(page.locator("#play-area-controls")).to_have_attribute("hidden", "")
