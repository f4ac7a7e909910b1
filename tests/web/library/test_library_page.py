import re

from playwright.sync_api import expect

from juse.web.library.search import PAGE
from tests.web.library.client import FRIDAY


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def file(name, content):
    return {"name": name, "mimeType": "", "buffer": content}


def test_renaming_or_deleting_an_older_game_keeps_the_place(page, address, library):
    for number in range(PAGE + 3):
        library.add(name=f"Game {number}.txt")
    rows = page.locator("#games .game")
    page.goto(f"{address}games")
    press(page, "Show older games")
    press(page, "Rename Game 1")
    scrolled = page.evaluate("scrollY")
    page.get_by_label("Title", exact=True).fill("Final")
    press(page, "Rename")
    expect(rows.nth(PAGE + 1)).to_contain_text("Final")
    assert page.evaluate("scrollY") == scrolled > 0
    press(page, "Delete Final")
    press(page, "Delete")
    expect(rows).to_have_count(PAGE + 2)


def test_finished_imports_share_one_panel_which_drops_deleted_games(page, address, library):
    exported = library.export(first := library.add(name="Exported.txt"), "json")
    library.at(f"/games/{first}", method="DELETE")
    library.finished(library.upload(exported, "game.json").json["job"])
    page.goto(f"{address}games")
    records = [file(f"Game {number}.txt", FRIDAY.encode()) for number in range(12)]
    page.locator("#files").set_input_files([file("list.txt", b"eggs"), *records])
    panels = page.locator(".jobs > li")
    expect(panels).to_have_text([re.compile("13 games imported.*list.txt: this is not", re.DOTALL)])

    for name in ("Game 3", "Exported"):
        press(page, f"Delete {name}")
        press(page, "Delete")
    expect(panels).to_contain_text("11 games imported")
    expect(panels.locator("a")).to_have_text([f"Game {n}.txt" for n in range(12) if n != 3])
    press(page, "Dismiss")
    expect(panels).to_have_count(0)
    assert library.at("/jobs").json["jobs"] == []


def test_an_ambiguous_date_is_asked_about(page, address, services):
    page.goto(f"{address}games")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    page.locator("#files").set_input_files(file("notes.txt", f"date: 3/4/2025\n{FRIDAY}".encode()))
    page.get_by_role("button", name="March 4, 2025").click()
    expect(page.locator("#games .game")).to_have_count(1)
    assert services.games.open(1).started_at.startswith("2025-03-0")
