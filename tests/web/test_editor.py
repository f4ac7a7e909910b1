"""One editor and one undo, at the table and in the review. A player is an id."""

from dataclasses import replace

import pytest

from juse.referee import JuseError
from juse.web.access.roles import Role
from juse.web.live.settings import Style
from juse.web.services import Services
from juse.web.serving import running_service
from support.guests import Guest, guest
from tests.web.live.tapping import act, by_taps, miss_the_centre, moves_of, play_out, shown, tap
from tests.web.script import discards


def edit(address, game, **change):
    laptop, path = Guest(address), f"/page/library/games/{game}"
    return laptop.ask(f"{path}/edits", {"version": laptop.ask(path).json["version"], **change}).json


def wins(table):
    return {row["player"]: row["won"] for row in shown(table)["match"]["standings"]}


def test_undo_reverses_a_fix_and_leaves_the_cameras_later_move(table, script):
    script.deal()
    script.see(discards(0, "7H"), confidence=0.6)
    act(table, "fix-move", time=shown(table)["game"]["moves"][0]["time"], card="8H")
    script.see(discards(1, "2C"))
    assert table.undo().startswith("Corrected: Asha discards 8H")
    assert moves_of(shown(table)) == ["Asha discards 7H.", "Bimal discards 2C."]
    with pytest.raises(JuseError, match="nothing to undo"):
        table.undo()


def test_undo_after_the_end_of_a_match_reopens_it_and_keeps_the_winner(services):
    table = by_taps(services, centre=())
    result = play_out(table)["game"]["result"]
    act(table, "end-match")
    assert table.undo() == "Ended the match."
    assert (shown(table)["status"]["phase"], shown(table)["game"]["result"]) == (
        "following",
        result,
    )


def test_undo_survives_a_restart(tmp_path):
    with running_service(before := Services(tmp_path), 0):
        tap(table := by_taps(before), 0, "7H")
        table.name(["Ann", "Bimal", "Chami"])
    with running_service(after := Services(tmp_path), 0):
        [table] = after.tables
        assert table.undo() == "Named the players: Ann, Bimal, Chami"
        assert table.settings.names == table.players == ("Asha", "Bimal", "Chami")
        assert table.undo() == "Asha discards 7H."
        assert moves_of(shown(table)) == []


def test_a_live_game_is_corrected_in_its_review_and_undone_at_its_table(services, address):
    table = by_taps(services)
    miss_the_centre(table)
    review = Guest(address).ask(f"/page/library/games/{table.game_id}").json
    assert (review["at_table"], review["summary"]["fouls"]) == (table.id, 1)
    edit(address, table.game_id, centre=["2S"])
    assert [call["status"] for call in shown(table)["game"]["calls"]] == ["withdrawn"]
    assert table.undo() == "Corrected the deal: 2S"
    assert [call["status"] for call in shown(table)["game"]["calls"]] == ["stands"]


def test_a_review_gives_no_foul_away_where_players_call(services, address):
    table = by_taps(services, style=Style.PLAYERS)
    miss_the_centre(table)
    for path in ("", "/clip.mp4", "/close-ups/1.jpg"):
        assert Guest(address).ask(f"/page/library/games/{table.game_id}{path}").status == 409


def test_a_name_given_in_one_review_holds_for_the_match_and_is_undone_whole(services, address):
    table = by_taps(services, centre=())
    phone, first = guest(services, Role.PLAYER, table=table.id, player="Asha"), table.game_id
    for _ in range(2):
        play_out(table)
        act(table, "next-deal")
    before = wins(table)
    assert sum(before.values()) == 2

    edit(address, first, players=["Ann", "Bimal", "Chami"])
    assert wins(table) == {name.replace("Asha", "Ann"): won for name, won in before.items()}
    assert phone.ask("/page/visitor").json["player"] == "Ann"
    assert "Ann" in table.players

    assert edit(address, first + 1, undo=True)["undone"].startswith("Named the players")
    assert wins(table) == before
    assert phone.ask("/page/visitor").json["player"] == "Asha"
    assert services.store.log(first).setup.players == ("Asha", "Bimal", "Chami")


def test_a_phone_stays_with_its_player_when_the_seats_change(services):
    table = by_taps(services)
    phone = guest(services, Role.PLAYER, table=table.id, player="Asha")
    for names in (("Chami", "Bimal", "Asha"), ("Dinesh", "Bimal", "Chami")):
        services.tables.change(table.id, replace(table.settings, names=names))
        assert phone.ask("/page/visitor").json["player"] == "Asha"
