from dataclasses import replace

import pytest

from juse.referee import GAMES, Card, Setup, seating, start
from juse.vision.detection.sightings import Bounds
from juse.web.live.settings import Style, TableSettings
from juse.web.setup.guide import how_to_deal
from juse.web.setup.last_time import suggest
from support.guests import Guest
from tests.web.live.tapping import act, play_out, shown
from tests.web.script import discards
from tests.web.setup.forms import form, seat

OPEN = "/page/setup/tables"
NAMES = ["Asha", "Bimal", "Chami"]


@pytest.fixture
def laptop(address):
    return Guest(address)


@pytest.fixture
def stream(laptop, camera):
    typed = {"address": camera.url, "user": "", "password": ""}
    return laptop.ask("/page/cameras/address", typed).json["id"]


def opened(services, laptop, **changes):
    return services.tables.get(laptop.ask(OPEN, form(**changes)).json["table"])


def test_all_that_is_chosen_reaches_the_table_and_is_offered_next_time(services, laptop, stream):
    assert "camera" not in laptop.ask("/page/setup").json["form"]
    seats = [seat("Asha", [0.5, 0.9]), seat("", [0.1, 0.2], True), seat("<b>", [0.9, 0.2])]
    chosen = {"game": "ti-vitti", "options": ["check-before-draw"], "deck": "italian"}
    chosen |= {"camera": stream, "seats": seats, "dealer": 0, "style": "players"}
    chosen |= {"thinking_time": 7.5, "record": False, "title": "Kitchen"}
    settings = opened(services, laptop, **chosen).settings
    assert (settings.names, settings.first, settings.learners) == (("Asha", "P2", "<b>"), 1, {"P2"})
    assert (settings.places[1], settings.style, settings.deck) == (
        (0.1, 0.2),
        Style.PLAYERS,
        "italian",
    )
    assert laptop.ask("/page/setup").json["form"] == {"works_out": False, **chosen}

    suggest(services.preferences, TableSettings("totit", frozenset({"must-capture"})))
    chosen |= {"game": "totit", "options": ["must-capture"], "deck": "french", "record": True}
    assert laptop.ask("/page/setup").json["form"] == {"works_out": False, **chosen}


@pytest.mark.parametrize("game", GAMES)
def test_the_first_to_move_follows_from_the_dealer_by_the_rules(services, laptop, game):
    settings = opened(services, laptop, game=game, seats=[*map(seat, NAMES)], dealer=0).settings
    dealt_from = ("Bimal", "Chami", "Asha")
    [turn] = start(Setup(game, dealt_from)).turns
    assert NAMES[settings.first or 0] == dealt_from[turn.seat]


def test_only_a_camera_can_count_the_players(services, laptop, stream):
    assert opened(services, laptop, camera=stream, seats=[]).settings.names == ()
    assert "needs the players" in laptop.ask(OPEN, form(seats=[])).json["problem"]
    assert opened(services, laptop).settings.names == ("P1", "P2")


def test_saving_an_unchanged_form_changes_nothing(services, laptop, stream):
    table = opened(services, laptop, camera=stream, game="dozdakaan", seats=[*map(seat, NAMES)])
    services.tables.change(table.id, replace(table.settings, learner_penalty=True))
    before, game = table.settings, table.game_id
    filled = laptop.ask(f"/page/setup?table={table.id}").json["form"]
    assert laptop.ask(f"{OPEN}/{table.id}", filled).status == 200
    assert (table.settings, table.game_id) == (before, game)


@pytest.mark.parametrize("game", ["juse", "dozdakaan"])
def test_a_later_game_opens_with_its_own_dealer_and_takes_another(services, laptop, game):
    table = opened(services, laptop, game=game, seats=[*map(seat, NAMES)], dealer=0)
    play_out(table)
    act(table, "next-deal")
    before = table.settings, table.game_id
    filled = laptop.ask(f"/page/setup?table={table.id}").json["form"]
    assert NAMES[filled["dealer"]] == shown(table)["match"]["dealer"] == "Bimal"
    laptop.ask(f"{OPEN}/{table.id}", filled)
    assert (table.settings, table.game_id) == before
    for dealer in (0, 2):
        laptop.ask(f"{OPEN}/{table.id}", filled | {"dealer": dealer})
        match = shown(table)["match"]
        assert (match["dealer"], match["games"]) == (NAMES[dealer], 1)
    laptop.ask(f"{OPEN}/{table.id}", filled | {"dealer": 2, "game": "muggins"})
    assert shown(table)["match"]["dealer"] == "Chami"


def test_the_play_area_reaches_the_table_and_stays_with_its_camera(services, laptop, stream):
    said = {"outline": [[0, 0], [1, 0], [1, 1]], "left_out": [[0.5, 0.25]]}
    table = opened(services, laptop, camera=stream, bounds=said)
    assert laptop.ask(f"/page/setup?table={table.id}").json["bounds"] == said
    assert laptop.ask("/page/setup").json["bounds"] == {"outline": [], "left_out": []}
    laptop.ask(f"{OPEN}/{table.id}", form(camera=stream))
    assert table.settings.bounds == Bounds(((0, 0), (1, 0), (1, 1)), ((0.5, 0.25),))
    laptop.ask(f"{OPEN}/{table.id}", form(bounds=said))
    assert table.settings.bounds == Bounds()


def test_bad_bounds_are_refused_by_the_form_and_by_the_check(laptop, stream):
    said = {"outline": [[0, 0]] * 3, "left_out": []}
    assert "too small" in laptop.ask(OPEN, form(camera=stream, bounds=said)).json["problem"]
    for text, words in [
        ("oops", "is it JSON"),
        ("[]", "usable bounds"),
        *(
            (f'{{"outline":[],"left_out":[[0,{number}]]}}', words)
            for number, words in (
                ("NaN", "is it JSON"),
                ("1e999", "is it JSON"),
                ("99", "two numbers"),
            )
        ),
    ]:
        answer = laptop.ask(f"/page/setup/check/{stream}?game=juse&deck=french&bounds={text}")
        assert (answer.status, words in answer.json["problem"]) == (400, True), answer.json


def test_players_can_be_named_in_the_middle_of_a_game(services, laptop, stream, script):
    table = opened(services, laptop, camera=stream, seats=[])
    script.deal(("P1", "P2", "P3"))
    script.see(discards(0, "2C"))
    game, filled = table.game_id, laptop.ask(f"/page/setup?table={table.id}").json["form"]
    filled["seats"][1]["name"] = "Bimal"
    assert laptop.ask(f"{OPEN}/{table.id}", filled).status == 200
    assert (table.game_id, table.log.setup.players) == (game, ("P1", "Bimal", "P3"))


def test_a_camera_is_taken_from_another_table_only_when_that_is_meant(
    services, laptop, stream, camera
):
    old = opened(services, laptop, camera=stream)
    assert "has that camera" in laptop.ask(OPEN, form(camera=stream)).json["problem"]
    new = laptop.ask(f"{OPEN}?ending={old.id}", form(camera=stream)).json["table"]
    assert ([table.id for table in services.tables], camera.requests) == ([new], 1)


def test_a_bad_form_is_explained_and_opens_nothing(services, laptop):
    for changes, words in [
        ({"game": "snap"}, "no game"),
        ({"options": ["must-capture"]}, "no option"),
        ({"options": [[]]}, "$.options[0]"),
        ({"options": ["no-such-rule"]}, "no-such-rule"),
        ({"deck": "italian"}, "cannot be played"),
        ({"camera": "gone"}, "no longer listed"),
        ({"seats": [seat("Asha"), seat("asha")]}, "name of their own"),
        ({"seats": [seat("Jos\u00e9"), seat("Jose\u0301")]}, "name of their own"),
        ({"seats": [seat("Asha")]}, "2 to 8 players"),
        ({"seats": [seat("a" * 41), seat()]}, "at most 40"),
        ({"seats": [seat(place=[2, 0]), seat()]}, "$.seats[0].place"),
        ({"seats": [3, 4]}, "$.seats[0]"),
        ({"style": "loud"}, "$.style"),
        ({"thinking_time": None}, "$.thinking_time"),
        ({"thinking_time": 0}, "from 1 to 60"),
        ({"record": "yes"}, "$.record"),
    ]:
        answer = laptop.ask(OPEN, form(**changes))
        assert (answer.status, words in answer.json["problem"]) == (400, True), answer.json
    assert list(services.tables) == []
    assert "camera" not in laptop.ask("/page/setup").json["form"]


def test_the_draw_seats_the_players_from_the_highest_card(laptop):
    draw = laptop.ask("/page/setup/draw", form(seats=[*map(seat, NAMES)])).json["draw"]
    drawn = {NAMES[each["seat"]]: Card.parse(each["card"]) for each in draw}
    assert (tuple(drawn), sorted(drawn)) == (seating(drawn), NAMES)


@pytest.mark.parametrize(
    ("game", "players", "layout", "words"),
    [
        ("juse", 3, "french", "Turn the last card face up in the centre."),
        ("muggins", 5, "french", "Turn the last 2 face up"),
        ("ti-vitti", 2, "french", "40 cards: A to 7 and J to K of each suit."),
        ("ti-vitti", 2, "italian", "40 cards. Deal them all face down, anticlockwise"),
        ("totit", 2, "french", "Deal 11 cards each"),
        ("totit", 4, "french", "two each of A to 9 in diamonds, hearts and spades"),
    ],
)
def test_the_deal_is_told_for_the_game_and_the_number_of_players(game, players, layout, words):
    assert words in " ".join(how_to_deal(GAMES[game], frozenset(), players, layout))
