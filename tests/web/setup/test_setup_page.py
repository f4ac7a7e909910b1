"""Set-up in Chromium. The live check runs the shipped models, on the demo's dealt table."""

import pytest
from playwright.sync_api import expect

from juse.vision.sources.pictures import write_picture
from juse.web.live.settings import Style
from support.decks import lesson, rows_of, still_video
from support.footage import NetworkCamera
from support.waiting import wait_for
from tests.web.pointing import drag, tap
from tests.web.setup.forms import seat

# The demo's draw piles, clockwise from the bottom.
PILES = [(0.38, 0.81), (0.24, 0.28), (0.78, 0.60)]


def started(page, services, button):
    page.get_by_role("button", name=button).click()
    page.wait_for_url("**/tables/*")
    return services.tables.get(int(page.url.rpartition("/")[2]))


def names(page):
    return [field.input_value() for field in page.locator("#seats .name input").all()]


def picture_height(page):
    return page.locator(".viewfinder").bounding_box()["height"]


def test_from_the_first_visit_to_a_table_and_all_of_it_remembered(page, services, address):
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Demo video").check()
    expect(page.locator("#findings")).to_contain_text("Ready.")
    expect(page.locator("#mounting")).to_contain_text("cm away")
    expect(page.locator("#deal")).to_contain_text("Turn the last card face up")
    expect(page.locator(".marker")).to_have_count(3)

    page.locator(".marker").first.click()
    for name in ("Asha", "<script>", "Chami"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Swap seat 3 with seat 2").click()
    expect(page.locator(".marker .who")).to_have_text(["Asha", "Chami", "<script>"])
    page.get_by_label("Deals").first.check()
    expect(page.locator("#seats li").nth(1)).to_contain_text("starts")
    page.get_by_label("Learner").last.check()
    page.get_by_role("radio", name="Players call").check()
    page.get_by_label("must be played before a draw").check()
    page.get_by_label("Record video").uncheck()

    settings = started(page, services, "Start Juse").settings
    assert (settings.names, settings.first) == (("Asha", "Chami", "<script>"), 1)
    assert [*settings.places] == [pytest.approx(pile, abs=0.02) for pile in PILES]
    assert (settings.style, settings.options) == (Style.PLAYERS, {"strict-discards"})
    assert settings.learners == {"<script>"}

    page.goto(f"{address}setup")
    expect(page.locator("#findings")).to_contain_text("Ready.")
    assert started(page, services, "Start Juse").settings == settings


def test_seats_that_do_not_match_the_piles_are_told_and_adjusted(page, services, address):
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Demo video").check()
    expect(page.locator(".marker")).to_have_count(3)
    page.get_by_role("button", name="Add a player").click()
    expect(page.locator("#findings")).to_contain_text("4 players and 3 draw piles")
    page.get_by_role("button", name="Find seats again").click()
    expect(page.locator("#seats li")).to_have_count(3)
    expect(page.locator("#findings")).not_to_contain_text("4 players")

    page.locator(".marker circle").first.hover()
    page.mouse.down()
    page.locator(".viewfinder").hover()
    page.mouse.up()
    page.locator(".marker").nth(1).press("ArrowRight")
    page.get_by_label("Record video").uncheck()
    places = started(page, services, "Start Juse").settings.places
    assert [*places] == [pytest.approx(at, abs=0.01) for at in [(0.5, 0.5), (0.26, 0.28), PILES[2]]]


def test_a_pile_is_left_out_by_a_tap_or_a_drag_and_the_table_is_told(page, services, address):
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Demo video").check()
    expect(page.locator(".marker")).to_have_count(3)
    expect(page.locator("#play-area .outline")).to_have_count(1)
    page.get_by_role("button", name="Change the play area").click()
    for seats in (2, 3):
        tap(page, PILES[2])
        expect(page.locator(".marker")).to_have_count(seats)
        expect(page.locator("#play-area .left-out")).to_have_count(3 - seats)
    drag(page, (0.05, 0.05), (0.65, 0.98))
    expect(page.locator(".marker")).to_have_count(2)
    page.get_by_label("Record video").uncheck()

    table = started(page, services, "Start Juse")
    assert table.settings.bounds.outline[2] == pytest.approx((0.65, 0.98), abs=0.03)


def test_the_picture_keeps_its_size_while_a_seat_is_dragged(page, address):
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Demo video").check()
    expect(page.locator("#findings")).to_contain_text("Ready.")
    page.locator(".marker circle").first.hover()
    page.mouse.down()
    before = picture_height(page)
    page.get_by_role("button", name="Add a player").dispatch_event("click")
    expect(page.locator("#findings")).to_contain_text("4 players and 3 draw piles")
    assert picture_height(page) == before
    page.mouse.up()
    wait_for(lambda: picture_height(page) < before)


def test_on_a_phone_a_game_by_taps_draws_for_seats_and_is_changed_later(page, services, address):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="No camera").check()
    page.get_by_role("radio", name="Muggins").check()
    for number, name in enumerate(["Asha", "W" * 40, "asha"], start=1):
        page.get_by_label(f"Name at seat {number}").fill(name)
    page.get_by_role("button", name="Start Muggins").click()
    expect(page.locator("#problem")).to_contain_text("a name of their own")
    page.get_by_label("Name at seat 3").fill("Chami")
    page.get_by_role("button", name="Draw for seats").click()
    expect(page.locator("#drawn .card")).to_have_count(3)
    drawn = page.locator("#drawn bdi").all_inner_texts()
    page.get_by_role("button", name="Done").click()
    assert names(page) == drawn
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    table = started(page, services, "Start Muggins")
    assert (table.settings.source, table.settings.first) == (None, 1)
    assert list(table.settings.names) == drawn
    game = table.game_id
    page.goto(f"{address}setup?table={table.id}")
    page.get_by_label("Name of this table").fill("Kitchen")
    assert started(page, services, "Save") is table
    assert (table.settings.title, table.game_id) == ("Kitchen", game)


def test_a_camera_in_use_is_taken_only_after_asking(page, services, address, table):
    page.goto(f"{address}setup")
    page.get_by_role("button", name="Start Juse").click()
    expect(page.locator("#problem")).to_contain_text("Choose a camera first")
    page.get_by_role("radio", name="At Table 1").check()
    expect(page.locator("#problem")).to_be_empty()
    page.get_by_label("must be played before a draw").check()
    rules = "/rules/juse?layout=french&option=strict-discards"
    expect(page.locator("#rules-link")).to_have_attribute("href", rules)

    page.locator("#start").click()
    page.get_by_role("dialog", name="End Table 1?").get_by_role("button", name="Cancel").click()
    assert [*services.tables] == [table]
    page.locator("#start").click()
    assert [started(page, services, "End it and start")] == [*services.tables]


def test_a_stream_is_added_shown_as_lost_and_forgotten(page, address):
    with NetworkCamera(password="s3cret") as camera:
        page.goto(f"{address}setup")
        page.get_by_role("button", name="Add a stream").click()
        page.get_by_label("Address").fill(camera.url)
        page.get_by_label("User name").fill("admin")
        page.get_by_label("Password").fill("s3cret")
        page.keyboard.press("Enter")
        expect(page.locator("#findings")).to_contain_text("only 160 by 96 pixels")
        expect(page.get_by_label("Password")).to_have_value("")
        assert "s3cret" not in page.content()
        camera.mode = "off"
        expect(page.locator(".viewfinder")).to_contain_text("is lost")
        expect(page.locator("#findings")).to_be_empty()
        page.get_by_role("button", name="Forget this source").click()
        expect(page.get_by_role("radio", name="127.0.0.1")).to_have_count(0)


def test_a_deck_is_learned_from_a_video_and_photos_and_then_forgotten(page, address, tmp_path):
    rows = rows_of("totit")
    write_picture(tmp_path / "photo.jpg", lesson(rows[2:]))
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Totit").check()
    page.get_by_role("button", name="Learn my deck").click()
    page.get_by_label("A name for it").fill("<i>Ceki")
    page.get_by_label("30 faces").check()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".lesson-order .face")).to_have_count(30)
    expect(page.get_by_role("button", name="Take the picture")).to_be_hidden()
    page.keyboard.press("Escape")

    page.locator("#video-file").set_input_files(still_video(tmp_path / "a.mp4", lesson(rows[:2])))
    expect(page.locator("#picture")).to_be_visible()
    page.get_by_role("button", name="Learn my deck").click()
    page.get_by_role("button", name="Take the picture").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 of 3 rows")
    page.locator("dialog input[type=file]").set_input_files(tmp_path / "photo.jpg")
    page.get_by_role("button", name="They are right").click()
    expect(page.locator("#deck")).to_have_value("<i>Ceki")
    page.get_by_role("button", name="Forget this deck").click()
    page.get_by_role("button", name="Forget it").click()
    expect(page.locator("#deck")).to_have_value("french")


def test_last_times_names_go_to_the_nearest_piles_and_no_name_is_dropped(page, address):
    page.goto(f"{address}setup")

    def seated(seats, piles):
        script = """async ([seats, piles]) =>
            (await import("/static/setup/seating.js")).seatedAt(seats, piles)"""
        return [(each["name"], each["place"]) for each in page.evaluate(script, [seats, piles])]

    south, west, north, east = [0.5, 0.9], [0.1, 0.5], [0.5, 0.1], [0.9, 0.5]
    last_time = [seat("Asha", [0.2, 0.4]), seat("Bimal", [0.8, 0.6]), seat("Chami", [0.4, 0.8])]
    one_more = [("Asha", west), ("", north), ("Bimal", east), ("Chami", south)]
    assert seated(last_time, [south, west, north, east]) == one_more
    assert seated(last_time, [west, east]) == [("Asha", west), ("Bimal", east), ("Chami", None)]
    typed = [seat(), seat("Bimal"), seat(), seat()]
    assert seated(typed, [south, north]) == [("", south), ("Bimal", north)]
