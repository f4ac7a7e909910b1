"""A table's page in Chromium, with a script in place of the models."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from juse.referee import Penalty, Undo
from juse.vision.pipeline.from_looks import PileView
from juse.web.access.refusals import STRANGER
from juse.web.access.roles import Role
from support.guests import Guest, join_url, lan_address, link_for
from support.waiting import wait_for
from tests.web.live.tapping import act, by_taps, miss_the_centre, pile, play_out, shown, tap
from tests.web.script import CORNERS, builds, discards

LONG_ENOUGH_MS = 15_000
FITS = "box => box.scrollWidth <= box.clientWidth"
# Two voices, of which the first would send its text away, and a note of what is said and rung.
LISTEN = """
    window.heard = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [
        {name: "remote", lang: "en-US", localService: false, default: true},
        {name: "local", lang: "en-GB", localService: true},
    ];
    speechSynthesis.speak = ({voice, text}) => heard.push(`${voice.name}: ${text}`);
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.rang = true);
"""


@pytest.fixture
def watching(page, address, table):
    page.add_init_script(LISTEN)
    page.clock.install()
    page.goto(f"{address}tables/{table.id}")
    expect(page.locator("h1")).to_have_text("Looking for the table")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hear(page, words):
    wait_for(lambda: any(words in said for said in page.evaluate("heard")))


def test_with_no_voice_for_the_language_only_the_call_is_said(watching, script):
    watching.evaluate("speechSynthesis.getVoices = () => [{lang: 'ja', localService: true}]; 0")
    watching.locator("h1").click()
    script.miss_the_centre()
    hear(watching, "Juse!")
    assert watching.evaluate("heard.at(-1).split(': ')[1]") == "Juse!"


def test_a_call_is_upheld_and_led_through_its_penalty(watching, script):
    page, call = watching, watching.get_by_role("alertdialog")
    page.locator("h1").click()
    centre = tuple((x + 50, y) for x, y in CORNERS)
    script.piles += (PileView(centre, "centre", top=script.sightings[0].card),)
    script.miss_the_centre()
    expect(call.get_by_role("heading").first).to_have_text("Juse! Bimal")
    expect(call.locator("#call-right").get_by_label("jack of diamonds")).to_be_visible()
    expect(call.locator(".close-up .arrow")).to_have_count(1)
    expect(call.get_by_role("link")).to_have_attribute(
        "href", "/rules/juse?layout=french#missed-centre"
    )
    hear(page, "local: Juse! Bimal. jack of diamonds fits the centre")
    assert page.evaluate("rang")

    page.keyboard.press("u")
    step = call.locator("[aria-current=step]")
    expect(step).to_contain_text("from Bimal's discard pile to the centre")
    script.see(Undo(), builds(1, "JD"))
    expect(step).to_contain_text("bottom of Chami's draw pile")
    hear(page, "Move one card from the bottom of Chami's draw pile")
    script.see(Penalty(1, (2,)))
    expect(step).to_contain_text("bottom of Asha's draw pile")
    script.see(Penalty(1, (0,)))
    expect(call).to_be_hidden()
    expect(page.locator("#banner")).to_contain_text("Penalty paid")
    expect(page.locator("h1")).to_have_text("Bimal to play")


def test_a_tap_asks_for_the_speech_and_the_wake_lock_that_safari_gives_only_then(watching):
    watching.add_init_script(
        "navigator.wakeLock.request = async () => void (window.asked = Boolean(window.event))"
    )
    watching.reload()
    watching.locator("h1").dblclick()
    assert watching.evaluate("[heard, asked]") == [["local: "], True]


def test_an_unanswered_call_outlasts_a_reload_and_shrinks_when_play_goes_on(watching, script):
    page, call = watching, watching.get_by_role("alertdialog")
    script.miss_the_centre()
    page.reload()
    expect(call).to_be_visible()
    page.clock.fast_forward(LONG_ENOUGH_MS)
    assert call.is_visible()
    script.see(discards(2, "2C"))
    expect(call).to_be_hidden()
    page.locator("#banner").press("Enter")
    expect(call).to_contain_text("the foul stands")
    page.keyboard.press("w")
    expect(page.locator("#moves .call")).to_contain_text("Waived")


def test_you_saw_it_wrong_corrects_the_card(watching, script, table):
    page = watching
    script.miss_the_centre()
    button(page, "You saw it wrong").click()
    page.get_by_role("button", name="jack of diamonds This is another card").click()
    button(page, "jack of hearts").click()
    expect(page.locator("#call-status")).to_contain_text("Withdrawn")
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    expect(page.get_by_label("Bimal's discards: jack of hearts")).to_be_visible()
    assert table.log.verdict.fouls == ()


def test_a_likely_foul_is_asked_with_its_picture_and_called_on_a_yes(watching, script):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    script.suspect()
    question = watching.locator("#question")
    expect(question).to_contain_text("Should Bimal have played the")
    expect(question.locator("#question-picture > *")).to_be_visible()
    question.get_by_role("button", name="Yes").click()
    expect(watching.get_by_role("alertdialog")).to_contain_text("Bimal")
    expect(question).to_be_hidden()


def test_one_tap_answers_fixes_undoes_or_pauses(watching, script, camera):
    page, moves = watching, watching.locator("#moves")
    script.deal()
    script.piles += (PileView(CORNERS, "discard", 0, doubtful=True),)
    script.ask(discards(0, "7H"), discards(0, "7D"))
    expect(page.locator("#overlay .doubt")).to_have_count(1)
    expect(moves).to_contain_text("unsure")
    page.locator("#question").get_by_label("7 of diamonds").click()
    expect(moves.get_by_label("7 of diamonds")).to_be_visible()
    expect(page.locator("#question")).to_be_hidden()

    page.get_by_label("Asha's discards").click()
    button(page, "It shows another card").click()
    page.keyboard.type("qs")
    expect(moves.get_by_label("queen of spades")).to_be_visible()
    page.keyboard.press("z")
    expect(moves.get_by_label("7 of diamonds")).to_be_visible()

    page.get_by_label("Chami's draw pile").click()
    button(page, "We have counted it").click()
    page.get_by_role("spinbutton").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open] .problem")).to_contain_text("A pile holds 0 to 52 cards")
    page.get_by_role("spinbutton").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Chami's draw pile, 12")).to_be_visible()

    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("p")
    expect(page.locator("h1")).to_have_text("Paused")
    button(page, "Resume").click()
    camera.mode = "off"
    expect(page.locator("h1")).to_have_text("Camera lost")


def test_a_key_works_the_moment_that_a_dialog_has_closed(watching, script):
    script.deal()
    watching.get_by_label("Chami's draw pile").click()
    button(watching, "We have counted it").click()
    watching.get_by_role("spinbutton").evaluate(
        """field => {
            field.closest("dialog").close();
            field.dispatchEvent(new KeyboardEvent("keydown", {key: "p", bubbles: true}));
        }"""
    )
    expect(watching.locator("h1")).to_have_text("Paused")


def test_a_challenge_by_space_bar_or_phone_is_ruled_on(page, chromium, services, address):
    table = by_taps(services, style="players")
    page.goto(f"{address}tables/1")
    page.get_by_label("Asha's draw pile").focus()
    page.keyboard.press("Space")
    expect(page.locator("#ruling-title")).to_have_text("No foul.")
    button(page, "Play on").click()

    size = {"width": 390, "height": 844}
    with chromium.new_context(viewport=size, ignore_https_errors=True) as context:
        phone = context.new_page()
        phone.goto(join_url(services, Role.PLAYER, table=1, player="Chami"))
        miss_the_centre(table)
        for each in (page, phone):
            expect(each.locator("#moves .move")).to_have_count(2)
            expect(each.locator("#moves .call, #moves .foul, .seat .turn")).to_have_count(0)
        buttons = phone.locator("main, footer").get_by_role("button")
        expect(buttons).to_have_text([re.compile("Juse!"), "Sound off"])
        button(phone, "Juse!").click()
        for each in (page, phone):
            expect(each.locator("#call-title")).to_have_text("Juse! Bimal")
        expect(phone.get_by_role("alertdialog").get_by_role("button")).to_have_count(1)
        button(page, "Uphold").click()
        button(page, "All done").click()
        expect(phone.locator("#banner")).to_contain_text("Penalty paid")


def test_a_match_is_played_to_its_end_and_a_script_is_only_a_name(page, services, address):
    name = "<script>document.title=1</script>"
    table = by_taps(services, "totit", ("Asha", "Bimal"), centre=(), title="<b>Kitchen")
    page.goto(address)
    page.get_by_role("link", name="<b>Kitchen").click()
    button(page, "More").click()
    button(page, "Name or move the players").click()
    page.get_by_label("Seat 1").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"{name} to play")

    def wins(verdict):
        seat, scores = verdict.record.setup.players.index(name), verdict.outcome.scores
        return scores[seat] > scores[1 - seat]

    play_out(table, accept=wins)
    expect(page.locator("#detail")).to_have_text(f"{name} deals next.")
    button(page, "Next deal").click()
    expect(page.locator("h1")).to_have_text("Bimal to play")
    play_out(table, accept=wins)
    for where in ("h1", ".now"):
        expect(page.locator(where)).to_have_text(f"{name} wins the match.")
        expect(page.locator(".standings tbody tr").first).to_contain_text(f"{name}winner2")
        expect(page.locator("body script, body b")).to_have_count(0)
        page.get_by_role("link", name="Tables").click()
    services.tables.close(table.id)
    expect(page.get_by_role("link", name="Start a game")).to_be_visible()


def test_eight_players_and_a_call_fit_a_small_phone_and_a_tv_has_no_controls(
    page, services, address
):
    table = by_taps(services, names=tuple(f"{'W' * 39}{n}" for n in range(8)))
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{address}tables/1")
    call = miss_the_centre(table)
    expect(page.get_by_role("alertdialog")).to_be_visible()
    assert page.locator("#call").evaluate(FITS)
    assert page.locator("html").evaluate(FITS)

    act(table, "waive", call=call["id"])
    services.tables.change(1, replace(table.settings, names=tuple("ABCDEFGH")))
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{address}tables/1?tv")
    expect(page.locator("h1")).to_have_text("C to play")
    expect(page.locator("footer").get_by_role("button")).to_have_text([re.compile("ound")])
    assert page.locator("html").evaluate("page => page.scrollHeight <= innerHeight")


def test_a_refusal_covers_no_control(page, services, address):
    by_taps(services, centre=(), style="players")
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(f"{address}tables/1")
    button(page, "Undo").click()
    expect(page.locator(".notice")).to_have_text("There is nothing to undo.")
    notice, footer = (page.locator(each).bounding_box() for each in (".notice", "footer"))
    assert notice["y"] + notice["height"] < footer["y"]


def test_a_revoked_device_is_told_so(chromium, services, address):
    by_taps(services)
    for ties, ready in [({"table": 1}, "Asha to play"), ({}, "Table 1")]:
        with chromium.new_context(ignore_https_errors=True) as context:
            device, link = context.new_page(), link_for(services, Role.VIEWER, **ties)
            device.goto(lan_address(services) + link.path)
            expect(device.get_by_role("heading", name=ready).first).to_be_visible()
            Guest(address).ask(f"/page/access/links/{link.id}/revoke", {})
            expect(device.get_by_text(STRANGER.problem)).to_be_visible()
            expect(device.get_by_text("Is Juse still running?")).to_have_count(0)


def test_a_calls_rule_link_has_the_house_rules(page, services, address):
    miss_the_centre(by_taps(services, options=frozenset({"strict-discards"})))
    page.goto(f"{address}tables/1")
    link = "/rules/juse?option=strict-discards&layout=french#missed-centre"
    expect(page.locator("#call-rule")).to_have_attribute("href", link)


def test_the_turn_stays_with_a_learner_who_may_move_the_card_on(watching, services, table, script):
    services.tables.change(table.id, replace(table.settings, learners=frozenset({"Asha", "Bimal"})))
    script.deal()
    script.see(discards(0, "7H"))
    assert shown(table)["game"]["table"]["to_move"] == 1
    script.see(discards(1, "JD"))
    expect(watching.locator("#detail")).to_have_text("That card may still be moved on.")
    expect(watching.locator("h1")).to_have_text("Bimal to play")
    script.see(discards(2, "8S"))
    expect(watching.locator("h1")).to_have_text("Asha to play")


def test_a_late_call_an_accident_and_a_leaver_are_settled_on_the_page(page, services, address):
    table = by_taps(services, style="players")
    miss_the_centre(table)
    tap(table, 2, "2C")
    page.goto(f"{address}tables/1")
    page.locator("#challenge").click()
    expect(page.locator("#ruling-title")).to_have_text("A foul, but called too late.")
    button(page, "Play on").click()
    tap(table, 0, "5D", pile("discard", 2))
    page.locator("#challenge").click()
    button(page, "Accident").click()
    expect(page.locator("#call-status")).to_contain_text("It fell by accident.")
    page.locator("#call-hide").click()
    page.locator("#more").click()
    for words in ("A player leaves", "Chami", "Chami leaves the game"):
        page.locator(".offers").get_by_role("button", name=words).click()
    expect(page.locator("#position .seat").last).to_contain_text("Left the game")
