"""Each viewer reads their own language, and no English shows through a made-up one."""

import re
from string import ascii_letters

import pytest
from playwright.sync_api import expect

from juse.referee import GAMES, Card
from juse.referee.core.message import Message, all_of, tr, trn
from juse.web.app import create_app
from juse.web.languages import language
from juse.web.views.translating import WithCards, translated
from support import messages
from support.guests import Guest
from tests.web.club import evenings
from tests.web.live.tapping import by_taps, miss_the_centre

NAMES = ("අශා", "பிமல்", "زهرا", "李明")
GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπςρστθωάχυζ" * 2)
# All that a page holds, hidden or not, and all that a screen reader is given.
WORDS = """() => {
  const all = [...document.querySelectorAll("title, body *:not(script, style, noscript, code)")];
  const spoken = ["alt", "aria-label", "placeholder", "title"];
  return all.flatMap((each) => [
    ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...spoken.map((name) => each.getAttribute(name) ?? ""),
  ]);
}"""
SETTLED = """() => new Promise((settled) => {
  let last = "";
  setInterval(() => last === (last = document.body.textContent) && settled(), 300);
})"""
ENGLISH = re.compile(r"(?!\b[AJQK][CDHS]\b)[A-Za-z]{2}")  # A card's code is none.
ARGUMENTS = {"name": ["practice", "drills"], "page": ["roster", "league"]}


def english_on(page):
    page.wait_for_function("document.documentElement.dir")
    page.evaluate(SETTLED)
    return {text.strip() for text in page.evaluate(WORDS) if ENGLISH.search(text)}


@pytest.fixture
def made_up(page, tmp_path, monkeypatch):
    """One file adds it, and the browser asks for it."""

    def disguised(text):
        pieces = enumerate(re.split(r"(\{[^}]*\}|%\(\w+\)s)", text))
        return "".join(piece if n % 2 else piece.translate(GREEK) for n, piece in pieces)

    catalogue = messages.read(messages.TEMPLATE)
    catalogue.locale, catalogue.fuzzy = "el", False
    for entry in filter(lambda entry: entry.id, catalogue):
        entry.string = [*map(disguised, entry.id)] if entry.pluralizable else disguised(entry.id)
    messages.write(catalogue, tmp_path / "el.po")
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    page.set_extra_http_headers({"Accept-Language": "el-GR,en;q=0.5"})


def pages_of(services, address):
    for rule in create_app(services).url_map.iter_rules():
        if "GET" in rule.methods and not rule.rule.startswith(("/page/", "/api/", "/static/")):
            values = next((ARGUMENTS[name] for name in rule.arguments & ARGUMENTS.keys()), [1])
            for value in GAMES if rule.rule.startswith("/rules/") else values:
                yield address + re.sub("<[^>]*>", str(value), rule.rule[1:])


def test_no_english_shows_on_any_page(page, services, address, made_up):
    miss_the_centre(by_taps(services, names=NAMES[:3]))
    evenings.played_match(services, NAMES[:2])
    evenings.begin(services, NAMES, tables=1)
    shown = {}
    for url in (*pages_of(services, address), f"{address}games/2"):
        page.goto(url)
        shown[url] = english_on(page)
    page.goto(f"{address}learn")
    page.locator("form button.primary").click()
    page.wait_for_url("**/practice**")
    shown["practice"] = english_on(page)
    assert len(shown) > 20
    assert {url: english for url, english in shown.items() if english} == {}


def test_two_viewers_read_one_call_in_two_languages_and_a_program_in_english(services, address):
    table, said = by_taps(services), set()
    miss_the_centre(table)
    for code in ("en", "si", "de"):
        with Guest(address).socket(**{"Accept-Language": code}) as socket:
            socket.join()
            socket.call("watch", table.id)
            while (event := socket.event())[0] != "snapshot":
                pass
        [call] = event[1]["game"]["calls"]
        assert {"card": "JD"} in call["why"]
        said.add(str(call["why"]))
    assert len(said) == 3
    for_programs = Guest(address).ask("/api/v1/tables/1", **{"Accept-Language": "de"}).json
    assert for_programs["game"]["calls"][0]["why"].startswith("JD fits the centre")


def test_a_picked_language_outranks_the_browser_s_and_the_table_is_not_mirrored(
    page, services, address
):
    by_taps(services)
    page.goto(f"{address}tables/1")
    page.locator("#language").click()
    page.locator(".offers [lang=fa]").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator(".position").first).to_have_css("direction", "ltr")


def test_parts_follow_the_language_and_a_name_is_no_card():
    assert translated([all_of("ABC")], "de") == ["A, B und C"]
    assert translated(Message("{n:,.1f}", {"n": 1234.5}), "de") == "1.234,5"
    assert translated(Message("{n}", {"n": 12}), "fa") == "۱۲"
    assert translated(Message("{who}!", {"who": NAMES[2]}), "de") == f"\u2068{NAMES[2]}\u2069!"
    assert trn("{count} move", "{count} moves", 1) == "1 move"
    move = tr("{who} discards {card}.", who="JD", card=Card.parse("9H"))
    assert WithCards(move) == ["JD discards ", {"card": "9H"}, "."]
    assert Message.from_json(move.to_json()) == move
