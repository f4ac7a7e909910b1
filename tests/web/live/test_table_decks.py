"""Decks on a table's page, through the shipped models."""

from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from juse.vision.decks.store import DeckStore
from juse.vision.sources.pictures import write_picture
from juse.web.live.settings import TableSettings
from juse.web.routes.decks import MAX_PHOTO_MEGABYTES
from juse.web.services import Services
from juse.web.serving import running_service
from support.decks import BROWN, learned, lesson, photo, rows_of, still_video
from support.guests import Guest
from tests.web.script import Script

ROWS = rows_of("french")
NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def store(tmp_path):
    return DeckStore(tmp_path)


@pytest.fixture
def showing(page, store, tmp_path):
    """Opens the page of a table whose camera shows one picture."""

    @contextmanager
    def start(picture, seconds=1, watcher=None):
        video = str(still_video(tmp_path / "table.mp4", picture, seconds))
        services = Services(tmp_path, watcher=watcher)
        with running_service(services, 0) as address:
            table = services.tables.open(TableSettings(source=video, deck=store.chosen()))
            page.goto(f"{address}tables/{table.id}")
            yield table

    return start


def choose(page, *names):
    for name in names:
        page.get_by_role("button", name=name).press("Enter")


def test_a_deck_is_learned_under_the_camera_and_from_photos(page, showing, store, tmp_path):
    for row in (2, 3):
        write_picture(tmp_path / f"photo {row + 7}.jpg", lesson([ROWS[row]]))
    with showing(lesson(ROWS[:2]), watcher=Script()) as table:
        expect(page.locator("h1")).to_have_text("Video ended")
        choose(page, "More", "Choose or learn a deck", "Learn my deck")
        page.get_by_label("A name for it").fill(NAME)
        page.keyboard.press("Enter")
        expect(page.locator(".lesson-order .face")).to_have_count(52)
        choose(page, "Take the picture")
        expect(page.locator(".lesson")).to_contain_text("2 of 4 rows")
        choose(page, "Take the picture")
        expect(page.get_by_role("alert")).to_contain_text("look like the same card")
        assert store.chosen() == "french"
        page.locator("[type=file]").set_input_files(sorted(tmp_path.glob("photo*")))
        expect(page.locator(".lesson-check img")).to_have_count(52)
        expect(page.locator(".lesson-check img").first).to_have_js_property("naturalWidth", 200)
        choose(page, "They are right")
        expect(page.get_by_role("radio", name=NAME)).to_be_checked()
        assert store.chosen() == table.settings.deck == NAME


def test_a_card_is_taught_by_keyboard_and_its_deck_is_forgotten(page, showing, store):
    store.add(learned())
    with showing(photo([["3D", "KC"]], colour=BROWN), seconds=300) as table:
        expect(page.locator("#overlay .label")).to_have_count(2)
        choose(page, "More", "Teach it a card")
        expect(page.get_by_label("The card read as 3 of diamonds")).to_be_focused()
        page.keyboard.press("Enter")
        choose(page, "ace of clubs")
        expect(page.locator("#overlay")).to_contain_text("A")
        assert len(store.load("ceki").corrections) == 1
        choose(page, "More", "Choose or learn a deck", "Undo last correction")
        expect(page.locator("#overlay")).to_contain_text("3")

        expect(page.get_by_role("radio", name="Italian")).to_be_disabled()
        choose(page, "Forget ceki", "Forget it")
        expect(page.locator(".decks li")).to_have_count(2)
        assert table.settings.deck == "french"


def test_bad_requests_get_a_reason(address, table):
    refusals = [
        ("tables/1/deck/choose", {"name": 7}, "usable name"),
        ("tables/1/deck/choose", {"name": "italian"}, "cannot be played"),
        ("tables/1/deck/pick", {"x": 10**400, "y": 0}, "usable x"),
        ("tables/1/deck/correct", {"pick": 1, "card": "AS"}, "Pick it again"),
        ("tables/1/deck/undo", {}, "no correction"),
        ("decks/forget", [], "usable body"),
        ("decks/lesson", {"name": "a\nb", "layout": "french"}, "printable"),
        ("decks/lesson", {"name": "new", "layout": "tarot"}, "kinds of deck"),
        ("decks/lesson/photo", "text", "That file is not a picture"),
    ]
    for path, body, reason in refusals:
        answer = Guest(address).ask(f"/page/{path}", body)
        assert (answer.status, reason in answer.json["problem"]) == (400, True), path


def test_an_upload_has_a_limit(address):
    with closing(Guest(address).connection()) as connection:
        length = {"Content-Length": str(MAX_PHOTO_MEGABYTES * 1_000_000 + 1)}
        connection.request(
            "POST", "/page/decks/lesson/photo", headers=Guest(address).headers | length
        )
        response = connection.getresponse()
        assert (response.status, b"40 MB" in response.read()) == (413, True)
