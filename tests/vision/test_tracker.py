"""The tracker's hard cases, from sightings alone. The centre starts with 7H unless a test says."""

from random import Random

import pytest

from juse.referee import (
    GAMES,
    Direction,
    DiscardPile,
    FoulStatus,
    NoteKind,
    TurnOver,
    judge,
    simulate,
)
from tests.vision.table import NAMES, Pile, Table, TotitTable

# Seats


@pytest.mark.parametrize("players", range(2, 9))
def test_seats_are_found_and_numbered_from_the_first_to_move(players):
    table = Table(players)
    table.play("B", "2C")
    table.play(NAMES[2 % players], "3D", "B")
    assert len(table.log.setup.players) == players
    assert table.moves == ["P1 2C own", "P2 3D P1"]


def test_play_may_go_the_other_way_round():
    table = Table(4, mirrored=True)
    for player, card in zip("ABCDA", ("2C", "5S", "QD", "9C", "4H"), strict=True):
        table.play(player, card)
    table.wait(6)
    assert table.log.setup.direction is Direction.COUNTER_CLOCKWISE
    assert table.calls == []


def test_a_direction_that_early_slips_got_wrong_is_put_right():
    table, cards = Table(), (rank + suit for rank in ("2", "4", "Q", "10") for suit in "CSDH")

    def play(players):
        for player in players:
            table.play(player, next(cards))
            table.wait(5)

    play("ABCBACABACB")
    calls = table.calls
    play("ACBAC")
    assert table.log.setup.direction is Direction.COUNTER_CLOCKWISE
    assert table.calls == calls


def test_nothing_is_logged_until_the_deal_is_whole():
    table = Table(centre="")
    table.wait(2)
    assert table.log.setup is None
    table.place("C", "7H", "centre")
    table.play("A", "8H", "7H")
    assert table.moves == ["P1 8H centre"]


def test_too_few_piles_for_the_game_are_no_deal():
    table = Table(2, game="muggins")
    table.wait(2)
    assert table.log.setup is None


def test_a_draw_pile_that_an_arm_hid_at_the_start_is_a_seat_too():
    table = Table()
    with table.hand("C", table.draws["C"]):
        table.play("A", "2C")
        table.play("B", "5S")
    table.play("C", "QD")
    assert table.moves == ["P1 2C own", "P2 5S own", "P3 QD own"]


def test_a_game_is_picked_up_in_the_middle():
    table = Table(centre="9H 7S", tops={"A": "2C", "B": "10H"})
    table.wait(1)
    table.move("B", "9H")
    table.play("B", "3S", "A")
    assert table.moves == ["P1 10H centre", "P1 3S P3"]
    assert table.calls == []


# Calls


def test_a_wrong_card_on_an_opponent_is_called_within_a_second(table):
    table.play("A", "9C", "B")
    assert table.calls == ["P1 does-not-fit"]


def test_a_wrong_discard_is_called_once_the_thinking_time_is_up(table):
    table.play("A", "8H")
    table.wait(3)
    assert table.calls == []
    table.wait(1)
    assert table.calls == ["P1 missed-centre"]


def test_a_wrong_discard_is_called_as_soon_as_the_next_player_moves(table):
    table.play("A", "8H")
    table.play("B", "4D")
    assert table.calls == ["P1 missed-centre"]


def test_a_card_thought_about_and_moved_on_makes_one_move(table):
    table.play("A", "8H")
    table.wait(2.5)
    table.move("A", "7H")
    table.wait(10)
    assert table.moves[3:] == ["P1 8H centre"]
    assert table.calls == []


def test_who_moved_comes_from_the_pile_and_the_arm_and_not_from_the_turn(table):
    table.play("B", "8H", "7H")
    assert table.moves[3:] == ["P2 8H centre"]
    assert table.calls == ["P2 out-of-turn"]


def test_no_call_rests_on_a_doubtful_card(table):
    table.play("A", "6H", odds={"8H": 0.6, "9H": 0.3, "6H": 0.05})
    table.wait(10)
    assert table.calls == []


def test_later_evidence_settles_a_doubtful_card(table):
    table.play("A", "9D", odds={"9C": 0.6, "9D": 0.39})
    table.play("B", "9C")
    assert table.moves[3:] == ["P1 9D own", "P2 9C own"]


# Putting things right


def test_a_foul_is_put_right_and_paid_for(table):
    table.play("A", "8H", "B")
    table.wait(2)
    table.place("A", table.lift("A", "B"), "7H")
    table.pay("B", "A")
    assert table.log.verdict.fouls[0].status is FoulStatus.PUT_RIGHT
    table.pay("C", "A")
    assert table.log.verdict.fouls[0].status is FoulStatus.PAID
    table.play("A", "9S")
    assert table.moves[3:] == ["P1 8H P2", "P1 8H centre", "P1 9S own"]
    assert table.calls == ["P1 missed-centre"]


def test_a_card_drawn_too_soon_goes_back_on_the_draw_pile():
    table = Table(2)
    table.play("A", "9H")
    table.play("B", "8H", "7H")
    table.play("B", "2C")
    table.play("A", "3S", "B")
    table.lift("A", "B")
    table.reach("A", table.draws["A"])
    table.move("A", "8H")
    table.play("A", "3S", "B")
    assert table.moves[3:] == ["P1 3S P2", "P1 9H centre", "P1 3S P2"]
    assert table.calls == ["P1 drew-too-soon"]


def test_a_foul_that_is_ignored_stands_and_play_goes_on_from_it(table):
    table.play("A", "9C", "B")
    table.play("A", "10S", "B")
    assert table.calls == ["P1 does-not-fit"]


# Hands, and other things in the way


def test_a_card_that_stayed_under_a_hand_was_played_in_its_turn(table):
    table.reach("A", table.draws["A"])
    with table.hand("A", table.discards["A"]):
        table.put(table.discards["A"], "9S")
        table.play("B", "4D")
        table.wait(60)
    table.wait(6)
    assert table.moves[3:] == ["P1 9S own", "P2 4D own"]
    assert table.calls == []


def test_two_cards_land_under_one_hand(table):
    centre = table.pile("7H")
    with table.hand("A", centre):
        for card in ("8H", "9H"):
            table.reach("A", table.draws["A"])
            table.wait(1)
            table.put(centre, card)
    table.wait(6)
    assert table.moves[-1] == "P1 9H centre"
    assert table.calls == []


def test_a_card_that_is_lifted_and_put_back_has_not_moved(table):
    card = table.lift("B", "B")
    table.wait(1)
    table.place("B", card, "own")
    table.wait(6)
    assert (len(table.moves), table.calls) == (3, [])


def test_a_pile_is_slid_along(table):
    pile = table.pile("7H")
    table.reach("A", pile)
    pile.at = 0j - 0.9
    table.wait(2)
    table.play("A", "8H", "7H")
    assert table.moves[3:] == ["P1 8H centre"]
    assert table.calls == []


def test_a_card_that_appears_with_no_hand_near_is_no_move(table):
    table.phantoms.append(Pile(2j))
    table.put(table.phantoms[0], "KC")
    table.wait(1)
    table.phantoms.clear()
    table.wait(6)
    assert (len(table.moves), table.calls) == (3, [])


def test_the_edge_of_a_covered_card_does_not_split_a_pile(table):
    pile = table.discards["A"]
    table.reach("A", table.draws["A"])
    with table.hand("A", pile):
        table.wait(0.5)
        table.put(pile, "9S")
        table.phantoms.append(Pile(pile.at + 0.3))
        table.put(table.phantoms[0], "2C", {"4C": 0.6, "2C": 0.3})
        pile.at -= 0.6
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 9S own"], [])


def test_the_camera_is_knocked(table):
    table.camera = lambda point: point * (0.999 + 0.04j) + (1.2 - 0.7j)
    table.play("A", "6C", "B")
    table.play("A", "8H", "7H")
    assert table.moves[3:] == ["P1 6C P2", "P1 8H centre"]
    assert table.calls == []


# Whole games


@pytest.mark.parametrize(("game", "players"), [("juse", 4), ("dozdakaan", 6), ("muggins", 5)])
def test_a_game_is_followed_through_its_turn_overs(game, players):
    played = simulate(game, players, seed=3, max_events=90)
    verdict = judge(played.record)
    table = Table(players, " ".join(map(str, played.record.setup.centre)), game)
    left = [len(hand) for hand in played.deal.hands]
    for move in (each.move for each in verdict.moves):
        player, card = NAMES[move.seat], str(move.card)
        to = NAMES[move.to.seat] if isinstance(move.to, DiscardPile) else str(move.onto or "centre")
        if move.source == "discard":
            table.move(player, to)
            continue
        if not left[move.seat]:
            left[move.seat] = len(table.discards[player].cards)
            table.turn_over(player)
        left[move.seat] -= 1
        with table.hand(player, table.draws[player]):
            table.wait(0.4)
            if not left[move.seat]:
                table.draws[player].cards.clear()
        table.place(player, card, to)
        if game == "muggins" and not left[move.seat] and table.discards[player].cards:
            left[move.seat] = len(table.discards[player].cards)
            table.turn_over(player)
    table.wait(6)

    followed = table.log.verdict
    assert [each.move.card for each in followed.moves] == [each.move.card for each in verdict.moves]
    assert any(isinstance(event, TurnOver) for event in table.log.record.events)
    assert NoteKind.OVERRULED not in {note.kind for note in followed.notes}
    assert table.calls == []


def make_a_mess(game, seed):
    """Cards of either side come and go anywhere, under anyone's hand or none."""
    random = Random(seed)
    players = random.choice(GAMES[game].players)
    deck = list(map(str, GAMES[game].deck(frozenset())))
    if game == "totit":
        table = TotitTable(players)
    else:
        table = Table(
            players, " ".join(random.sample(deck, GAMES[game].dealt_to_centre(players))), game
        )
    table.wait(0.5)
    piles = [*table.draws.values(), *table.discards.values(), *table.centre]
    for _ in range(40):
        player, pile = random.choice(NAMES[:players]), random.choice(piles)
        table.reach(player, table.draws[player])
        with table.hand(player, random.choice([pile, pile, random.choice(piles)])):
            table.wait(0.25)
            match random.randrange(8):
                case 0:
                    pile.cards.clear()
                case 1:
                    del pile.cards[-1:]
                case 2:
                    pile.at += complex(random.gauss(0, 1), random.gauss(0, 1))
                case 3:
                    pile.face_up = False
                    table.put(pile, "back")
                case _:
                    pile.face_up, card = True, random.choice(deck[:12])
                    table.put(pile, card, {card: random.choice([0.3, 0.999])})
        table.wait(random.choice([0, 0.25, 0.5]))
    return table


@pytest.mark.parametrize("game", GAMES)
def test_nonsense_never_stops_the_tracker(game):
    verdict = make_a_mess(game, seed=1).log.verdict
    assert verdict.moves
    assert verdict.failure is None
