"""The dashboard in Chromium, with a script in place of the models."""

import re

import pytest
from playwright.sync_api import expect

from juse.referee import Capture, Card, Recount, Undo
from juse.vision.pipeline import PileView
from juse.web.service import running_service
from tests.footage import write_video
from tests.web.script import CORNERS, Script, builds, discards

LONG_ENOUGH_MS = 15_000


@pytest.fixture
def page(page, address):
    page.clock.install()
    page.goto(address)
    expect(page.locator("h1")).to_have_text("Looking for the table")
    return page


def test_the_table_and_the_moves_follow_the_game(page, script):
    script.deal()
    script.see(discards(0, "7H"))
    expect(page.locator("h1")).to_have_text("Bimal to play")
    expect(page.locator(".seat[aria-current=true]")).to_contain_text("Bimal")
    expect(page.locator("#centre").get_by_label("10 of diamonds")).to_be_visible()
    expect(page.locator(".seat").first.get_by_label("7 of hearts")).to_be_visible()
    expect(page.locator("#moves")).to_contain_text("Asha discards 7")
    expect(page.locator("#overlay")).to_have_text("Asha10")


def test_a_call_is_shown_dismissed_and_reopened_by_keyboard(page, script):
    script.miss_the_centre()
    alert = page.get_by_role("alertdialog")
    expect(alert.get_by_role("heading").first).to_have_text("Juse! Bimal")
    expect(alert.locator("#alert-why")).to_contain_text("fits the centre")
    expect(alert.locator("#alert-right").get_by_label("jack of diamonds")).to_be_visible()
    expect(alert.get_by_role("listitem")).to_have_count(3)
    assert page.request.get(page.url + alert.locator("image").get_attribute("href")[1:]).ok
    page.keyboard.press("Space")
    expect(alert).to_be_hidden()
    page.locator("#moves").get_by_role("button").press("Enter")
    expect(alert).to_be_visible()
    page.keyboard.press("Escape")
    expect(alert).to_be_hidden()


def test_a_call_shrinks_only_when_play_goes_on(page, script):
    script.miss_the_centre()
    alert = page.get_by_role("alertdialog")
    expect(alert).to_be_visible()
    page.clock.fast_forward(LONG_ENOUGH_MS)
    assert alert.is_visible()
    script.see(Undo(), builds(1, "JD"))
    expect(alert).to_be_hidden()
    expect(page.locator("#banner")).to_contain_text("Put right")
    page.locator("#banner").click()
    page.clock.fast_forward(LONG_ENOUGH_MS)
    assert alert.is_visible()


def test_a_withdrawn_call_says_so(page, script):
    script.miss_the_centre()
    page.get_by_role("alertdialog").click()
    script.withdraw()
    expect(page.get_by_role("alertdialog")).to_contain_text("Withdrawn")
    expect(page.locator("#moves .call")).to_contain_text("Withdrawn")
    expect(page.locator("#moves .foul")).to_have_count(0)


def test_a_reloaded_page_still_has_the_open_call(page, script):
    script.miss_the_centre()
    page.reload()
    expect(page.get_by_role("alertdialog")).to_contain_text("Bimal")


def test_a_new_game_takes_names_and_they_stay_text(page, script):
    name = "<img src=x onerror=alert(1)>"
    script.deal()
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Players' names").fill("Asha")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_contain_text("2 to 8 players")
    page.get_by_label("Players' names").fill(f"Asha\n{name}\nචාමි")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("h1")).to_have_text("Looking for the table")
    script.miss_the_centre()
    expect(page.locator("#alert-who")).to_have_text(name)
    expect(page.locator(".seat bdi")).to_have_text(["Asha", name, "චාමි"])


def test_one_tap_answers_a_question_and_changes_the_move(page, script):
    script.deal()
    script.ask(discards(0, "7H"), discards(0, "8H"))
    question, move = (
        page.get_by_role("region", name="Which card did Asha play?"),
        page.locator(".move"),
    )
    expect(move).to_have_text(re.compile(r"Asha discards 7\.unsure$"))
    assert page.request.get(page.url + question.locator("image").get_attribute("href")[1:]).ok
    question.get_by_role("button", name="8 of hearts").click()
    expect(move).to_have_text(re.compile(r"Asha discards 8\.$"))
    expect(question).to_be_hidden()


def test_an_answer_that_is_not_taken_says_why_and_may_be_given_again(page, script):
    script.deal()
    script.ask(discards(0, "7H"), discards(0, "8H"))
    page.route("**/questions/*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Not sure").click()
    expect(page.get_by_role("alert")).to_contain_text("not taken: Juse does not answer.")
    page.get_by_role("button", name="Not sure").click()
    expect(page.locator("#question")).to_be_hidden()
    expect(page.locator(".move")).to_contain_text("unsure")


def test_a_question_yields_to_a_call_and_goes_when_it_is_settled(page, script):
    name = "<img src=x onerror=alert(1)>"
    script.deal(["Asha", name])
    script.ask(discards(0, "JD"), discards(1, "JD"))
    script.call()
    page.get_by_role("alertdialog").click()
    expect(page.locator("#question button")).to_have_text(["Asha", name, "Not sure"])
    script.settle()
    expect(page.locator("#question")).to_be_hidden()


def test_gaps_and_doubts_are_marked_and_a_seat_needs_no_draw_pile(page, script):
    script.piles = (PileView(CORNERS, "discard", 1, doubtful=True),)
    script.deal()
    script.lose_sight(3)
    expect(page.locator("#moves .gap")).to_contain_text("The table was out of sight for 3 s.")
    expect(page.locator("#overlay .doubt")).to_have_text("?")
    expect(page.locator("#overlay .owner")).to_have_text("Bimal")


def test_a_totit_table_shows_the_centre_and_no_captured_card(page, camera, tmp_path):
    totit, card = Script(), Card.parse("2S")
    with running_service(camera.url, 0, tmp_path / "other", totit, game="totit") as address:
        page.goto(address)
        totit.deal()
        totit.see(Capture(0, card, card))
        expect(page.locator(".seat").first).to_contain_text("2 captured")
        expect(page.locator("#centre .face")).to_have_count(17)
        expect(page.locator(".seat .face")).to_have_count(0)


def test_the_winner_is_named(page, script):
    script.deal()
    script.see(builds(0, "JD"), Recount(0, 0))
    expect(page.locator("h1")).to_have_text("Asha wins.")


def test_a_lost_camera_is_shown_until_it_returns(page, camera):
    camera.mode = "off"
    expect(page.locator("h1")).to_have_text("Camera lost")
    camera.mode = "streaming"
    expect(page.locator("h1")).to_have_text("Looking for the table")


def test_eight_players_and_a_call_fit_a_small_phone(page, script):
    page.set_viewport_size({"width": 320, "height": 640})
    script.deal([f"{'Wickramasinghe' * 2}{seat}" for seat in range(8)])
    script.see(discards(0, "JD"))
    script.call()
    alert = page.get_by_role("alertdialog")
    expect(alert.get_by_role("button")).to_be_in_viewport()
    for element in (page.locator("html"), alert):
        assert element.evaluate("box => box.scrollWidth <= box.clientWidth")
    alert.click()
    expect(alert).to_be_hidden()


def test_the_end_of_a_video_is_shown(page, tmp_path):
    video = str(write_video(tmp_path / "game.mp4", [0, 0.1]))
    with running_service(video, 0, tmp_path / "other", Script()) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Video ended")
        expect(page.locator("#detail")).to_contain_text("No card table was found")
