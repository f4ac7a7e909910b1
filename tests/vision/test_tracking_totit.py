"""Totit from sightings alone. The centre is `TotitTable.CENTRE`."""

import pytest

from tests.vision.table import NAMES, Pile, TotitTable


@pytest.fixture
def table():
    """After one round, in which each of three players has taken an identical card."""
    table = TotitTable()
    for player, card in zip("ABC", ("AS", "2S", "3S"), strict=True):
        table.capture(player, card, card)
    return table


@pytest.mark.parametrize("players", range(2, 7))
def test_the_players_are_counted_by_their_arms(players):
    table = TotitTable(players)
    for player, card in zip(NAMES[:players] + "A", table.CENTRE.split(), strict=False):
        table.capture(player, card, card)
    assert [move.split()[0] for move in table.moves] == [
        f"P{n % players + 1}" for n in range(players + 1)
    ]
    assert (len(table.log.setup.players), table.calls) == (players, [])


def test_cards_are_laid_down_and_captured(table):
    table.lay("A", "8H")
    table.capture("B", "8S", "8H")
    table.capture("C", "AD", "JC")
    assert (table.moves[3:], table.calls) == (["P1 8H centre", "P2 8S 8H", "P3 AD JC"], [])


def test_a_capture_shows_its_card_only_in_passing(table):
    pile = table.pile("5H")
    table.show("A", "5D", table.draws["A"].at * 0.7, seconds=0.25)
    table.show("A", "5D", pile.at, seconds=0.25)
    table.collect("A", pile)
    assert (table.moves[3:], table.calls) == (["P1 5D 5H"], [])


def test_a_capture_that_never_shows_its_card_is_unread_and_no_foul(table):
    table.collect("A", table.pile("5H"))
    table.lay("B", "8H")
    assert (table.moves[3:], table.calls) == (["P1 None 5H", "P2 8H centre"], [])


def test_the_table_is_asked_which_card_made_a_capture_that_was_not_shown(table):
    table.collect("A", table.pile("5H"))
    table.lay("B", "8H")
    table.wait(6)
    [question] = table.log.questions.values()
    assert [str(option.card) for option in question.options] == ["5H", "5S", "5D"]


def test_a_card_is_laid_beside_the_one_that_it_takes(table):
    table.lay("A", "5D")
    with table.hand("A", table.pile("5H")), table.hand("A", table.pile("5D")):
        table.wait(0.5)
        table.pile("5H").cards.clear()
        table.pile("5D").cards.clear()
    table.wait(2)
    assert (table.moves[3:], table.calls) == (["P1 5D 5H"], [])


def test_a_card_that_is_moved_aside_is_no_move(table):
    table.place("B", table.lift("B", "9D"), "centre")
    table.capture("A", "9H", "9D")
    assert (table.moves[3:], table.calls) == (["P1 9H 9D"], [])


def test_a_hand_that_shows_at_the_edge_is_not_played(table):
    table.phantoms.append(Pile(table.draws["B"].at * 1.3))
    table.put(table.phantoms[0], "8D")
    table.wait(2)
    table.capture("A", "9H", "9D")
    assert (table.moves[3:], table.calls) == (["P1 9H 9D"], [])


@pytest.mark.parametrize(
    ("player", "card", "takes", "call"),
    [
        ("A", "8H", "9D", "P1 does-not-fit"),
        ("A", "7H", "7D", "P1 protected-pair"),
        ("C", "9H", "9D", "P3 out-of-turn"),
    ],
)
def test_a_wrong_capture_is_called(table, player, card, takes, call):
    for each, rank in zip("ABC", "456", strict=True):  # A second round shows that three play.
        table.capture(each, f"{rank}S", f"{rank}S")
    table.capture(player, card, takes)
    assert table.calls == [call]


def test_a_first_capture_must_be_identical_and_is_taken_back():
    table = TotitTable()
    pile = table.pile("4S")
    table.capture("A", "4D", "4S")
    with table.hand("A", pile):
        table.wait(0.5)
        table.put(pile, "4S")
    table.wait(1)
    table.lay("A", "4D")
    assert table.moves == ["P1 4D 4S", "P1 4D centre"]
    assert (table.calls, table.log.verdict.fouls[0].put_right) == (["P1 not-identical"], True)


class _HardToRead(TotitTable):
    """Each of the first spades may be the heart of its rank."""

    def put(self, pile, card, odds=None):
        is_doubtful = card in ("AS", "2S", "3S", "4S")
        super().put(pile, card, {card: 0.6, f"{card[0]}H": 0.4} if is_doubtful else odds)


@pytest.mark.parametrize("players", [3, 4])
def test_doubtful_cards_do_not_crowd_out_a_table_that_plays_the_other_way(players):
    table = _HardToRead(players, mirrored=True)
    for player, card in zip(NAMES[:players] + "A", table.CENTRE.split(), strict=False):
        table.capture(player, card, card)
    movers = [move.split()[0] for move in table.moves]
    assert (movers, table.calls) == ([f"P{n % players + 1}" for n in range(players + 1)], [])
