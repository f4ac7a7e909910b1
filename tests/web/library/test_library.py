import pytest

from juse.referee import simulate, write_record
from juse.web.access.roles import Role
from juse.web.library.search import PAGE
from support.footage import write_video
from support.guests import guest
from support.waiting import wait_for
from tests.web.library.client import FRIDAY, seen_by_a_camera


def played(game, players, seed=0):
    return write_record(simulate(game, players, seed=seed, slip_rate=0.05, unnoticed=0.5).record)


def found(library, **query):
    return [row["title"] for row in library.at(**query).json["games"]]


def is_summed_up(services, game):
    with services.store.transaction() as sql:
        return sql.execute("SELECT 1 FROM summaries WHERE game_id = ?", [game]).fetchone()


def test_games_are_found_by_player_game_date_and_title(library):
    library.add(name="Porch.txt", modified="2024-03-01T20:00Z")
    library.add(played("totit", ["Élodie", "Asha"]), name="100%.txt", modified="2024-04-01T20:00Z")
    library.add(played("juse", ["Zed", "Bimal"]), name="Club.txt", modified="2024-05-01T20:00Z")
    assert found(library) == ["Club", "100%", "Porch"]
    assert found(library, words="ASHA") == ["100%", "Porch"]
    assert found(library, words="e\u0301lo") == found(library, words="%") == ["100%"]
    assert found(library, words="bimal, asha") == found(library, words="porch") == ["Porch"]
    assert found(library, words="bimal", game="juse", since="2024-04-01T00:00Z") == ["Club"]
    assert found(library, before="2024-04-01T20:00Z") == ["Porch"]
    assert found(library, words="' OR 1=1 --") == []
    assert "is not a date" in library.at(since="yesterday").json["problem"]


def test_a_long_list_comes_in_pages(library, services):
    games = [seen_by_a_camera(services.store) for _ in range(PAGE + 2)]
    first, rest = library.at().json, library.at(skip=PAGE).json
    assert (first["total"], len(first["games"])) == (PAGE + 2, PAGE)
    assert [row["id"] for row in first["games"] + rest["games"]] == games[::-1]


def test_a_summary_follows_a_correction(library):
    game = library.add()
    assert library.at().json["games"][0]["summary"]["fouls"] == 1
    library.edit(game, delete=library.review(game)["steps"][0]["entry"])
    summary = library.at().json["games"][0]["summary"]
    assert (summary["moves"], summary["fouls"]) == (4, 0)


def test_a_game_is_renamed_and_then_deleted_with_its_footage(library, services, tmp_path):
    game, other = seen_by_a_camera(services.store), seen_by_a_camera(services.store)
    services.footage.adopt(game, write_video(tmp_path / "film.mp4"), 0, 5)
    [stretch] = services.footage.stretches(game)
    library.at(f"/games/{game}", {"title": " <b>Final</b>\n"}, "PATCH")
    assert found(library, words="final") == ["<b>Final</b>"]
    assert library.at(f"/games/{game}", {"title": "x" * 121}, "PATCH").status == 400
    assert library.at(f"/games/{game}", method="DELETE").status == 204
    assert not stretch.path.exists()
    assert library.at(f"/games/{game}").status == 404
    assert [row["id"] for row in library.at().json["games"]] == [other]


def test_a_match_has_standings_and_is_renamed_and_deleted_whole(library, services):
    names = ["Asha", "Bimal"]
    games = [library.add(played("juse", names, seed)) for seed in (1, 2, 3)]
    with services.store.transaction() as sql:
        sql.execute("UPDATE imported_games SET video = 7 WHERE game_id != ?", [games[2]])
    winners = [library.review(game)["summary"]["result"].split()[0] for game in games[:2]]
    standings = library.at("/matches/v7").json["standings"]
    assert {row["player"]: row["won"] for row in standings} == {n: winners.count(n) for n in names}
    library.at("/matches/v7", {"title": "New Year"}, "PATCH")
    rows = library.at(words="new year").json["games"]
    assert [row["match"] for row in rows] == [{"key": "v7", "title": "New Year", "games": 2}] * 2
    library.at("/matches/v7", method="DELETE")
    assert [row["id"] for row in library.at().json["games"]] == games[2:]


def test_a_live_game_is_listed_and_reviewed_but_not_exported_or_deleted(
    library, services, table, script
):
    script.miss_the_centre()
    game = table.game_id
    [row] = library.at().json["games"]
    assert (row["at_table"], row["summary"]) == (table.id, None)
    assert library.review(game)["at_table"] == table.id
    for path in ("/export.txt", "/export.juse"):
        assert library.at(f"/games/{game}{path}").status == 409
    assert library.at(f"/games/{game}", method="DELETE").status == 409
    services.tables.close(table.id)
    wait_for(lambda: is_summed_up(services, game))
    assert library.review(game)["summary"]["fouls"] == 1


@pytest.mark.parametrize(("style", "uncalled"), [("referee", 0), ("players", 1)])
def test_a_silent_referees_call_is_no_call(library, services, style, uncalled):
    game = seen_by_a_camera(services.store)
    with services.store.transaction() as sql:
        sql.execute("UPDATE games SET style = ?", [style])
    assert library.review(game)["summary"]["players"][1]["uncalled"] == uncalled


def test_trends_follow_a_player_through_their_games_in_order(library):
    clean = FRIDAY.replace("9H own", "KH own").replace("Bimal", "BIMAL")
    later = library.add(clean, modified="2024-05-01")
    earlier = library.add(modified="2024-04-01")
    library.add(played("totit", ["Asha", "Zed"]))
    trends = library.at("/trends", name="bimal").json
    assert [(g["id"], g["accuracy"]) for g in trends["games"]] == [(earlier, 0.5), (later, 1)]
    assert trends["fouls"] == [{"name": "Missed the centre", "count": 1}]
    assert (trends["all"]["accuracy"], trends["all"]["uncalled"]) == (0.75, 1)
    assert library.at("/trends", name="Asha", game="totit").json["all"]["games"] == 1
    assert library.at("/players").json["players"][0] == {"name": "Asha", "games": 3}


def test_the_library_is_the_referees_alone(library, services):
    game, viewer = library.add(), guest(services, Role.VIEWER)
    for path in ("", f"/games/{game}", f"/games/{game}/export.html", "/jobs", "/players"):
        assert viewer.ask(f"/page/library{path}").status == 403
    assert viewer.ask(f"/page/library/games/{game}", method="DELETE").status == 403


def test_a_curly_apostrophe_finds_a_straight_one_and_the_other_way_round(library):
    library.add(FRIDAY.replace("Chami", "O\u2019Neil"), name="Asha's [1].txt")
    for words in ("o'neil", "O\u2019Neil", "asha's", "asha\u2019s", "[1]"):
        assert found(library, words=words) == ["Asha's [1]"], words
    for words in ("*", "?", "[a]", "'" * 9000):
        assert found(library, words=words) == []
