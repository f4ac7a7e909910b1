"""What users tell the tracker, and going on from a stored game."""

import json
from dataclasses import replace

import pytest

from juse.referee import (
    GAMES,
    Accident,
    Author,
    Card,
    DiscardPile,
    Entry,
    GameLog,
    Leave,
    Place,
    Recount,
    Resync,
    Retraction,
    Seen,
    Shout,
    Skip,
    Snapshot,
    Undo,
    Withdrawal,
)
from juse.referee.log.entries import Dealt, Naming
from juse.vision.detection.sightings import Look
from juse.vision.pipeline.from_looks import Referee
from juse.vision.pipeline.hindsight import second_look
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.vision.tracking.tracker import Tracker
from tests.vision.table import Table, TotitTable


def say(table, event, **more):
    entry = table.log.append(event, table.time, **more)
    table.wait(0.5)
    return entry


def stored(table):
    """The log and the looks, as they come back from the disk."""
    entries, looks = (
        json.loads(json.dumps([each.to_json() for each in items]))
        for items in (table.log.entries, table.looks)
    )
    return GameLog(map(Entry.from_json, entries)), list(map(Look.from_json, looks))


def restart(table, names=(), places=()):
    table.log, looks = stored(table)
    table.referee = Referee(Tracker(table.log, GameTerms(GAMES["juse"], names)), places)
    table.referee.resume(looks)


def test_a_bare_place_outranks_a_believed_count():
    table = Table(2)
    table.play("A", "9H")
    with table.hand("A", table.draws["A"]):
        table.draws["A"].cards.clear()
    table.wait(1)
    table.log.append(Recount(0, 1), table.time)
    table.play("B", "8H", "7H")
    table.play("B", "2C")
    table.move("A", "8H")
    table.wait(2)
    assert table.findings["winners"] == ["P1"]


def test_a_player_who_is_skipped_by_agreement_draws_no_call(table):
    say(table, Skip(0))
    table.play("B", "9S")
    table.play("C", "4D")
    table.play("A", "JC", "B")
    assert table.calls == ["P1 does-not-fit"]
    assert [type(event) for event in table.log.record.events].count(Skip) == 1


def test_a_word_can_be_taken_back(table):
    skip = say(table, Skip(0))
    say(table, Retraction(), supersedes=[skip.id])
    table.play("A", "9S")
    table.play("B", "JC", "A")
    assert table.calls == ["P2 does-not-fit"]


def test_a_move_that_a_user_adds_is_built_on(table):
    say(table, Place(0, Card.parse("9S"), DiscardPile(0)))
    table.put(table.discards["A"], "9S")
    table.wait(1)
    table.play("B", "10D")
    table.wait(5)
    assert (table.moves[3:], table.calls) == (["P1 9S own", "P2 10D own"], ["P2 missed-opponent"])


def test_a_take_back_counts_once_when_it_is_tapped_and_then_seen(table):
    table.play("A", "9S", "B")
    say(table, Undo())
    table.place("A", table.lift("A", "B"), "own")
    table.play("B", "JC")
    assert [type(event) for event in table.log.record.events].count(Undo) == 1
    assert table.moves[3:] == ["P1 9S P2", "P1 9S own", "P2 JC own"]
    assert table.calls == ["P1 does-not-fit"]


def test_a_pile_that_a_user_names_keeps_its_place(table):
    seats = tuple(Seen(Card.parse(card)) for card in ("2C", "5S", "QD"))
    say(table, Resync(Snapshot(seats, (Card.parse("7D"),), 0)))
    table.play("A", "8D", "7H")
    table.play("A", "9D", "8D")
    table.wait(5)
    assert (table.moves[3:], table.calls) == (["P1 8D centre", "P1 9D centre"], [])


@pytest.mark.parametrize(("unhurried", "calls"), [({1}, ["P1 missed-centre"]), ({0}, [])])
def test_a_learner_may_think_for_as_long_as_they_like(table, unhurried, calls):
    table.thinking.unhurried = frozenset(unhurried)
    table.play("A", "8H")
    table.wait(20)
    assert table.calls == calls
    table.move("A", "7H")
    assert len(table.moves[3:]) == 1 + len(calls)


def test_a_stored_game_goes_on_with_nothing_said_twice(table):
    table.play("A", "9S", "B")
    table.play("A", "4D")
    say(table, Skip(1))
    before = table.log.entries
    restart(table)
    table.wait(5)
    assert table.log.entries == before
    table.play("C", "JC", "A")
    assert table.calls == ["P1 does-not-fit", "P3 does-not-fit"]
    assert len(table.moves) == 6


def test_a_second_look_undoes_what_a_call_had_fixed_and_keeps_the_call(table):
    table.play("A", "6C", "B", odds={"9C": 0.98, "6C": 0.0199})
    table.play("A", "JD")
    table.wait(12)
    table.play("B", "4H")
    table.play("C", "9C")
    assert (table.moves[3], table.calls) == ("P1 9C P2", ["P1 does-not-fit"])
    table.log, looks = stored(table)
    assert second_look(table.log, looks, ThinkingTime())
    assert (table.moves[3], table.calls) == ("P1 6C P2", ["P1 does-not-fit"])
    assert second_look(table.log, looks, ThinkingTime()) == []


@pytest.mark.parametrize("mirrored", [False, True])
def test_names_stay_with_their_places_whoever_begins(mirrored):
    table = Table(mirrored=mirrored)
    places = [table.pixel(table.draws[player].at + 0.5) for player in "ABC"]
    table.referee = Referee(
        Tracker(table.log, GameTerms(GAMES["juse"], ("Asha", "Bimal", "Chami"))), places
    )
    for player, card in zip("BCAB", ("2C", "5S", "QD", "9C"), strict=True):
        table.play(player, card)
    assert table.moves == ["Bimal 2C own", "Chami 5S own", "Asha QD own", "Bimal 9C own"]


def test_names_that_were_swapped_stay_swapped_after_a_restart():
    table, names = Table(), ("Asha", "Bimal", "Chami")
    places = [table.pixel(table.draws[player].at + 0.5) for player in "ABC"]
    table.referee = Referee(Tracker(table.log, GameTerms(GAMES["juse"], names)), places)
    for player, card in zip("ABCA", ("2C", "5S", "QD", "9C"), strict=True):
        table.play(player, card)
    say(table, Naming(("Asha", "Bimal"), ("Bimal", "Asha")))
    restart(table, names, places=places)
    table.play("B", "KS")
    assert table.log.setup.players == ("Bimal", "Asha", "Chami")


def test_names_stay_with_their_places_in_totit():
    table = TotitTable()
    places = [table.pixel(table.draws[player].at) for player in "ABC"]
    table.referee = Referee(
        Tracker(table.log, GameTerms(GAMES["totit"], ("Asha", "Bimal", "Chami"))), places
    )
    table.wait(1)
    table.lay("C", "8S")
    assert table.log.setup.players == ("Chami", "Asha", "Bimal")


def test_a_dealt_card_that_was_misread_is_put_right_for_the_whole_game(table):
    say(table, Dealt(Card.parse("7H"), Card.parse("7D")))
    table.play("A", "8H")
    table.play("B", "8D")
    table.wait(5)
    assert (table.log.setup.centre, table.calls) == ((Card.parse("7D"),), ["P2 missed-centre"])


def test_a_call_that_a_user_dismisses_is_not_made_again(table):
    table.play("A", "9S", "B")
    say(table, Withdrawal(), supersedes=list(table.log.calls))
    table.play("A", "4D")
    table.wait(5)
    assert (table.log.calls, len(table.log.withdrawn)) == ({}, 1)


def test_a_second_look_keeps_names_that_were_swapped(table):
    say(table, Naming(("P1", "P2"), ("P2", "P1")))
    log, looks = stored(table)
    second_look(log, looks, ThinkingTime())
    assert log.setup.players == ("P2", "P1", "P3")


def test_a_second_look_does_not_double_a_move_that_a_user_put_in(table):
    table.play("A", "9S")
    whole, looks = stored(table)
    log, [*before, last] = GameLog(), whole.record.events
    log.revise(whole.setup, before, table.time)
    log.append(replace(last, source=None), table.time, after=log.entries[-1].id)
    second_look(log, looks, ThinkingTime())
    assert len(log.verdict.moves) == 4


def test_a_change_that_was_undone_leaves_a_second_look_free(table):
    table.play("A", "9S")
    log, looks = stored(table)
    seen = log.event_entries[-1]
    misread = replace(seen.body, card=Card.parse("9C"))
    wrong = log.append(misread, 20, Author.TRACKER, supersedes=[seen.id], grounds=seen.grounds)
    struck = log.append(Retraction(), 20, supersedes=[wrong.id])
    log.append(misread, 20, supersedes=[struck.id], grounds=seen.grounds)
    second_look(log, looks, ThinkingTime())
    assert log.record.events[-1].card == Card.parse("9S")


def clear_away(table, player):
    for pile in table.discards[player], table.draws[player]:
        with table.hand(player, pile):
            table.wait(0.5)
            pile.cards.clear()
    table.wait(2)


@pytest.mark.parametrize("game", ["juse", "dozdakaan", "alte-jungfer", "ti-vitti", "muggins"])
@pytest.mark.parametrize("cards_go", ["before", "after", "never"])
def test_play_is_followed_on_without_a_leaver(game, cards_go):
    table = Table(3, {"juse": "10H", "muggins": "9H"}.get(game, ""), game)
    for player, card in zip("ABC", ("3S", "6D", "QC"), strict=True):
        table.play(player, card)
    if cards_go == "before":
        clear_away(table, "B")
    say(table, Leave(1))
    if cards_go == "after":
        clear_away(table, "B")
    for player, card in zip("ACA", ("7S", "5C", "JD"), strict=True):
        table.play(player, card)
    table.play("C", "3H", "A")
    table.wait(4)
    assert table.moves[3:] == ["P1 7S own", "P3 5C own", "P1 JD own", "P3 3H P1"]
    assert (table.calls, table.log.verdict.outcome) == (["P3 does-not-fit"], None)


def test_totit_is_followed_on_without_a_leaver():
    table = TotitTable()
    for player, card in zip("ABC", ("2S", "3H", "4S"), strict=True):
        table.capture(player, card, card)
    say(table, Leave(1))
    clear_away(table, "B")
    for move in ("A 5D 5S", "C 6D 6H", "A 9S 9D"):
        table.capture(*move.split())
    assert (table.moves[3:], table.calls) == (["P1 5D 5S", "P3 6D 6H", "P1 9S 9D"], [])


@pytest.mark.parametrize("lies_for", [0, 6])
def test_a_card_that_fell_is_not_called_again_while_it_waits_to_go_back(table, lies_for):
    table.play("A", "9S")
    table.play("B", "4D", "A")
    table.wait(2)
    say(table, Accident())
    table.wait(lies_for)
    table.place("B", table.lift("B", "A"), "own")
    table.play("C", "QC")
    table.wait(2)
    assert (len(table.calls), table.log.calls, table.log.verdict.fouls) == (1, {}, ())
    assert table.moves[3:] == ["P1 9S own", "P2 4D P1", "P2 4D own", "P3 QC own"]


def test_a_players_call_is_logged_once_and_the_correction_is_followed(table):
    table.play("A", "9S", "B")
    say(table, Shout((2,)))
    table.place("A", table.lift("A", "B"), "own")
    table.play("B", "4D")
    verdict = table.log.verdict
    assert [each.ruling for each in verdict.challenges] == ["upheld"]
    assert [foul.put_right for foul in verdict.fouls] == [True]
