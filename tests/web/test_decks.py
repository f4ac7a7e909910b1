"""Decks on the dashboard, through the shipped models."""

import json
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from juse.vision.decks.store import DeckStore
from juse.vision.pictures import write_picture
from juse.vision.pipeline import Pipeline
from juse.web.deck_routes import MAX_PHOTO_MEGABYTES
from juse.web.service import running_service
from juse.web.shelf import Shelf
from tests.decks import BROWN, learned, lesson, photo, rows_of, still_video
from tests.web.test_service import ask

ROWS = rows_of("french")
NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def store(tmp_path):
    return DeckStore(tmp_path)


@pytest.fixture
def watching(store, tmp_path):
    """Starts a service whose camera shows one picture."""

    @contextmanager
    def start(picture, seconds=1):
        video = str(still_video(tmp_path / "table.mp4", picture, seconds))
        shelf = Shelf(store, "juse", store.load(store.chosen()))
        watcher = partial(Pipeline, deck=shelf.in_use)
        with running_service(video, 0, tmp_path, watcher, shelf=shelf) as address:
            yield address

    return start


def test_a_deck_is_learned_under_the_camera_and_from_photos(page, watching, store, tmp_path):
    for row in (2, 3):
        write_picture(tmp_path / f"photo {row + 7}.jpg", lesson([ROWS[row]]))
    with watching(lesson(ROWS[:2])) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Video ended")
        page.get_by_role("button", name="Deck: Ordinary deck").click()
        page.get_by_role("button", name="Learn my deck").click()
        page.get_by_label("A name for it").fill(NAME)
        page.keyboard.press("Enter")
        expect(page.locator("#lesson-order .face")).to_have_count(52)
        page.get_by_role("button", name="Take the picture").click()
        expect(page.locator("#lesson-news")).to_contain_text("2 of 4 rows")
        page.get_by_role("button", name="Take the picture").click()
        expect(page.get_by_role("alert")).to_contain_text("look like the same card")
        assert store.chosen() == "french"
        page.locator("#lesson-photos").set_input_files(sorted(tmp_path.glob("photo*")))
        expect(page.get_by_role("radio", name=NAME)).to_be_checked()
        expect(page.locator("#deck-in-use")).to_have_text(NAME)
        assert store.chosen() == NAME


def test_a_card_is_corrected_by_keyboard_and_undone(page, watching, store):
    store.add(learned())
    with watching(photo([["3D", "KC"]], colour=BROWN), seconds=300) as address:
        page.goto(address)
        expect(page.locator("#overlay .label")).to_have_count(2)
        page.get_by_role("button", name="Correct a card").press("Enter")
        expect(page.get_by_label("The card read as 3 of diamonds")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="ace of clubs")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#overlay")).to_contain_text("A")
        assert len(store.load("ceki").corrections) == 1
        page.get_by_role("button", name="Undo").press("Enter")
        expect(page.locator("#overlay")).to_contain_text("3")
        page.keyboard.press("Escape")

        page.locator("#overlay polygon").first.click(force=True)
        expect(page.locator("#correction-crop")).to_have_js_property("naturalWidth", 200)


def test_decks_are_chosen_and_forgotten_on_a_small_phone(page, watching, store):
    store.add(learned("W" * 40))
    page.set_viewport_size({"width": 320, "height": 640})
    with watching(photo([[None]])) as address:
        page.goto(address)
        page.get_by_role("button", name="Deck:").click()
        for element in (page.locator("html"), page.locator("#decks")):
            assert element.evaluate("box => box.scrollWidth <= box.clientWidth")
        expect(page.get_by_role("radio", name="Italian")).to_be_disabled()
        page.get_by_role("radio", name="Ordinary").click()
        expect(page.locator("#deck-in-use")).to_have_text("Ordinary deck")
        page.get_by_role("button", name="Forget").click()
        page.get_by_role("button", name="Really forget").click()
        expect(page.locator("#deck-list li")).to_have_count(2)


def test_a_service_with_no_shelf_offers_no_decks(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_have_text("Looking for the table")
    expect(page.locator("#camera-tools")).to_be_hidden()
    assert ask(address, "/page/decks/undo", {})[0] == 404


def test_bad_requests_get_a_reason(watching):
    refusals = [
        ("choose", {"name": 7}, "usable name"),
        ("choose", {"name": "italian"}, "cannot be played"),
        ("forget", [], "usable name"),
        ("lesson", {"name": "a\nb", "layout": "french"}, "printable"),
        ("lesson", {"name": "new", "layout": "tarot"}, "kinds of deck"),
        ("lesson/photo", "text", "That file is not a picture"),
        ("pick", {"x": 10**400, "y": 0}, "usable x"),
        ("correct", {"pick": 1, "card": "AS"}, "Pick it again"),
        ("undo", {}, "no correction"),
    ]
    with watching(photo([[None]])) as address:
        for action, body, reason in refusals:
            status, answer = ask(address, f"/page/decks/{action}", body)
            assert (status, reason in json.loads(answer)["problem"]) == (400, True), action


def test_an_upload_has_a_limit_and_must_come_from_the_page(watching):
    with watching(photo([[None]])) as address:
        assert ask(address, "/page/decks/lesson/photo", {}, Origin="http://other.test")[0] == 403
        with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
            length = {"Content-Length": str(MAX_PHOTO_MEGABYTES * 1_000_000 + 1)}
            connection.request("POST", "/page/decks/lesson/photo", headers=length)
            response = connection.getresponse()
            assert (response.status, b"40 MB" in response.read()) == (413, True)
