"""One press is one act, and an act is only for the state that its page had seen."""

import pytest
from playwright.sync_api import expect

from juse.referee import Draw
from juse.web.editing.draft import ActError
from juse.web.routes.acts import perform
from juse.web.routes.bodies import Body
from tests.web.library.client import LibraryClient
from tests.web.live.tapping import act, by_taps, miss_the_centre, moves_of, shown, tap


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_twice(page, target, between):
    """A double click, with time between its halves for the page to change."""
    target.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if count == 1:
            between()


def note_requests(page):
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.url.split("/")[-1]))
    return sent


def test_a_double_click_on_uphold_does_not_press_all_done(page, services, address):
    miss_the_centre(by_taps(services))
    page.goto(f"{address}tables/1")
    sent = note_requests(page)
    click_twice(page, button(page, "Uphold"), expect(button(page, "All done")).to_be_visible)
    button(page, "Waive").click()
    expect(page.locator("#banner")).to_contain_text("Waived")
    assert sent == ["uphold", "waive"]


def test_a_second_tap_on_the_same_spot_is_dropped_where_a_phone_counts_none(page, address):
    page.goto(address)
    expect(page.get_by_role("link", name="Start a game")).to_be_visible()
    taps = """places => places.map((clientX) => {
        const touch = { clientX, pointerType: "touch", detail: 1, bubbles: true, cancelable: true };
        document.body.dispatchEvent(new PointerEvent("pointerdown", touch));
        return document.body.dispatchEvent(new PointerEvent("click", touch));
    })"""
    assert page.evaluate(taps, [100, 110, 160]) == [True, False, True]


def test_a_review_deletes_one_move_a_press_and_still_steps_quickly(page, address):
    library = LibraryClient(address)
    page.goto(f"{address}games/{library.add()}")
    sent, heading, moves = note_requests(page), page.locator("#moment h2"), page.locator("#moves a")
    button(page, "Next move").dblclick()
    for _ in range(2):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    expect(heading).to_contain_text("Move 4")

    click_twice(page, button(page, "Delete move"), lambda: expect(moves).to_have_count(5))
    for _ in range(2):
        page.keyboard.down("Delete")
        expect(moves).to_have_count(4)
    page.keyboard.press("u")
    expect(moves).to_have_count(5)
    assert sent == ["edits"] * 3


def test_quick_acts_of_one_page_are_all_done(page, services, address):
    table = by_taps(services)
    tap(table, 0, "7H")
    tap(table, 1, "2C")
    page.goto(f"{address}tables/1")
    expect(page.locator("#moves .move")).to_have_count(2)
    button(page, "Undo").evaluate("undo => [1, 2, 3].forEach(() => undo.click())")
    expect(page.locator("#moves .move")).to_have_count(0)


def test_an_act_is_stale_after_another_users_and_not_after_the_cameras(table, script):
    script.miss_the_centre()
    game = shown(table)["game"]
    seen = {
        "game": game["id"],
        "user_entries": game["user_entries"],
        "call": game["calls"][0]["id"],
    }
    script.see(Draw(2))
    answer = perform(table, "uphold", Body(seen))
    assert answer["user_entries"] == shown(table)["game"]["user_entries"]
    for name in ("finish", "undo"):
        with pytest.raises(ActError, match="somebody has just changed the game"):
            perform(table, name, Body(seen))


def test_a_challenge_makes_no_tap_stale(services):
    table = by_taps(services, style="players")
    seen = tap(table, 0, "7H")["game"]["user_entries"]
    table.challenge(1)
    assert moves_of(act(table, "undo", user_entries=seen)) == []


def test_a_live_games_review_undoes_only_what_it_has_seen(services, address):
    table, library = by_taps(services), LibraryClient(address)
    tap(table, 0, "7H")
    seen = library.review(table.game_id)["version"]
    answers = [library.edit(table.game_id, undo=True, version=seen).status for _ in range(2)]
    assert answers == [200, 409]
