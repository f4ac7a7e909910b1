import json

from juse.referee import AgreeDraw, Card, Centre, Place
from juse.referee.advice.mastery import MASTERED_AFTER, Attempt
from juse.vision.geometry import overlap, polygon
from juse.web.access.roles import Role
from juse.web.live.settings import Style
from juse.web.teaching.learner_store import LearnerStore
from support.guests import guest
from tests.web.script import builds, discards
from tests.web.teaching.lessons import advice_for, hold_up, open_lesson, published, told, words


def test_a_learner_is_coached_and_the_expert_beside_them_is_not(services, camera, script):
    table = open_lesson(services, camera, script, "Asha")
    assert told(table, "Asha").startswith("It is your turn: draw")
    assert told(table, "Bimal") is None

    hold_up(script, "JD")
    advice = advice_for(table, "Asha")
    assert words(advice["says"]).startswith("JD must go to the centre")
    assert advice["lesson"]["title"] == "The centre comes first"

    hold_up(script)
    script.see(discards(0, "JD"))
    assert told(table, "Asha").startswith("JD must go to the centre")
    assert advice_for(table, "Asha")["marks"] == [
        {"role": "centre", "corners": [(30, 30), (50, 30), (50, 60), (30, 60)]}
    ]
    assert script.unhurried == {0}


def test_the_next_learner_waits_until_a_card_on_the_wrong_pile_is_moved_on(
    services, camera, script
):
    table = open_lesson(services, camera, script, "Asha", "Bimal")
    script.see(discards(0, "7H"))
    assert told(table, "Bimal").startswith("It is your turn")
    script.see(discards(1, "8S"))
    assert told(table, "Bimal").startswith("8S must go on Asha's pile")
    assert told(table, "Asha") is None


def test_nobody_is_told_to_move_while_a_call_waits_to_be_settled(services, camera, script):
    table = open_lesson(services, camera, script, "Bimal")
    script.see(discards(0, "JD"))
    assert told(table, "Bimal").startswith("It is your turn")  # Asha may still be thinking.
    script.call()
    assert told(table, "Bimal").startswith("That was a slip")


def test_a_first_discard_is_given_room_beside_the_draw_pile(services, camera, script):
    table = open_lesson(services, camera, script, "Asha")
    script.see(builds(0, "JD"))
    hold_up(script, "4S")
    [mark] = advice_for(table, "Asha")["marks"]
    assert mark["role"] == "bare"
    assert not any(overlap(polygon(mark["corners"]), pile.corners) for pile in script.piles)


def test_where_players_call_the_coach_gives_no_foul_away(services, camera, script):
    table = open_lesson(services, camera, script, "Asha", "Chami", style=Style.PLAYERS)
    script.see(discards(0, "7H"), discards(2, "3S"))
    assert "not your turn" not in json.dumps(published(table))
    before = published(table)
    script.call()
    assert published(table) == before


def test_a_mastered_rule_is_held_back_and_not_taught_again(services, camera, script):
    attempts = [Attempt("out-of-turn", True)] * MASTERED_AFTER
    LearnerStore(services.store).add_attempts("asha", "juse", "drill", attempts)
    advice = advice_for(open_lesson(services, camera, script, "Asha"), "Asha")
    assert (advice["is_mastered"], advice["lesson"]) == (True, None)


def test_each_game_is_summed_up_until_the_next_begins(services, camera, script):
    table = open_lesson(services, camera, script, "Bimal")
    script.see(discards(0, "7H"), discards(1, "JD"))
    script.call()
    assert published(table)["summaries"] == []
    script.see(discards(2, "3S"), AgreeDraw())
    [summary] = published(table)["summaries"]
    assert summary["says"] == "1 slip. Look again at: The centre comes first."
    assert summary["has_mistakes"]
    assert len(services.progress.mistakes("Bimal", "juse")) == 1

    script.gather()
    script.deal()
    assert published(table)["summaries"] == [summary]
    script.see(builds(0, "JD"))
    assert published(table)["summaries"] == []


def test_a_player_sets_only_their_own_level_and_the_referee_says_who_learns(
    services, camera, script
):
    table = open_lesson(services, camera, script, "Asha")
    path = f"/page/tables/{table.id}/coach/level"
    asha, bimal = (
        guest(services, Role.PLAYER, table=table.id, player=name) for name in ("Asha", "Bimal")
    )
    assert bimal.ask(path, {"name": "Asha", "level": "hints"}).status == 403
    assert bimal.ask(path, {"name": "Bimal", "level": "hints"}).status == 403
    assert asha.ask(path, {"name": "Asha", "level": "loud"}).status == 400
    assert asha.ask(path, {"name": "Asha", "level": "mistakes"}).status == 200
    assert told(table, "Asha") is None

    game = table.game_id
    assert (
        guest(services, Role.REFEREE).ask(path, {"name": "Bimal", "level": "hints"}).status == 200
    )
    assert (table.settings.learners, table.game_id) == ({"Asha", "Bimal"}, game)
    assert [seat["level"] for seat in published(table)["seats"]] == ["mistakes", "hints", None]


def test_a_hand_is_advised_on_for_its_owner_and_reaches_nobody_else(services, camera, script):
    table = open_lesson(services, camera, script, "Asha", game="totit")
    path, before = f"/page/tables/{table.id}/coach/hand", published(table)
    asha, bimal = (
        guest(services, Role.PLAYER, table=table.id, player=name) for name in ("Asha", "Bimal")
    )
    hand = {"name": "Asha", "cards": ["KC", "5S", "9H"], "since": 0}
    assert words(asha.ask(path, hand).json["advice"]["says"]).startswith("Take 5S with your 5S")
    assert bimal.ask(path, hand).status == 403
    assert "no 10H" in asha.ask(path, hand | {"cards": ["10H"]}).json["problem"]
    hold_up(script, "KC")
    assert published(table) == before
    assert "5S" not in words(advice_for(table, "Asha")["says"])

    script.see(Place(0, Card.parse("9H"), Centre()))
    answer = asha.ask(path, hand).json
    assert (answer["hand"], answer["played"]) == (["5S", "KC"], 1)
