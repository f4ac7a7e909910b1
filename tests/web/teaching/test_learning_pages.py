"""Learning in a browser, with only what the screen says to go by."""

import re

import pytest
from playwright.sync_api import expect

from juse.referee import GAMES, challenge
from juse.web.access.roles import Role
from juse.web.services import Services
from juse.web.serving import running_service
from support.guests import join_url
from tests.web.script import discards
from tests.web.teaching.lessons import hold_up, open_lesson, play_ahead, store_a_missed_centre

SEED = 7
HESITATE_ON_DEMAND = """
const later = setTimeout;
window.setTimeout = (act, ms) => (ms === 8000 ? void (window.hesitate = act) : later(act, ms));
"""
EVERY_PROMPT = """
window.prompts = [];
new MutationObserver(() => {
  const text = document.querySelector("#coach .prompts")?.textContent;
  const marks = [...document.querySelectorAll(".coach-mark")].map((mark) => mark.dataset.role);
  if (text) prompts.push(`${text} ${marks}`);
}).observe(document, { childList: true, subtree: true });
"""


@pytest.fixture
def real_address(tmp_path):
    """A service that looks with the real models."""
    with running_service(Services(tmp_path / "real"), 0) as address:
        yield address


def next_step(page, title):
    page.locator("#next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def name_the_players(page, *names, dealer):
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_label("dealt").nth(dealer).check()
    next_step(page, "Ready to play")
    page.get_by_role("button", name="Start the game").click()


def test_the_guided_first_game_and_then_a_coached_seat_on_a_film(page, real_address):
    page.add_init_script(EVERY_PROMPT)
    page.goto(f"{real_address}learn")
    page.get_by_role("link", name="Start a guided first game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your first game")
    next_step(page, "Point a camera at the table")
    page.get_by_label("Demo video").check()
    expect(page.locator(".checks .good").get_by_label("7 of hearts")).to_be_visible()
    next_step(page, "Prepare the cards")
    next_step(page, "Deal")
    expect(page.locator(".checks")).to_have_text("The deal looks right.")
    next_step(page, "Who is who?")
    expect(page.locator(".seat-number")).to_have_count(3)
    name_the_players(page, "Bimal", "Chami", "Asha", dealer=1)

    # In the film Bimal gives a five away, and then turns a nine onto his own pile.
    page.wait_for_function("() => window.prompts?.some((said) => /^Bimal9 must go to/.test(said))")
    said = "\n".join(page.evaluate("prompts"))
    assert "BimalIt is your turn: draw the top card" in said
    assert "Bimal5 must go on Asha's pile: it is one higher than 4. discard" in said
    expect(page.locator(".coach-mark[data-role=centre]")).to_be_visible()


def test_the_guide_checks_the_cards_that_are_taken_out(page, address):
    in_view = ["8H", "5S"]

    def check(route):
        corners = [[0, 0], [9, 0], [9, 9], [0, 9]]
        cards = [{"corners": corners, "face_up": True, "card": card} for card in in_view]
        route.fulfill(json={"size": [160, 96], "findings": [], "cards": cards, "seats": []})

    page.route("**/page/setup/check/**", check)
    page.goto(f"{address}learn/first-game?game=ti-vitti")
    expect(page.get_by_label("Ti Vitti")).to_be_checked()
    next_step(page, "Point a camera at the table")
    page.get_by_label("Demo video").check()
    next_step(page, "Prepare the cards")
    expect(page.locator(".checks")).to_contain_text("The camera has seen 1 of 12.")
    expect(page.locator(".checks .fault")).to_have_text(
        "5 stays in the game: put it back in the pack."
    )
    expect(page.locator("#next")).to_have_text("Go on without the check")
    in_view[:] = [
        rank + suit for rank in ("8", "9", "10") for suit in "CDHS" if rank + suit != "8H"
    ]
    expect(page.locator(".left-out .ticked")).to_have_count(12)
    expect(page.locator("#next")).to_have_text("Next")


def test_a_hint_waits_until_it_is_asked_for_or_the_learner_hesitates(
    page, address, services, camera, script
):
    table = open_lesson(services, camera, script)
    page.add_init_script(HESITATE_ON_DEMAND)
    page.goto(f"{address}tables/{table.id}")
    page.get_by_role("button", name="Coach").click()
    page.get_by_label("Help for Bimal").select_option("Hint if I ask or hesitate")
    page.get_by_role("button", name="Done").click()
    script.see(discards(0, "7H"))
    expect(page.locator(".prompt")).to_have_text("BimalYour move.Hint")
    expect(page.locator(".coached")).to_have_count(0)
    page.evaluate("hesitate()")
    expect(page.locator(".prompt")).to_contain_text("draw the top card")
    hold_up(script, "8S")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".prompt")).to_contain_text("must go on Asha's pile")
    expect(page.locator(".coached")).to_have_attribute("data-top", "7H")
    expect(page.get_by_label("A new rule")).to_contain_text("Give a card away if you can")


def test_a_totit_learner_enters_their_hand_on_their_phone(chromium, services, camera, script):
    table = open_lesson(services, camera, script, "Asha", game="totit")
    with chromium.new_context(
        viewport={"width": 390, "height": 844}, ignore_https_errors=True
    ) as phone:
        page = phone.new_page()
        page.goto(join_url(services, Role.PLAYER, table=table.id, player="Asha"))
        page.get_by_role("button", name="Enter my hand").click()
        for number, card in enumerate(["KC", "5S"], start=1):
            page.get_by_label(f"card {number} of 7").locator(f"[data-choice='{card}']").click()
        page.get_by_label("card 3 of 7").get_by_role("button", name="Cancel").click()
        page.reload()
        expect(page.locator(".prompt")).to_contain_text("Take 5 with your 5")
        expect(page.locator(".hand-card.lit")).to_have_attribute("data-card", "5S")


def play_to_just_before(services, until):
    services.learners.save_practice(1, play_ahead(services, until)[1])


def follow_the_screen(page, until):
    """Tap whatever is lit, until something is on show."""
    lit = page.locator(".pile.lit, .call.urged")
    while True:
        expect(lit.or_(until).first).to_be_visible()
        if until.count():
            return
        number = page.locator("#table").get_attribute("data-number")
        lit.first.click()
        expect(page.locator("#table")).not_to_have_attribute("data-number", number)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_practice_game(page, address, services, game, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: SEED)
    page.add_init_script("localStorage.setItem('pace', 1)")
    page.goto(f"{address}learn?game={game.name}")
    expect(page.locator(".skills li").first).to_be_visible()
    page.get_by_role("button", name="Play against bots").click()
    follow_the_screen(
        page, page.locator("#moves li").filter(has_text=re.compile("^Guest [pcd][lai]"))
    )

    page.goto(f"{address}static/icon.svg")
    play_to_just_before(services, lambda practice: challenge(practice.seen))
    page.go_back()
    follow_the_screen(page, page.get_by_role("heading", name="Look again."))
    page.get_by_role("button", name=game.call).click()
    expect(page.get_by_role("heading", name="Well spotted!")).to_be_visible()

    page.goto(f"{address}static/icon.svg")
    play_to_just_before(services, lambda practice: practice.is_over)
    page.go_back()
    follow_the_screen(page, page.get_by_role("button", name="Play again"))
    expect(page.locator(".summary")).to_contain_text("No slips at all.")


@pytest.mark.parametrize(("game", "players"), [("totit", 2), ("juse", 8)])
def test_a_game_that_was_left_goes_on_within_a_phones_screen(
    page, address, services, game, players, monkeypatch
):
    monkeypatch.setattr("secrets.randbits", lambda bits: SEED + 1)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(f"{address}learn?game={game}")
    page.locator("#players").select_option(str(players))
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator("#call")).to_have_text(GAMES[game].call)
    expect(page.locator(".pile.lit")).to_be_in_viewport(ratio=1)
    play_ahead(services, lambda practice: challenge(practice.seen))
    page.get_by_role("link", name="Leave this game").click()
    page.get_by_role("link", name="Go on with your game").click()
    expect(page.get_by_role("heading", name="Look again.")).to_be_in_viewport()
    for control in page.locator("#carry-on, #call, .hand-card").all():
        expect(control).to_be_in_viewport(ratio=1)

    for _ in range(2):
        with page.expect_response("**/page/practice/1?*"):
            page.locator("#call").dispatch_event("click")
    page.evaluate("() => new Promise((drawn) => setTimeout(drawn))")
    expect(page.get_by_role("heading", name="Well spotted!")).to_be_in_viewport()


def test_the_browsers_back_goes_back_one_step_of_the_guided_game(page, address):
    title = page.get_by_role("heading", level=1)
    page.goto(f"{address}learn/first-game?game=muggins")
    expect(title).to_have_text("Your first game")
    next_step(page, "Point a camera at the table")
    next_step(page, "Prepare the cards")
    page.go_back()
    expect(title).to_have_text("Point a camera at the table")
    page.go_forward()
    expect(title).to_have_text("Prepare the cards")
    page.get_by_role("button", name="Back").click()
    expect(title).to_have_text("Point a camera at the table")
    page.reload()
    page.wait_for_function("() => !history.state")
    expect(title).to_have_text("Your first game")


def test_ti_vitti_is_taught_with_italian_cards_unless_the_table_has_others(page, address):
    italian, french = (page.locator(f".card.suit-{suit}") for suit in ("cups", "hearts"))
    page.goto(f"{address}rules/ti-vitti?layout=french")
    expect(french.first).to_be_visible()
    page.goto(f"{address}rules/ti-vitti")
    expect(italian.first).to_be_visible()
    page.goto(f"{address}learn/drills?game=ti-vitti&kind=place&option=check-before-draw")
    expect(page.locator("#origin")).to_have_text("House rules: Check before the first draw.")
    expect(page.locator("[data-role=held] .card")).to_have_class(
        re.compile("cups|coins|batons|swords")
    )


def test_a_table_shows_its_house_rules_by_title(page, address, services, camera, script):
    table = open_lesson(services, camera, script, "Asha", options=frozenset({"strict-discards"}))
    page.goto(f"{address}tables/{table.id}")
    expect(page.locator("#terms")).to_contain_text("Juse · Always play your discard")
    page.get_by_role("button", name="Coach").click()
    expect(page.get_by_role("link", name="The rules")).to_have_attribute(
        "href", "/rules/juse?layout=french&option=strict-discards"
    )


def test_a_drill_comes_from_a_stored_mistake(page, address, services):
    game = store_a_missed_centre(services)
    page.goto(f"{address}learn")
    page.get_by_label("Your name").fill("Bimal")
    expect(page.locator("[data-grasp=misses]")).to_contain_text("The centre comes first")
    page.get_by_role("link", name="My own mistakes (1)").click()
    expect(page.get_by_role("link", name="your game")).to_have_attribute("href", f"/games/{game}")
    expect(page.locator("#asks").get_by_label("jack of diamonds")).to_be_visible()
    page.locator("[data-role=discard][data-seat='1']").click()
    expect(page.locator("#ruling")).to_contain_text("Not quite.Missed the centre.")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#ruling")).to_be_hidden()
    page.locator("[data-role=centre]").click()
    expect(page.locator("#ruling")).to_contain_text("Right.")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#asks")).to_have_text("You have no mistakes left to put right.")

    page.goto(f"{address}learn/drills?kind=spot")
    page.get_by_role("button", name="Fair play").click()
    expect(page.locator("#answers .right")).to_have_count(1)


def test_each_games_rules_open_at_a_rule_and_fit_one_sheet(page, address):
    for game in GAMES.values():
        options = "&".join(f"option={option}" for option in game.options)
        page.goto(f"{address}rules/{game.name}?{options}#does-not-fit")
        expect(page.locator(".sought .figure").first).to_be_in_viewport()
        sheet = page.pdf(format="Letter")  # Shorter than A4.
        assert len(re.findall(rb"/Type\s*/Page\b", sheet)) == 1, game.name
