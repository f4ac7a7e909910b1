"""Making a game in the browser, and the games that are saved."""

import pytest
from playwright.sync_api import expect

from juse.referee import GAMES, RulesError
from juse.web.storage.saved_games import SavedGames, game_at
from support.rule_files import own_game


def test_a_game_is_changed_tried_saved_and_shared(page, services, address):
    page.goto(f"{address}rules/juse")
    page.get_by_role("link", name="Change the rules").click()
    page.get_by_label("One card is your whole turn").check()
    expect(page.get_by_role("status")).to_contain_text("no discard can be played")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    page.get_by_label("You may always draw").check()
    page.get_by_label("The name of your game").fill("<b>Nana's</b>")
    expect(page.locator("#title")).to_have_text("<b>Nana's</b>")
    expect(page.locator("#turn")).to_contain_text("One card is your whole turn")
    page.get_by_role("button", name="Try it against bots").click()
    expect(page.get_by_role("button", name="Juse!")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Share as a file").click()
    saved = services.saved_games.named("b-nanas-b")
    assert game_at(download.value.path()).rule_file == saved.rule_file
    assert 'turn = "one-card"' in saved.rule_file


def test_saving_waits_for_the_change_that_was_just_typed(page, services, address):
    page.goto(f"{address}rules-editor?game=juse")
    page.get_by_label("The name of your game").fill("Old")
    expect(page.locator("#title")).to_have_text("Old")
    page.route("**/draft", lambda route: None)
    with page.expect_request("**/draft"):
        page.get_by_label("The name of your game").fill("New")
    page.get_by_role("button", name="Save").click()
    page.unroute("**/draft")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert [*services.saved_games.all()] == [*GAMES, "new"]


def test_saved_rules_are_replaced_only_when_that_is_asked_for(tmp_path):
    saved, first, second = SavedGames(tmp_path), own_game(), own_game(call="Stop!")
    saved.save(first)
    (tmp_path / "rules" / "damaged.toml").write_bytes(b"\xff\0")
    with pytest.raises(RulesError, match="another name"):
        saved.save(second)
    saved.save(second, replacing=True)
    assert ([*saved.all()], saved.named("OURS").call) == ([*GAMES, "ours"], "Stop!")
    saved.delete("ours")
    assert saved.all() == GAMES
