import pytest

from juse.web.access.roles import Role
from juse.web.teaching.learner_store import GAMES_KEPT
from support.guests import guest
from tests.web.script import discards
from tests.web.teaching.lessons import open_lesson, store_a_missed_centre, words

TERMS = {"players": 2, "bots": "easy", "penalty": False}


@pytest.fixture
def laptop(services):
    referee = guest(services, Role.REFEREE)
    return lambda path, body=None: referee.ask(f"/{path}", body).json


def grasps(laptop, who):
    progress = laptop(f"page/learn/progress?game=juse&who={who}")
    met = {skill["skill"]: skill["grasp"] for skill in progress["skills"] if skill["tries"]}
    return met, progress["mistakes"]


def test_progress_follows_the_stored_games(services, laptop):
    store_a_missed_centre(services, called=False)
    assert grasps(laptop, "Bimal") == ({}, 0)
    game = store_a_missed_centre(services)
    assert grasps(laptop, "BIMAL") == ({"missed-centre": "misses"}, 1)
    assert grasps(laptop, "Asha") == ({"out-of-turn": "learning", "does-not-fit": "learning"}, 0)
    assert grasps(laptop, "Nobody") == grasps(laptop, "") == ({}, 0)
    services.store.delete_game(game)
    assert grasps(laptop, "Bimal") == ({}, 0)


def test_a_game_that_is_still_at_a_table_gives_nothing_away(services, camera, script, laptop):
    table = open_lesson(services, camera, script)
    script.see(discards(0, "7H"), discards(1, "JD"))
    script.call()
    assert grasps(laptop, "Bimal") == ({}, 0)
    services.tables.close(table.id)
    assert grasps(laptop, "Bimal") == ({"missed-centre": "misses"}, 1)


def test_a_slip_in_practice_counts_and_becomes_a_drill_until_it_is_forgotten(laptop):
    asked = "?game=juse&who=JD"  # A name that looks like a card stays a name.
    path = f"page/practice/{laptop('page/practice' + asked, TERMS)['id']}{asked}"
    drawn = laptop(path, {"act": "draw", "number": 0})
    assert laptop(path, {"act": "draw", "number": 0})["number"] == 1  # A doubled tap.
    [card] = drawn["table"]["seats"][0]["held"]
    move = {"act": "play", "number": 1, "card": card, "to": {"role": "discard", "seat": 1}}
    why = laptop(path, move)["ruling"]["foul"]["why"]
    assert any("JD put" in part for part in why if isinstance(part, str))

    met, mistakes = grasps(laptop, "JD")
    assert (sorted(met.values()), mistakes) == (["learning", "misses"], 1)
    drill = laptop(f"page/drills{asked}&kind=mistakes")["drill"]
    assert words(drill["asks"]).endswith(f"Where must {card} go?")
    assert "no longer kept" in laptop(path.replace("JD", "Asha"))["problem"]
    laptop(f"page/learn/forget{asked}", {})
    assert grasps(laptop, "JD") == ({}, 0)


def test_only_the_latest_practice_games_are_kept(laptop):
    ids = [laptop("page/practice?game=juse", TERMS)["id"] for _ in range(GAMES_KEPT + 1)]
    assert ["problem" in laptop(f"page/practice/{id_}") for id_ in ids[:2]] == [True, False]


def test_what_is_amiss_in_a_request_is_named(laptop):
    practice = f"page/practice/{laptop('page/practice?game=juse', TERMS)['id']}"
    ticket = {"kind": "spot", "rule": "extra-draw", "seed": 1}
    play = {"act": "play", "number": 0, "card": "7H", "to": {"role": "new"}}
    for path, body, cause in [
        ("page/rules/snap", None, "there is no game 'snap'"),
        ("page/rules/juse?option=x", None, "Juse has no option 'x'"),
        ("page/rules/muggins?players=2", None, "3 to 7 players"),
        ("page/practice?game=juse", TERMS | {"players": 9}, "2 to 8 players"),
        ("page/practice?game=juse", TERMS | {"bots": "sly"}, "usable bots"),
        ("page/practice?game=juse", [], "usable body"),
        (f"page/practice?game=juse&who={'x' * 41}", TERMS, "at most 40 characters"),
        (practice, {"act": "cheat", "number": 0}, "draw, play, next or call"),
        (practice, {"act": "next", "number": 0}, "it is your turn"),
        (practice, play, "the card that you drew"),
        ("page/drills?game=juse&kind=x", None, "usable kind"),
        ("page/drills?game=juse", {"ticket": ticket, "option": 0}, "no such drill"),
        ("page/drills?game=juse", {"ticket": {"mistake": "x"}, "option": 0}, "take the next"),
    ]:
        assert cause in laptop(path, body)["problem"]
