"""Each game, tapped into the page from the deal to its result."""

import pytest
from playwright.sync_api import expect

from juse.referee import GAMES, describe_outcome, judge, simulate
from support.waiting import TIMEOUT_SECONDS
from tests.web.live.tapping import by_taps, taps_of

NAMES = ("Asha", "Bimal", "Chami", "Dilan", "Esi", "Farid", "Gita", "Hans")
# The shortest of so many games is played, by as many players as make a game short.
SEEDS = range(60)
PLAYERS = {"juse": 8, "dozdakaan": 3, "alte-jungfer": 3, "ti-vitti": 4, "muggins": 7, "totit": 2}
# Clicks from inside the page, which is several times faster than moving a mouse for each.
TAP = """async ({from, card, to, patience}) => {
    const until = (test) => new Promise((go, fail) => {
        setTimeout(() => fail(new Error(`stuck at ${card}`)), patience * 1000);
        const watcher = new MutationObserver(() => test() && (watcher.disconnect(), go(test())));
        if (test()) go(test());
        else watcher.observe(document.body, {subtree: true, childList: true});
    });
    const find = (selector) => until(() => document.querySelector(selector));
    const tap = async ({role, seat = "", top}) => {
        const which = `[data-role=${role}][data-seat="${seat}"]${top ? `[data-top="${top}"]` : ""}`;
        (await find(`#position ${which}`)).click();
    };
    const last = document.querySelector("#moves li");
    await tap(from);
    if (from.role === "draw") (await find(`.picker[open] [data-choice="${card}"]`)).click();
    await find("#position [aria-pressed=true]");
    await tap(to);
    await until(() => document.querySelector("#moves li") !== last);
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_tapped_in_to_its_end(page, services, address, game):
    names = NAMES[: PLAYERS.get(game, GAMES[game].players[0])]
    games = (judge(simulate(game, names, seed=seed, max_events=150).record) for seed in SEEDS)
    truth = min((each for each in games if each.outcome), key=lambda each: len(each.moves))
    setup, deck = truth.record.setup, "italian" if game == "ti-vitti" else "french"
    table = by_taps(services, game, names, (), deck=deck, first=GAMES[game].first_mover(len(names)))

    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{address}tables/{table.id}")
    if setup.centre:
        page.get_by_role("button", name="Name the centre").click()
    for number, card in enumerate(setup.centre, start=1):
        expect(page.locator(".picker[open]")).to_be_visible()
        page.keyboard.type(str(card))
        expect(page.locator("#position .centre .face")).to_have_count(number)
    for move in taps_of(truth.record):
        page.evaluate(TAP, move | {"patience": TIMEOUT_SECONDS})
    expect(page.locator("h1")).to_have_text(describe_outcome(truth.outcome, setup))
    expect(page.locator("#match-title")).to_have_text("Standings, after 1 game")
    verdict = table.log.verdict
    assert [each.move.card for each in verdict.moves] == [each.move.card for each in truth.moves]
    assert verdict.fouls == ()
