"""The wrong game or table, live and in the library. What was seen is a simulated game of Juse."""

import psutil
import pytest
from playwright.sync_api import expect

from juse.datasets.films.programme import film_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import GAMES, JuseError, Misfit
from juse.vision.pipeline.from_looks import follow_afresh
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.web.imports import job_runner
from juse.web.library.close_ups import CloseUp, CloseUps
from juse.web.live import table as live_table
from juse.web.live.settings import Style, TableSettings
from juse.web.views.misfits import names_for
from support.footage import write_video
from support.simulated_games import looks_of
from tests.web.library.client import LibraryClient, fouls_in
from tests.web.live.tapping import act, shown
from tests.web.script import NAMES, discards

MOVES = 24


@pytest.fixture(scope="module")
def looks():
    film = film_of("juse", 3, 6, set(), slip_rate=0.1, moves=MOVES)
    return [look for _, look in looks_of(Onlooker(film, Noise(unseen=0), 6))]


@pytest.fixture
def library(address, monkeypatch):
    monkeypatch.setattr(job_runner, "LOWEST_PRIORITY", psutil.Process().nice())
    return LibraryClient(address)


@pytest.fixture
def misfitting(services, camera, script, looks):
    """Opens a table that has made a call, and then found that it does not fit."""

    def open_table(**settings):
        table = services.tables.open(TableSettings(source=camera.url, record=False, **settings))
        script.deal()
        script.see(discards(0, "7H"), discards(1, "JD"))
        script.call()
        with services.store.transaction() as sql:
            sql.execute("DELETE FROM looks")
            sql.execute("DELETE FROM look_batches")
            for look in looks:
                services.store.append(table.game_id, [], look, {})
        script.sightings = ()
        script.note(Misfit("juse", 3))
        return table

    return open_table


def stored_as(services, looks, game, names):
    stored = services.store.add_game(game, "Camera 0", names, title="<b>Friday")
    log = follow_afresh(GameTerms(GAMES[game], names), looks)
    with services.store.transaction() as sql:
        sql.execute("UPDATE games SET started_at = '2025-03-07T19:00:00Z'")
        services.store.append(stored, log.entries, None, {})
        for look in looks:
            services.store.append(stored, [], look, {})
    return stored


@pytest.mark.parametrize(
    ("names", "seats", "fitted"),
    [
        ("Asha Bimal", 4, "Asha Bimal P3 P4"),
        ("P3 Asha", 3, "P3 Asha P2"),
        ("Asha P2 Chami", 2, "Asha Chami"),
        ("Asha Bimal Chami", 2, "Asha Bimal"),
    ],
)
def test_names_are_kept_as_far_as_there_are_seats(names, seats, fitted):
    assert names_for(Misfit("juse", seats), names.split()) == tuple(fitted.split())


def test_one_tap_at_the_table_keeps_the_names_and_the_moves(page, address, misfitting, library):
    table = misfitting(names=NAMES[:2], style=Style.PLAYERS)
    page.goto(f"{address}tables/{table.id}")
    expect(page.locator("#misfit")).to_contain_text("I see three seats, not two.")
    page.get_by_role("button", name="Switch to Juse for 3").click()
    expect(page.locator("#misfit")).to_be_hidden()
    assert table.log.setup.players == table.settings.names == ("Asha", "Bimal", "P3")
    assert len(shown(table)["game"]["moves"]) == MOVES
    assert table.log.calls
    assert shown(table)["game"]["calls"] == []
    assert [game["id"] for game in library.at().json["games"]] == [table.game_id]


def test_the_table_may_say_that_its_game_is_right(misfitting):
    table = misfitting(names=NAMES[:2], style=Style.PLAYERS)
    with pytest.raises(JuseError, match="no foul is called"):
        table.challenge(None)
    assert act(table, "keep-game")["game"]["misfit"] is None
    assert table.log.is_game_confirmed
    with pytest.raises(JuseError, match="fits the table"):
        act(table, "switch-game")
    assert act(table, "undo")["game"]["misfit"]["keep"] == "No, it is Juse for 2"


def test_a_table_that_works_out_its_game_switches_and_holds_its_calls(
    misfitting, script, monkeypatch
):
    table = misfitting(names=NAMES[:2], works_out=True)
    assert table.settings.names == ("Asha", "Bimal", "P3")
    assert (shown(table)["game"]["misfit"], shown(table)["game"]["calls"]) == (None, [])
    monkeypatch.setattr(live_table, "FACES", MOVES)
    script.see(discards(0, "KS"))
    assert not shown(table)["terms"]["works_out"]
    assert shown(table)["game"]["calls"]


def test_no_foul_counts_in_a_game_that_was_never_worked_out(
    page, address, services, script, library
):
    page.goto(f"{address}setup")
    page.get_by_role("radio", name="Demo video").check()
    page.get_by_role("radio", name="Work out the game").check()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#misfit")).to_contain_text("Working out the game.")
    [table] = services.tables
    script.miss_the_centre()
    assert shown(table)["game"]["calls"] == []
    services.tables.close(table.id)
    assert library.review(table.game_id)["summary"]["fouls"] == 0


def test_one_tap_in_the_review_loses_nothing(page, address, services, library, looks, tmp_path):
    old = stored_as(services, looks, "muggins", NAMES)
    services.footage.adopt(old, write_video(tmp_path / "film.mp4"), 0, 5)
    CloseUps(services.store).add(old, [CloseUp(9.1, "9H", b"picture")])
    before, film = library.review(old), services.footage.stretches(old)[0].path.read_bytes()
    assert fouls_in(before) == []
    page.goto(f"{address}games")
    expect(page.locator("#games .tag")).to_have_text("wrong game?")
    page.get_by_role("link", name="<b>Friday").click()
    expect(page.locator("#misfit")).to_contain_text("This looks like Juse, with three seats.")
    page.get_by_role("button", name="Switch to Juse for 3").click()
    expect(page.locator("#facts")).to_contain_text("Juse")
    expect(page.locator("#misfit")).to_be_hidden()
    [listed] = library.at().json["games"]
    after = library.review(listed["id"])
    assert (listed["game"], after["summary"]["moves"]) == ("juse", MOVES)
    assert (after["title"], after["started_at"]) == (before["title"], before["started_at"])
    assert tuple(player["name"] for player in after["summary"]["players"]) == NAMES
    assert fouls_in(after)
    assert library.ask(after["footage"][0]["url"]).body == film
    assert len(CloseUps(services.store).shots(after["id"])) == 1
    assert len(services.store.looks(after["id"])) == len(looks)


def test_a_stored_game_may_be_said_to_be_right(services, library, looks):
    game = stored_as(services, looks, "juse", NAMES[:2])
    assert library.review(game)["summary"]["misfit"]["words"] == "I see three seats, not two."
    assert library.at("/trends", name="Asha").json["games"] == []
    summary = library.edit(game, keep_game=True).json["summary"]
    assert summary["misfit"] is None
    assert "fits the table" in library.at(f"/games/{game}/switch", {}).json["problem"]
    assert library.edit(game, undo=True).json["summary"]["misfit"]
