import pytest

from juse.referee import GAMES, DiscardPile, GameLog, Place, challenge, deal, step
from juse.referee.advice import mastery
from juse.web.access.roles import Role
from juse.web.teaching.learner_store import GAMES_KEPT
from support.guests import guest
from tests.web.script import NAMES, discards
from tests.web.teaching.lessons import open_lesson, play_ahead, store_a_missed_centre, words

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
    terms = (TERMS | {"players": 2 + number % 2} for number in range(GAMES_KEPT + 1))
    ids = [laptop("page/practice?game=juse", each)["id"] for each in terms]
    assert ["problem" in laptop(f"page/practice/{id_}") for id_ in ids[:2]] == [True, False]


@pytest.fixture
def begin(laptop, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    return lambda game: laptop(f"page/practice?game={game}", TERMS | {"players": 3})["id"]


@pytest.mark.parametrize("game", GAMES)
def test_a_call_may_cross_with_a_move_but_not_with_a_call(services, laptop, begin, game):
    assert begin(game) == begin(game) == 1
    practice, before = play_ahead(services, lambda practice: challenge(practice.seen))

    def call(number):
        state = laptop("page/practice/1", {"act": "call", "number": number})
        return state["ruling"]["finding"], state["number"]

    finding, after = call(len(before.events))
    assert finding == "caught"
    assert call(len(practice.events)) == call(after) == ("settled", after)
    assert [row.attempt for row in services.learners.attempts("", game)] == [("calling", True)]

    play_ahead(services, lambda practice: challenge(practice.seen) or practice.is_over)
    assert call(len(practice.events))[0] == "settled"


def test_a_drill_that_is_answered_twice_counts_once(services, laptop):
    def answer_twice(kind, option):
        asked = "page/drills?game=juse&who=Bimal"
        body = {"ticket": laptop(f"{asked}&kind={kind}")["drill"]["ticket"], "option": option}
        first = laptop(asked, body)
        assert laptop(asked, body) == first
        return first, len(services.learners.attempts("Bimal", "juse"))

    store_a_missed_centre(services)
    assert answer_twice("spot", 0)[1] == 1
    marked, counted = answer_twice("mistakes", 1)
    assert (marked["is_right"], counted) == (False, 2)
    marked, counted = answer_twice("mistakes", marked["right"][0])
    assert (marked["is_right"], counted) == (True, 3)


def test_calls_that_were_missed_leave_no_moves_to_try_again(services, laptop, begin):
    begin("totit")
    play_ahead(services, lambda practice: practice.events)
    assert [each["id"] for each in laptop("page/learn/progress?game=totit")["unfinished"]] == [1]
    practice, _ = play_ahead(services, lambda practice: practice.is_over, calls=False)
    services.learners.add_attempts("", "totit", "practice 1", practice.attempts)
    ending = laptop("page/practice/1")["ending"]
    assert ("Look again at: Calling" in ending["says"], ending["has_mistakes"]) == (True, False)
    assert laptop("page/learn/progress?game=totit")["unfinished"] == []


def test_progress_goes_through_a_game_a_fixed_number_of_times(services, monkeypatch):
    dealt, log, moves = deal("juse", NAMES, seed=1), GameLog(), 300
    position = dealt.position()
    log.append(dealt.setup, 0.0)
    for number in range(moves):  # Every card is discarded, whether or not it fits.
        piles = position.seats[seat := number % 3]
        move = Place(seat, piles.draw[-1] if piles.draw else piles.discard[0], DiscardPile(seat))
        position = step(position, move).position
        log.append(move, float(number))
    services.store.append(services.store.add_game("juse", "Typed", NAMES), log.entries, None, {})
    steps = []
    monkeypatch.setattr(mastery, "step", lambda *given: steps.append(1) or step(*given))
    assert len(services.progress.mistakes("Bimal", "juse")) > 20
    assert moves <= len(steps) <= 2 * moves


def test_what_is_amiss_in_a_request_is_named(laptop):
    practice = f"page/practice/{laptop('page/practice?game=juse', TERMS)['id']}"
    ticket = {"kind": "spot", "rule": "extra-draw", "seed": 1}
    play = {"act": "play", "number": 0, "card": "7H", "to": {"role": "new"}}
    for path, body, cause in [
        ("page/rules/snap", None, "there is no game 'snap'"),
        ("page/rules/juse?option=x", None, "Juse has no option 'x'"),
        ("page/rules/juse?layout=x", None, "one of french, italian, totit"),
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
