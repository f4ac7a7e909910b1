import json
from random import Random

import pytest

from juse.referee import (
    Author,
    Call,
    Card,
    DiscardPile,
    Entry,
    GameLog,
    JuseError,
    Penalty,
    Place,
    Retraction,
    Setup,
    Skip,
    Undo,
    UnreadableError,
    Waive,
    Withdrawal,
    judge,
)
from support.game_properties import random_event

SETUP = Setup("juse", ("A", "B"), (Card.parse("10D"),), camera=True)


def discard(seat, card, time=None):
    return Place(seat, Card.parse(card), DiscardPile(seat), time=time)


FIRST, SECOND, THIRD = discard(0, "4H", 10), discard(1, "5C", 20), discard(0, "9S", 30)


@pytest.fixture
def log():
    """The tracker has logged the setup as entry 1, and the three discards as 2, 3 and 4."""
    log = GameLog()
    log.revise(SETUP, [FIRST, SECOND, THIRD], 31)
    return log


def test_editing_a_past_event_judges_the_rest_again(log):
    assert [foul.kind for foul in log.verdict.fouls] == ["missed-opponent"]
    log.append(discard(0, "7H"), 40, supersedes=[2])
    assert log.verdict.fouls == ()
    assert [entry.id for entry in log.event_entries] == [5, 3, 4]
    assert log.entries[1].body == FIRST


def test_only_what_follows_a_change_is_played_through_again(log):
    before, changed = log.playthrough.steps, log.copy()
    changed.append(discard(1, "8C"), 40, supersedes=[3])
    after = changed.playthrough.steps
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, False, False]
    assert log.record.events == (FIRST, SECOND, THIRD)


def test_new_names_and_a_move_that_becomes_possible_reach_the_verdict():
    log = GameLog()
    for body in (Setup("juse", ("A", "B"), SETUP.centre), FIRST, discard(1, "4H"), THIRD):
        log.append(body, 0)
    assert "A's discard pile" in str(log.verdict.failure.error)
    log.append(Setup("juse", ("Y", "Z"), SETUP.centre), 1, supersedes=[1])
    assert "Y's discard pile" in str(log.verdict.failure.error)
    log.append(SECOND, 2, supersedes=[3])
    assert (log.verdict.failure, len(log.verdict.moves)) == (None, 3)


def test_events_are_inserted_and_retracted(log):
    log.append(Skip(0), 40, after=0)
    log.append(Undo(), 41, after=3)
    log.append(Retraction(), 42, supersedes=[2, 4])
    assert log.record.events == (Skip(0), SECOND, Undo())


def test_revising_logs_only_the_difference(log):
    assert log.revise(SETUP, [FIRST, SECOND, THIRD], 32) == []
    reread = discard(1, "8C", 20)
    [entry] = log.revise(SETUP, [FIRST, reread, THIRD], 33)
    assert (entry.body, entry.supersedes, entry.author) == (reread, (3,), Author.TRACKER)


def test_a_users_correction_outlasts_the_trackers_revisions(log):
    corrected, missed = discard(1, "8C"), discard(1, "2S", 15)
    log.append(corrected, 40, supersedes=[3])
    log.revise(SETUP, [FIRST, missed, discard(1, "5S", 20.2), THIRD], 41)
    assert log.record.events == (FIRST, missed, corrected, THIRD)
    log.revise(SETUP, [FIRST, THIRD], 42)
    assert log.record.events == (FIRST, corrected, THIRD)


def test_an_event_that_a_user_struck_out_stays_out(log):
    log.append(Retraction(), 40, supersedes=[3])
    log.revise(SETUP, [FIRST, THIRD], 41)
    log.revise(SETUP, [FIRST, SECOND, THIRD], 42)
    assert log.record.events == (FIRST, THIRD)


def test_an_act_that_both_report_counts_once(log):
    log.append(Penalty(1), 35)
    log.revise(SETUP, [FIRST, SECOND, THIRD, Penalty(1, time=33)], 36)
    assert log.record.events[3:] == (Penalty(1),)


def test_the_trackers_events_fall_in_among_the_users_by_time(log):
    before, after = discard(1, "2S", 33), discard(0, "KS", 50)
    log.append(Waive(1), 40)
    log.revise(SETUP, [FIRST, SECOND, THIRD, before, after], 51)
    assert log.record.events[3:] == (before, Waive(1), after)


def test_a_users_setup_outranks_the_trackers(log):
    named = Setup("juse", ("Asha", "Bimal"), camera=True)
    log.append(named, 40)
    log.revise(Setup("juse", ("A", "B", "C"), camera=True), [], 41)
    assert log.setup == named


def test_calls_are_announced_and_withdrawn(log):
    call = Call.of(log.verdict.fouls[0])
    entry = log.append(call, 21, Author.TRACKER)
    assert (log.calls, log.withdrawn) == ({entry.id: call}, {})
    log.append(Withdrawal(), 25, Author.TRACKER, supersedes=[entry.id])
    assert (log.calls, log.withdrawn) == ({}, {entry.id: call})


def test_any_run_of_revisions_gives_the_last_and_survives_storage():
    random, log, events = Random(1), GameLog(), []
    for time in range(150):
        place = random.randint(0, len(events))
        events[place : place + random.randrange(3)] = (
            random_event(random, 2) for _ in range(random.randrange(4))
        )
        log.revise(SETUP, events, time)
        assert log.record.events == tuple(events)
        assert log.verdict == judge(log.record)
    stored = json.dumps([entry.to_json() for entry in log.entries])
    loaded = GameLog(map(Entry.from_json, json.loads(stored)))
    assert (loaded.entries, loaded.record) == (log.entries, log.record)


@pytest.mark.parametrize(
    ("body", "where", "words"),
    [
        (Retraction(), {}, "must name"),
        (Undo(), {"supersedes": [9]}, "no event 9"),
        (Undo(), {"supersedes": [1]}, "no event 1"),
        (Withdrawal(), {"supersedes": [2]}, "no notice 2"),
        (Undo(), {"after": 9}, "no event 9 to insert after"),
        (Setup("juse", ("A",)), {}, "2 to 8 players"),
    ],
)
def test_an_entry_that_does_not_belong_is_refused(log, body, where, words):
    with pytest.raises(JuseError, match=words):
        log.append(body, 40, **where)
    assert len(log.entries) == 4


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format 1"),
        ({"id": "7"}, r"got `str` - at `\$.id`"),
        ({"body": {"type": "Shuffle"}}, "Invalid value 'Shuffle'"),
        ({"body": {"type": "Skip"}}, "missing required field `seat`"),
        ({"body": {"type": "Undo", "seat": 1}}, "unknown field `seat`"),
        ({"body": {"type": "Draw", "seat": 0, "card": "1X"}}, "not a card"),
    ],
)
def test_a_damaged_entry_is_refused(log, change, words):
    with pytest.raises(UnreadableError, match=words):
        Entry.from_json(log.entries[1].to_json() | change)


def test_the_stored_form_does_not_drift(log):
    to = {"type": "DiscardPile", "seat": 0}
    assert log.entries[1].to_json() == {
        "format": 1,
        "id": 2,
        "time": 31,
        "author": "tracker",
        "body": {"type": "Place", "time": 10, "seat": 0, "card": "4H", "to": to, "source": None},
        "supersedes": [],
        "after": None,
        "grounds": None,
    }
