"""A correction can leave a later move of a typed game impossible. Nothing then passes over it."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from support.command import juse
from tests.web.library.client import FRIDAY
from tests.web.live.tapping import act, by_taps, play_out, shown

LONGER = FRIDAY + "Asha KH own\nBimal 3C own\n"
WORDS = "Move 5 is impossible, so 3 moves are not counted."


def name_card(library, game, index, card, **more):
    step = library.review(game)["steps"][index]
    return library.edit(game, correct=step["entry"], event=step["event"] | {"card": card}, **more)


@pytest.fixture
def broken(library):
    game = library.add(LONGER)
    name_card(library, game, 1, "2C", anyway=True)
    return game


def test_nothing_is_saved_before_the_warning_is_overridden(library):
    game = library.add(LONGER)
    before = library.review(game)
    cause = "2C is already on the table, in Asha's discard pile"
    assert name_card(library, game, 1, "2C").json == {
        "warning": [f"“Chami discards 2C.” cannot have happened: {cause}.", WORDS]
    }
    assert library.review(game) == before


def test_deleting_inserting_and_correcting_the_deal_warn_too(library):
    game = library.add(FRIDAY.replace("Chami 2C", "waive Bimal\nChami 2C"))
    steps = library.review(game)["steps"]
    assert library.edit(game, delete=steps[3]["entry"]).json["warning"][1] == (
        "What follows move 3 is impossible, so 1 move is not counted."
    )
    assert "warning" in library.edit(game, insert_after=0, event=steps[5]["event"]).json
    assert "warning" in library.edit(game, centre=["4S"]).json


def test_only_a_change_that_stops_the_judging_sooner_is_warned_of(library, broken):
    assert "warning" in name_card(library, broken, 0, "5D").json
    assert name_card(library, broken, 3, "KD").json["summary"]["impossible"]["step"] == 4
    assert name_card(library, broken, 4, "KH").json["summary"]["impossible"]["step"] == 5
    assert name_card(library, broken, 5, "QS").json["summary"]["impossible"] is None


def test_the_library_the_trends_and_the_command_mark_it(library, services, broken):
    mark = {"step": 4, "moves_not_counted": 3, "words": WORDS}
    assert library.at().json["games"][0]["summary"]["impossible"] == mark
    [listed] = library.at("/trends", name="Chami").json["impossible"]
    assert (listed["id"], listed["words"]) == (broken, WORDS)
    listing = "games", "list", "--data", services.folder
    assert WORDS in juse(*listing).stdout
    assert json.loads(juse(*listing, "--json").stdout)[0]["impossible"] == mark


def test_every_export_marks_it_and_the_csv_keeps_its_later_moves(library, broken):
    assert json.loads(library.export(broken, "json"))["impossible"]["words"] == WORDS
    assert WORDS in library.export(broken, "html").decode()
    rows = list(csv.DictReader(io.StringIO(library.export(broken, "csv").decode("utf-8-sig"))))
    assert [[row[key] for key in ("move", "card", "to", "foul_status")] for row in rows[4:]] == [
        ["5", "2C", "own", "impossible"],
        ["6", "KH", "own", "not-judged"],
        ["7", "3C", "own", "not-judged"],
    ]


def test_the_standings_say_so_at_the_table_and_in_the_library(page, address, library, services):
    table = by_taps(services, centre=())
    play_out(table)
    game = table.game_id
    assert act(table, "next-deal")["match"]["note"] is None
    first = library.review(game)["steps"][0]
    library.edit(game, insert_after=0, event=first["event"], anyway=True)
    note = shown(table)["match"]["note"]
    assert "an impossible move cuts game 1 short" in note
    for path in (f"tables/{table.id}", f"games?match=t{table.id}-1"):
        page.goto(address + path)
        expect(page.locator("#match").get_by_text(note)).to_be_visible()


def test_the_review_asks_first_and_then_leads_to_the_move(page, address, library):
    game = library.add(LONGER)
    page.goto(f"{address}games/{game}#move-3")
    page.get_by_role("button", name="Correct", exact=True).click()
    page.locator(".card-choice:visible").click()
    page.keyboard.type("2c")
    warning = page.get_by_role("dialog", name="This makes a later move impossible")
    for answer in ("Cancel", "Save, and go to that move"):
        page.get_by_role("button", name="Save", exact=True).click()
        expect(warning).to_contain_text(WORDS)
        assert library.review(game)["edits"] == []
        warning.get_by_role("button", name=answer).click()
    expect(page.locator(".notice")).to_have_text(f"Saved, and judged again. {WORDS}")
    expect(page.locator("#moment")).to_contain_text("This cannot have happened")

    page.goto(f"{address}games")
    expect(page.locator("#games .game")).to_contain_text(WORDS)
    page.goto(f"{address}players?name=Asha")
    page.locator("#trends .problem a").click()
    page.get_by_role("link", name="Go to it").click()
    expect(page.locator("#moment")).to_contain_text("This cannot have happened")
