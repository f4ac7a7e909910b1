from random import Random

import pytest

from juse.referee import Author, Card, Centre, DiscardPile, GameLog, Grounds, Place, Question
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.web.editing.editor import Editor
from juse.web.library.games import Games
from juse.web.teaching.progress import sure_fouls
from tests.web.library.client import FRIDAY, fouls_in, said, seen_by_a_camera
from tests.web.live.tapping import act, by_taps, play_out, shown

TO_CENTRE = {"type": "Centre", "top": None}


@pytest.fixture
def game(services):
    return seen_by_a_camera(services.store)


def correct(library, game, index, anyway=False, **changes):
    step = library.review(game)["steps"][index]
    return library.edit(game, correct=step["entry"], event=step["event"] | changes, anyway=anyway)


def test_correcting_an_earlier_move_judges_the_rest_again_and_keeps_the_call(library, game):
    before = library.review(game)
    assert fouls_in(before) == [(4, "missed-centre")]
    after = correct(library, game, 0, card="7D").json
    assert fouls_in(after) == []
    [call], first = after["calls"], after["steps"][0]
    assert said(call["words"]) == "Bimal: Missed the centre, with 9H."
    assert (call["holds"], call["fate"]) == (False, "As the game now stands, it was no foul.")
    assert (first["changed_by"], said(first["was"])) == ("you", "Asha plays 8H in the centre.")
    assert (first["id"], first["time"]) == (before["steps"][0]["id"], 3)


def test_a_foul_that_a_correction_makes_is_counted_as_one_that_nobody_called(library, game):
    review = correct(library, game, 4, card="10C").json
    assert fouls_in(review) == [(4, "missed-centre"), (5, "missed-opponent")]
    assert review["summary"]["players"][2]["uncalled"] == 1


def test_an_inserted_move_is_timed_between_its_neighbours(library, game):
    steps = library.review(game)["steps"]
    event = {"type": "Place", "seat": 0, "card": "7S", "to": TO_CENTRE, "time": 500}
    review = library.edit(game, insert_after=steps[0]["entry"], event=event).json
    assert [step["time"] for step in review["steps"][:3]] == [3, 4, 5]
    assert said(review["steps"][1]["words"]) == "Asha plays 7S in the centre."


def test_undoing_any_run_of_changes_gives_each_earlier_game_back(library, game):
    def as_shown():
        review = library.review(game)
        steps = [step | {"entry": None} for step in review["steps"]]
        return steps, review["calls"], review["summary"], review["deal"]

    random, history = Random(3), []
    for number in range(10):
        history.append(as_shown())
        step = random.choice(library.review(game)["steps"])
        moved = step["event"] | {"card": f"{number + 1}S".replace("1S", "AS"), "seat": number % 3}
        change = [
            {"correct": step["entry"], "event": moved},
            {"insert_after": step["entry"], "event": moved},
            {"delete": step["entry"]},
            {"players": [f"{name}{number}" for name in "ABC"]},
            {"centre": [random.choice(["KD", "QD"])]},
        ][number % 5]
        assert library.edit(game, **change).status == 200
    while history:
        assert library.edit(game, undo=True).status == 200
        assert as_shown() == history.pop()
    assert library.edit(game, undo=True).json == {"problem": "there is nothing to undo"}


def test_a_typed_game_says_where_a_change_has_made_it_impossible(library):
    game = library.add()
    steps = correct(library, game, 1, card="2C", anyway=True).json["steps"]
    assert "2C is already on the table" in said(steps[4]["remarks"][0]["words"])
    assert [step["table"] is None for step in steps] == [False] * 4 + [True]
    assert correct(library, game, 4, card="KC").json["steps"][4]["table"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"correct": 2, "event": {"type": "Skip", "seat": 7}}, "there is no seat 7"),
        ({"correct": 2, "event": {"type": "Retraction"}}, "a stored entry is damaged"),
        ({"correct": 2, "event": "8H"}, "a stored entry is damaged"),
        ({"delete": 99}, "changed in another window"),
        ({"delete": 2, "version": 1}, "changed in another window"),
        ({"players": ["Asha", "ASHA", "Chami"]}, "a name of their own"),
        ({"players": ["Asha", "Bimal"]}, "one name for each seat"),
        ({"centre": ["7H", "8H"]}, "centre"),
        ({}, "no change that can be made"),
    ],
)
def test_a_bad_change_is_refused_with_the_reason_and_changes_nothing(library, game, change, cause):
    before = library.review(game)
    assert cause in library.edit(game, **change).json["problem"]
    assert library.review(game) == before


def test_naming_the_players_of_one_game_names_them_in_the_whole_video(library, services):
    unnamed = FRIDAY.replace("Asha", "P1").replace("Bimal", "P2").replace("Chami", "P3")
    rotated = FRIDAY.replace("Asha", "P2").replace("Bimal", "P3").replace("Chami", "P1")
    first, second = library.add(unnamed), library.add(rotated)
    with services.store.transaction() as sql:
        sql.execute("UPDATE imported_games SET video = 1")
    library.edit(first, players=["Dilan", "Eshan", "Farah"])
    assert library.review(second)["deal"]["table"]["seats"][0]["name"] == "Eshan"
    assert library.at(words="farah").json["total"] == 2


def test_a_name_is_the_same_however_its_accent_is_typed(library):
    game = library.add(FRIDAY.replace("Asha", "Jose\u0301"))
    assert library.edit(game, players=["Jos\u00e9", "Bimal", "Chami"]).json["edits"] == []
    twice = library.edit(game, players=["Jos\u00e9", "Jose\u0301", "Chami"])
    assert "a name of their own" in twice.json["problem"]


def test_a_question_left_open_can_be_answered_in_review(library, services):
    game = seen_by_a_camera(services.store, confidence=0.5)
    log = services.store.log(game)
    options = tuple(Place(2, Card.parse(card), DiscardPile(2), time=15) for card in ("2C", "3C"))
    services.store.append(game, [log.append(Question(15, options), 20, Author.TRACKER)], None, {})
    step = library.review(game)["steps"][4]
    [question] = step["remarks"]
    assert (said(question["words"]), step["unsure"]) == ("Which card did Chami play?", True)
    review = library.edit(game, correct=step["entry"], event=question["options"][1]["event"]).json
    assert said(review["steps"][4]["words"]) == "Chami discards 3C."
    assert review["steps"][4]["remarks"][0]["options"] == []


def test_a_second_look_is_shown_as_such_and_can_be_undone(library, services, game):
    log: GameLog = services.store.log(game)
    events = [*log.record.events]
    events[3] = Place(1, Card.parse("9D"), DiscardPile(1), time=9)
    added = log.revise(log.setup, events, 20, {events[3]: Grounds(0.9)})
    Editor(services.games, game, services.store.log(game)).take_second_look(added)
    review = library.review(game)
    assert [edit["words"] for edit in review["edits"]] == ["A second look changed 1 move."]
    assert (review["steps"][3]["changed_by"], fouls_in(review)) == ("second-look", [])
    assert fouls_in(library.edit(game, undo=True).json) == [(4, "missed-centre")]


def test_a_corrected_deal_takes_the_card_that_was_played_on_it_along(library, services):
    game = seen_by_a_camera(services.store, FRIDAY.replace("8H centre", "8H on 7H"))
    library.edit(game, centre=["7D"])
    correct(library, game, 0, card="8D")
    log = services.store.log(game)
    assert (log.record.events[0].to, log.verdict.fouls) == (Centre(Card.parse("7D")), ())


def test_a_foul_that_a_correction_makes_counts_in_a_players_progress(library, services, game):
    correct(library, game, 4, card="10C")
    assert [foul.kind for foul in sure_fouls(services.store.log(game), 2)] == ["missed-opponent"]


def test_a_table_drops_a_deleted_game_from_its_standings(library, services):
    table = by_taps(services, centre=())
    play_out(table)
    played = table.game_id
    assert act(table, "next-deal")["match"]["games"] == 1
    library.at(f"/games/{played}", method="DELETE")
    assert shown(table)["match"]["games"] == 0


def test_a_second_look_keeps_to_the_tables_thinking_time_and_learners(services):
    table = by_taps(services, centre=(), thinking_time=9, learners=frozenset({"Bimal"}))
    play_out(table)
    played, games = table.game_id, Games(services.store, services.footage)
    act(table, "next-deal")
    assert games.thinking_time(games.open(played)) == ThinkingTime(9, frozenset({1}))
