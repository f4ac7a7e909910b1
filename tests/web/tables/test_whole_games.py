"""Each game, tapped into the page from the deal to its result."""

import pytest
from playwright.sync_api import expect

from juse.referee import GAMES, describe_outcome, judge, simulate
from tests.web.script import NAMES
from tests.web.tables.sitting import by_taps, taps_of

SEEDS = range(40)  # The shortest of so many games is played.
# Clicks from inside the page, which is several times faster than moving a mouse for each.
TAP = """async ({centre, moves}) => {
    const find = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 2));
        return document.querySelector(selector);
    };
    const click = async (selector) => (await find(selector)).click();
    const pile = ({role, seat, top}) =>
        `#position [data-role=${role}][data-seat="${seat ?? ""}"]${top ? `[data-top="${top}"]` : ""}`;
    const pick = (card) => click(`.picker[open] [data-choice="${card}"]`);
    if (centre.length) await click("#prompt button");
    for (const card of centre) await pick(card);
    await find("#prompt:not(:has(button))");
    for (const {from, card, to} of moves) {
        const newest = () => document.querySelector("#moves button")?.dataset.key;
        const last = newest();
        await click(pile(from));
        if (from.role === "draw") await pick(card);
        await find("#position [aria-pressed=true]");
        await click(pile(to));
        while (newest() === last) await new Promise((go) => setTimeout(go, 2));
    }
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_tapped_in_to_its_end(page, house, address, game):
    names = NAMES[: GAMES[game].players[0]]
    games = (judge(simulate(game, names, seed=seed, max_events=300).record) for seed in SEEDS)
    truth = min((each for each in games if each.outcome), key=lambda each: len(each.moves))
    setup, deck = truth.record.setup, "italian" if game == "ti-vitti" else "french"
    table = by_taps(house, game, names, (), deck=deck, first=GAMES[game].first_mover(len(names)))

    page.goto(f"{address}tables/{table.id}")
    taps = {"centre": [*map(str, setup.centre)], "moves": [*taps_of(truth.record)]}
    page.evaluate(f"taps => {{ ({TAP})(taps); }}", taps)
    expect(page.locator("h1")).to_have_text(describe_outcome(truth.outcome, setup))
    expect(page.locator("#match-title")).to_have_text("Standings, after 1 game")
    verdict = table.log.verdict
    assert [each.move.card for each in verdict.moves] == [each.move.card for each in truth.moves]
    assert verdict.fouls == ()
