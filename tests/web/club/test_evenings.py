from collections import Counter
from itertools import combinations
from random import Random

import pytest

from juse.referee import GAMES, JuseError
from juse.web.access.roles import Role
from juse.web.club import roster
from juse.web.club.pairing import next_round, table_sizes
from juse.web.club.sheets import evening_csv
from support.guests import link_for
from support.waiting import wait_for
from tests.web.club.evenings import (
    begin,
    described,
    draw,
    enter,
    figures,
    id_of,
    names_at,
    played_match,
)
from tests.web.live.tapping import by_taps, play_out, tap


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_tables_are_legal_even_and_as_full_as_can_be(game):
    for players in range(game.players[0], 40):
        for tables in range(1, 15):
            sizes = table_sizes(players, tables, game.players)
            assert {*sizes} <= {*game.players} and max(sizes) - min(sizes) <= 1
            assert sum(sizes) == min(players, tables * game.players[-1])


def rounds_of(players, sizes, count):
    rounds, random = [], Random(0)
    for _ in range(count):
        rounds.append(next_round(range(players), sizes, rounds, random))
    return [table for each in rounds for table in each]


def test_mixing_repeats_as_few_meetings_as_it_can():
    def meetings(tables):
        return Counter(pair for table in tables for pair in combinations(sorted(table), 2))

    assert {*meetings(rounds_of(16, [4] * 4, 2)).values()} == {1}
    # Four who meet at one of three tables cannot all be parted.
    assert Counter(meetings(rounds_of(12, [4] * 3, 2)).values()) == {1: 30, 2: 3}


def test_players_take_turns_to_sit_out():
    assert {*Counter(each for table in rounds_of(5, [4], 5) for each in table).values()} == {4}


def test_pairing_by_standing_seats_the_winners_together(home):
    first = begin(home)
    for seating in first:
        enter(home, seating, 1, 0, 0, 0)
    top, *_ = draw(home, 2, by_standing=True)
    assert {names_at(each)[0] for each in first} < {*names_at(top)}


def test_a_leaver_and_a_latecomer_fit_in(home):
    first, *_ = begin(home)
    enter(home, first, 1, 0, 0, 0)
    winner, *others = names_at(first)
    home.organiser.mark(id_of(home, winner), is_present=False)
    roster.enrol(home.store, ["Late"])
    home.organiser.mark(id_of(home, "Late"), is_present=True)
    assert names_at(described(home)["rounds"][0][0]) == (*others, "Late")
    assert winner not in {name for each in draw(home, 2) for name in names_at(each)}
    assert described(home)["standings"][0]["name"] == winner


@pytest.mark.parametrize(
    ("game", "said", "won"),
    [
        ("juse", (0, 1, 0), [0, 1, 0]),
        ("juse", (0, 0, 0), [0, 0, 0]),
        ("alte-jungfer", (0, 1, 0), [1, 0, 1]),
        ("totit", (7, 9, 9), [0, 1, 1]),
    ],
)
def test_a_result_is_entered_in_the_terms_of_its_game(home, game, said, won):
    [seating] = begin(home, ["=Ann", "Bimal", "Chami"], game, tables=1)
    enter(home, seating, *said)
    assert [figures(home)[name]["won"] for name in names_at(seating)] == won
    assert b'"\'=Ann"' in evening_csv(described(home))
    with pytest.raises(JuseError, match="cannot be drawn again"):
        draw(home, 1)
    home.organiser.evenings.strike_result(1)
    assert figures(home) == {}


def test_open_tables_and_phones_follow_the_rounds(home):
    seatings = begin(home, ["Ann", "Bimal", "Chami", "Dilan"], "totit", tables=2)
    one, other = (by_taps(home, "totit", names_at(each), centre=()) for each in seatings)
    mover, stayer = names_at(seatings[0])
    link = link_for(home, Role.PLAYER, one.id, mover)
    play_out(one)
    wait_for(lambda: described(home)["rounds"][0][0]["results"])
    scores = figures(home)

    home.organiser.swap(id_of(home, mover), id_of(home, stayer))
    assert (one.settings.names, one.broadcast.state["match"]["games"]) == ((stayer, mover), 1)
    home.organiser.swap(id_of(home, mover), seatings[1]["players"][0]["id"])
    assert mover in other.players
    assert home.links.find(link.secret).holder.table == other.id
    assert figures(home) == scores

    second = draw(home, 2, tables=2)
    assert [one.settings.names, other.settings.names] == [*map(names_at, second)]
    play_out(other)
    wait_for(lambda: described(home)["rounds"][1][1]["results"])
    assert sum(row["played"] for row in described(home)["standings"]) == 4
    home.organiser.end()
    assert (list(home.tables), sum(row["played"] for row in figures(home).values())) == ([], 4)


def test_a_game_under_way_is_not_upset(home):
    [seating] = begin(home, ["Ann", "Bimal", "Chami"], tables=1)
    table = by_taps(home, names=names_at(seating))
    game = tap(table, 0, "7H")["game"]["id"]
    with pytest.raises(JuseError, match="mid-game"):
        home.organiser.swap(id_of(home, "Ann"), id_of(home, "Bimal"))
    home.organiser.mark(id_of(home, "Ann"), is_present=False)
    assert table.game_id == game
    draw(home, 2)
    assert {*table.players} == {"Bimal", "Chami"}
    assert "Ann" in home.store.log(game).setup.players


def test_a_corrected_game_corrects_the_league(home):
    [game] = played_match(home, ("Ann", "Bimal"))
    before = figures(home)
    winner, loser = before
    assert before[winner]["points"] > before[loser]["points"]
    assert before[winner]["rating"] > 1000 > before[loser]["rating"]
    with home.tables.editing(game) as editor:
        editor.name_players(home.store.log(game).setup.players[::-1])
    assert figures(home)[loser] == before[winner] | {"name": loser}
