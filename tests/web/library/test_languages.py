"""What is stored still reaches each viewer in their own language."""

import json

import pytest
from babel.messages import Catalog

from juse.referee.core.message import tr
from juse.web.exports import report
from juse.web.exports.formats import exported
from juse.web.languages.language import Language
from juse.web.library.games import shown_note, shown_title
from juse.web.storage.messages import with_parts_changed
from juse.web.views import translating
from tests.web.club.evenings import played_match
from tests.web.library.client import seen_by_a_camera

IN_DARI = {"Accept-Language": "fa"}


class Marking(Language):
    """Has every message, as its English in brackets."""

    def _template(self, message):
        english = super()._template(message)
        return f"«{english}»" if " " in english.strip() or english.isalpha() else english


@pytest.fixture
def marking(monkeypatch):
    language = Marking(Catalog("fa_AF"))
    monkeypatch.setattr(translating, "language_codes", lambda: ["en", "fa"])
    for module in (translating, report):
        monkeypatch.setattr(module, "language_named", lambda code: language)
    return language


def test_a_kept_summary_and_a_change_are_still_messages(library, services, marking):
    [game] = played_match(services, ("Asha", "Bimal"))
    library.edit(game, players=["Ann", "Bimal"])
    for _ in ("judged", "kept"):
        [listed] = library.ask("/page/library", **IN_DARI).json["games"]
        assert listed["summary"]["result"].startswith("«")
    edits = library.ask(f"/page/library/games/{game}", **IN_DARI).json["edits"]
    assert [each["words"][0] for each in edits] == ["«"]
    [listed] = library.ask("/api/v1/games", **IN_DARI).json["games"]
    assert "«" not in listed["result"]


def test_a_problem_from_the_background_process_is_a_message(library, marking):
    job = library.upload(b"PK\x03\x04 no more", "cut.juse").json["job"]
    assert library.finished(job)["message"] == "cut.juse: the archive is damaged or cut off"
    [said] = library.ask("/page/library/jobs", **IN_DARI).json["jobs"]
    assert "«the archive is damaged or cut off»" in said["message"]


def test_only_the_report_is_exported_in_a_language(services, marking):
    game = services.games.open(seen_by_a_camera(services.store))
    page, sheet, whole = (
        b"".join(exported(services.games, game, suffix, "fa")).decode()
        for suffix in ("html", "csv", "json")
    )
    assert '<html lang="fa-AF" dir="rtl">' in page
    assert "«Every move»" in page and "«It was not put right.»" in page
    assert "«" not in sheet + whole and json.loads(whole)["fouls"]


def test_a_title_or_note_that_juse_made_up_is_known_again(marking):
    assert shown_title("club, game 2", "video").parts == {"title": "club", "number": 2}
    assert marking.say(shown_title("club, game 2", "record")) == "club, game 2"
    note = "The video is cut off at 0:07 of 0:10. It was analysed as far as it goes."
    assert shown_note(note) == note
    assert marking.say(shown_note(note)).count(".»") == 2


def test_parts_are_changed_and_the_message_kept():
    cause = tr("{name}: {cause}", name="/a/b", cause=tr("{name} is /a/b", name="/a/b"))
    changed = with_parts_changed(cause, lambda part: part.replace("/a/b", "{x}"))
    assert (changed, changed.template) == ("{x}: {x} is /a/b", cause.template)
