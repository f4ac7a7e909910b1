"""What people do at a table, from sightings alone. `table` has had one round: see `conftest`."""

from juse.referee import FoulStatus, GameLog, NoteKind, SetAside
from juse.vision.pipeline.from_looks import Referee
from juse.vision.tracking.tracker import Tracker
from tests.vision.table import Pile, Table

ROUND = ("2C", "5S", "QD")


def play_a_round(table, players="ABC"):
    for player, card in zip(players, ROUND, strict=True):
        table.play(player, card)


# How a game begins and ends


def test_the_video_starts_during_the_deal():
    table = Table(centre="")
    for pile in table.draws.values():
        pile.cards.clear()
    table.phantoms.append(deck := Pile(-2 - 2j, face_up=False))
    table.put(deck, "back")
    for player in "ABCABC":
        with table.hand("C", deck):
            table.put(table.draws[player], "back")
            table.wait(0.4)
    deck.cards.clear()
    table.place("C", "7H", "centre")
    play_a_round(table)
    assert table.moves == ["P1 2C own", "P2 5S own", "P3 QD own"]
    assert (len(table.log.setup.players), table.calls) == (3, [])


def test_a_player_holds_their_draw_pile_all_game():
    table = Table()
    table.draws["B"].cards.clear()
    table.play("A", "2C")
    table.place("B", "5S", "own")
    table.play("C", "QD")
    table.play("A", "9C")
    table.place("B", "8H", "7H")
    assert table.moves == ["P1 2C own", "P2 5S own", "P3 QD own", "P1 9C own", "P2 8H centre"]
    assert table.calls == []


def test_a_spare_deck_is_no_player():
    table = Table()
    table.phantoms.append(Pile(table.draws["B"].at * 0.5 + table.draws["C"].at * 0.5, False))
    table.phantoms[0].at *= 2
    table.put(table.phantoms[0], "back")
    play_a_round(table)
    for player, card in zip("ABC", ("9C", "4D", "JS"), strict=True):
        table.play(player, card)
    assert (len(table.log.setup.players), table.calls) == (3, [])


def test_a_first_discard_lands_between_two_seats():
    table = Table(4)
    table.discards["A"].at = (table.draws["A"].at + table.draws["B"].at) / 2
    table.play("A", "2C")
    table.play("B", "3D", "A")
    assert table.moves == ["P1 2C own", "P2 3D P1"]


def test_the_cards_are_gathered_and_the_next_deal_starts(table):
    faces = [*table.discards.values(), table.pile("7H")]
    for pile in (*faces, *table.draws.values()):
        with table.hand("C", pile):
            table.wait(0.5)
            pile.cards.clear()
        table.wait(0.5)
    for pile in table.draws.values():
        table.put(pile, "back")
        table.wait(1)
    table.wait(2)
    assert table.referee.tracker.is_over
    assert (len(table.moves), table.calls) == (3, [])

    table.log = GameLog()
    table.referee = Referee(Tracker(table.log, table.referee.tracker.terms))
    table.wait(1)
    table.place("A", "KS", "centre")
    table.play("B", "AS", "KS")
    assert table.moves == ["P1 AS centre"]


def test_a_covered_lens_is_no_new_deal(table):
    piles = [*table.draws.values(), *table.discards.values(), *table.centre]
    lying = [(pile, pile.cards[:]) for pile in piles]
    for pile in piles:
        pile.cards.clear()
    table.wait(10)
    for pile, cards in lying:
        pile.cards += cards
    table.wait(3)
    table.play("A", "8H", "7H")
    assert not table.referee.tracker.is_over
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


# Moves


def test_a_card_that_is_only_seen_on_its_way_in_under_a_hand_is_named(table):
    pile = table.discards["C"]
    with table.hand("C", pile):
        for card in ("KC", "AD"):
            table.reach("A", table.draws["A"])
            table.show("A", card, pile.at * 0.65)
            table.put(pile, card)
            table.wait(0.6)
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 KC P3", "P1 AD P3"], [])


def test_a_card_is_shown_hovers_and_goes_elsewhere(table):
    table.reach("A", table.draws["A"])
    table.show("A", "8H", table.discards["B"].at, seconds=2)
    table.place("A", "8H", "7H")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


def test_a_card_that_is_misread_for_a_moment_in_the_fingers_is_one_card(table):
    table.reach("A", table.draws["A"])
    for step, name in enumerate(("8D", "8D", "6D", "6D", "8D")):
        table.show("A", name, table.discards["A"].at + (4 - step) / 3, seconds=0.125)
    table.place("A", "8D", "own")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 8D own"], [])


def test_a_hand_that_waits_on_its_pile_has_not_drawn_the_card_that_another_plays(table):
    with table.hand("A", table.draws["A"]):
        table.wait(2)
        table.play("B", "4D")
        table.wait(6)
    assert (table.moves[3:], table.calls) == (["P2 4D own"], ["P2 out-of-turn"])


def test_two_people_reach_at_once(table):
    table.reach("A", table.draws["A"])
    with table.hand("B", table.draws["B"]):
        table.place("A", "8H", "7H")
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


def test_the_next_player_lifts_a_card_before_the_last_one_lands(table):
    table.reach("A", table.draws["A"])
    table.reach("B", table.draws["B"])
    table.place("A", "9S", "own")
    table.place("B", "4D", "own")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 9S own", "P2 4D own"], [])


def test_a_card_is_tossed(table):
    table.reach("A", table.draws["A"])
    table.wait(0.4)
    table.put(table.pile("7H"), "8H")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


def test_a_card_is_passed_to_a_neighbour_to_place(table):
    table.reach("A", table.draws["A"])
    table.place("B", "8H", "7H")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


def test_a_parent_plays_for_a_child(table):
    table.reach("B", table.draws["A"])
    table.place("B", "9S", "A")
    table.play("B", "4D")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 9S own", "P2 4D own"], [])


def test_a_joker_turns_up(table):
    table.reach("A", table.draws["A"])
    table.phantoms.append(aside := Pile(table.draws["A"].at * (1 - 0.5j)))
    with table.hand("A", aside):
        table.wait(0.5)
        aside.cards.append(("joker", {}, 0))
    table.wait(1)
    table.play("A", "9C", "B")
    assert any(isinstance(event, SetAside) for event in table.log.record.events)
    assert (table.moves[3:], table.calls) == (["P1 9C P2"], ["P1 does-not-fit"])


# Piles


def test_a_pile_is_squared_up(table):
    pile = table.discards["B"]
    with table.hand("B", pile):
        table.wait(1)
        table.put(pile, pile.cards.pop()[0])
    table.wait(6)
    assert (len(table.moves), table.calls) == (3, [])


def test_a_pile_is_picked_up_and_put_down_again(table):
    table.play("A", "KC", "C")
    pile = table.discards["C"]
    with table.hand("B", pile):
        table.wait(0.5)
        cards, pile.cards = pile.cards, []
    table.wait(3)
    with table.hand("B", pile):
        table.wait(0.5)
        pile.cards = cards
    table.play("A", "AD", "C")
    assert (table.moves[3:], table.calls) == (["P1 KC P3", "P1 AD P3"], [])


def test_a_pile_spreads_over_the_one_beside_it(table):
    table.play("A", "7S", "centre")
    under, over = table.pile("7H"), table.pile("7S")
    with table.hand("A", over):
        table.wait(0.5)
        over.at = under.at + 0.85
        hidden, under.cards = under.cards, []
    table.wait(5)
    under.cards = hidden
    table.play("A", "8H", "7H")
    assert (table.moves[3:], table.calls) == (["P1 7S centre", "P1 8H centre"], [])


def test_a_pile_that_is_turned_over_early_is_noted_and_no_foul(table):
    table.turn_over("B")
    table.play("A", "9C")
    table.play("B", "5S")
    assert NoteKind.TURNED_EARLY in {note.kind for note in table.log.verdict.notes}
    assert (table.moves[3:], table.calls) == (["P1 9C own", "P2 5S own"], [])


def test_a_pile_is_shuffled_as_it_is_turned_over(table):
    table.play("A", "2H")
    table.play("B", "9D")
    table.play("C", "JC")
    table.play("A", "4S")
    table.play("B", "KS")
    table.play("C", "9C")
    table.turn_over("A")
    table.play("A", "2H")
    table.play("B", "6D")
    assert (table.moves[9:], table.calls) == (["P1 2H own", "P2 6D own"], [])


def test_a_draw_pile_runs_out_sooner_than_a_fair_deal_would_have_it():
    """So it does when the deal is uneven, or a card is missing."""
    table = Table(8, game="dozdakaan", centre="")
    cards = iter(f"{rank}{suit}" for rank in ("K", "J", "9", "7", "5") for suit in "CDHS")
    for player in "ABCDEFGH" * 2:
        table.play(player, next(cards))
    table.draws["A"].cards.clear()
    table.turn_over("A")
    table.play("A", "KC")
    assert (table.moves[-1], table.calls) == ("P1 KC own", [])


def test_a_finished_centre_pile_is_turned_down():
    table = Table(game="alte-jungfer", centre="KH AS", tops={"A": "9C", "B": "5D", "C": "QD"})
    table.wait(1)
    pile = table.pile("KH")
    with table.hand("B", pile):
        table.wait(1)
        pile.face_up = False
        table.put(pile, "back")
    table.wait(1)
    table.play("A", "2S", "AS")
    assert (table.moves, table.calls) == (["P1 2S centre"], [])
    assert len(table.log.setup.players) == 3


# Putting things right


def test_a_foul_is_put_right_and_not_paid_for(table):
    table.play("A", "8H", "B")
    table.place("A", table.lift("A", "B"), "7H")
    table.play("A", "9S")
    assert table.log.verdict.fouls[0].status is FoulStatus.PUT_RIGHT
    assert table.calls == ["P1 missed-centre"]


def test_a_foul_is_paid_for_and_not_put_right(table):
    table.play("A", "9C", "B")
    table.pay("B", "A")
    table.pay("C", "A")
    table.play("A", "10S", "B")
    [foul] = table.log.verdict.fouls
    assert (foul.paid, foul.put_right, table.calls) == (True, False, ["P1 does-not-fit"])


def test_a_hand_that_paid_a_penalty_has_not_drawn(table):
    """Or A might have laid 6S on B's pile, and B's move out of turn would not be called."""
    table.play("A", "8H", "B")
    table.place("A", table.lift("A", "B"), "7H")
    table.pay("B", "A")
    table.pay("C", "A")
    table.play("B", "6S")
    table.wait(5)
    assert table.calls == ["P1 missed-centre", "P2 out-of-turn"]


def test_a_call_comes_three_moves_late(table):
    table.play("A", "8H", "B")
    table.play("A", "9S", "B")
    table.play("A", "10D", "B")
    table.play("A", "4C")
    for pile in "ABBB":
        table.wait(1)
        table.lift("A", pile)
        table.wait(0.5)
        table.reach("A", table.draws["A"])
    table.play("A", "8H", "7H")
    assert table.log.verdict.fouls[0].status is FoulStatus.PUT_RIGHT
    assert (table.moves[-1], table.calls) == ("P1 8H centre", ["P1 missed-centre"])


# The camera


def test_the_camera_sags(table):
    for step in range(1, 60):
        table.camera = lambda point, step=step: point + 0.02j * step
        table.wait(0.5)
    table.play("A", "8H", "7H")
    assert (table.moves[3:], table.calls) == (["P1 8H centre"], [])


def test_a_wrong_first_card_in_muggins_is_not_taken_for_part_of_the_deal():
    table = Table(game="muggins", centre="9H")
    table.wait(2)
    table.play("A", "JS", "centre")
    table.play("B", "4D")
    table.play("C", "KC")
    assert (table.moves[:2], table.calls) == (["P1 JS centre", "P2 4D own"], ["P1 does-not-fit"])


def test_a_player_who_is_passed_over_in_the_first_round_keeps_their_seat():
    table = Table(4)
    for player, card in zip("ABDABCD", ("2C", "5S", "QD", "9S", "JC", "4D", "9D"), strict=True):
        table.play(player, card)
    assert [move[:2] for move in table.moves] == ["P1", "P2", "P4", "P1", "P2", "P3", "P4"]


def test_the_last_card_of_a_deal_may_land_near_a_draw_pile():
    table = Table(5, game="muggins", centre="")
    table.wait(3)
    table.place("E", "10C", "centre")
    table.centre[1].at = table.draws["A"].at * 0.55
    table.place("E", "JH", "centre")
    table.play("A", "4D")
    assert (list(map(str, table.log.setup.centre)), table.moves) == (["10C", "JH"], ["P1 4D own"])


def test_a_first_discard_that_nobody_saw_made_is_its_piles_owners():
    table = Table()
    table.wait(1)
    with table.unseen():
        table.play("A", "QH")
    table.play("C", "9H")
    table.play("A", "JC")
    table.play("B", "3D")
    assert table.moves == ["P1 QH own", "P3 9H own", "P1 JC own", "P2 3D own"]
