from dataclasses import replace

import pytest

from juse.referee import (
    GAMES,
    Author,
    Call,
    Card,
    DiscardPile,
    FoulKind,
    GameLog,
    Gap,
    Grounds,
    Place,
    Withdrawal,
    judge,
    read_record,
    simulate,
)
from juse.referee.engine.playthrough import play_through
from juse.referee.engine.replay import missed_plays, replay
from juse.referee.log.insight import card_counts, insight
from juse.referee.messages.commentary import FOUL_NAMES, clock, describe_event, describe_option

JUSE = "game: juse\nplayers: Asha, Bimal\ncentre: 5S\n"
TOTIT = (
    "game: totit\nplayers: Asha, Bimal\n"
    "centre: AS 2S 3S 4S 5S 6S 7S 8S 9S AH 2H 3H 4H 5H 6H 7H 8H 9H\n"
)


def logged(text, camera=False):
    record, log = read_record(text), GameLog()
    author, grounds = (Author.TRACKER, Grounds(0.6)) if camera else (Author.USER, None)
    log.append(replace(record.setup, camera=camera), 0, author)
    for event in record.events:
        log.append(event, event.time or 0, author, grounds=grounds)
    return log


def choices_at_the_end(text):
    record = read_record(text)
    return [
        (
            "required" if choice.is_required else "allowed",
            [describe_option(play, record.setup) for play in choice.plays],
        )
        for choice in replay(play_through(record))[-1].choices
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (JUSE + "Asha 9H own", [("allowed", ["draw"]), ("allowed", ["discard 9H"])]),
        (
            JUSE + "Asha 6S own",
            [("allowed", ["draw"]), ("required", ["play 6S on 5S in the centre"])],
        ),
        (
            JUSE + "Asha 7S own\nBimal 6S centre\nBimal KD own\nAsha 2C own",
            [("required", ["play 7S on 6S in the centre"])],
        ),
        (
            JUSE + "Asha 9H own\nBimal 8C own\nAsha 9H Bimal",
            [("allowed", ["play 9H on Bimal's pile", "draw"])],
        ),
        (JUSE + "Bimal 9H own", []),
        (TOTIT + "Asha 7S centre", [("allowed", ["capture 7S with 7S", "lay 7S down"])]),
        (
            TOTIT + "options: must-capture\nAsha 7S centre",
            [("required", ["capture 7S with 7S"])],
        ),
    ],
    ids=["discard", "centre", "too soon", "optional", "out of turn", "totit", "must capture"],
)
def test_what_was_allowed_and_what_was_required(text, expected):
    assert choices_at_the_end(text) == expected


@pytest.mark.parametrize("game", GAMES)
def test_a_move_is_among_its_choices_unless_it_is_a_foul(game):
    for seed in range(3):
        record = simulate(game, 3, seed=seed, slip_rate=0.05, max_events=200).record
        verdict, moments = judge(record), replay(play_through(record))
        fouled = {foul.index for foul in verdict.fouls if foul.move}
        assert moments[-1].position == verdict.position
        assert all(describe_event(event, record.setup).endswith(".") for event in record.events)
        for at, _, move, _ in verdict.moves:
            last = moments[at].choices[-1] if moments[at].choices else None
            if at not in fouled and last and not (last.declined and last.is_required):
                assert move.card in {play.card for play in last.plays}, (seed, at)
            elif last and last.declined and last.is_required:
                assert {at, at - 1} & fouled, (seed, at)


def test_an_optional_play_is_missed_once_a_turn_and_not_if_it_is_made_later():
    opening = JUSE + "Asha 9H own\nBimal 8C own\nAsha 6S centre\n"
    [missed], none = (
        missed_plays(replay(play_through(read_record(f"{opening}{move}\nAsha KD own"))))
        for move in ("Asha 7S centre", "Asha 9H Bimal")
    )
    assert (missed.at, missed.play.card, missed.play.to) == (2, Card.parse("9H"), DiscardPile(1))
    assert none == []


def test_each_players_figures():
    asha, bimal = insight(
        logged(
            JUSE + "Asha 9H own @2\nBimal 6S own @5\nundo @9\npenalty Bimal @11\n"
            "Bimal 6S centre @30\nBimal 8C own @35\nAsha 7S own @36\nBimal KD own @43"
        )
    ).figures
    assert (asha.moves, asha.fouls, asha.uncalled) == (2, {FoulKind.MISSED_CENTRE: 1}, 1)
    assert (bimal.moves, bimal.fouls, bimal.uncalled) == (4, {FoulKind.MISSED_CENTRE: 1}, 0)
    assert (asha.accuracy, bimal.accuracy) == (0.5, 0.75)
    assert (asha.thinking_time, bimal.thinking_time) == (1, 5)


def test_a_wait_across_a_gap_is_no_thinking_time():
    log = logged(JUSE + "Asha 9H own @2\nBimal 2C own @60\nAsha KD own @63")
    log.append(Gap(10, 50), 50)
    assert [each.thinking_time for each in insight(log).figures] == [3, None]


def test_a_cameras_foul_counts_only_if_it_was_called_and_not_dismissed():
    log = logged(JUSE + "Asha 9H own @2\nBimal 6S own @5", camera=True)

    def bimal(heard=()):
        player_figures = insight(log, heard).figures[1]
        return sum(player_figures.fouls.values()), player_figures.uncalled

    assert bimal() == (0, 0)
    call = log.append(Call.of(log.verdict.fouls[0]), 9, Author.TRACKER)
    assert (bimal(), bimal(heard=[call.body])) == ((1, 1), (1, 0))
    log.append(Withdrawal(), 10, Author.USER, supersedes=[call.id])
    assert bimal() == (0, 0)


def test_a_foul_that_a_correction_brings_to_light_counts():
    log = logged(JUSE + "Asha 9H own @2\nBimal 8C own @5", camera=True)
    unedited = GameLog(log.entries)
    log.append(Place(0, Card.parse("7H"), DiscardPile(0), time=2), 9, supersedes=[2])
    assert insight(log, unedited=unedited).figures[1].fouls == {FoulKind.MISSED_OPPONENT: 1}


def test_cards_are_counted_for_a_camera_too_and_as_captures_in_totit():
    assert card_counts(logged(JUSE + "Asha 6S centre", camera=True).verdict.position) == (25, 25)
    assert card_counts(logged(TOTIT + "Asha 7S takes 7S").verdict.position) == (2, 0)


def test_every_foul_has_a_name_and_times_read_as_on_a_clock():
    assert FOUL_NAMES.keys() == set(FoulKind)
    assert [clock(seconds) for seconds in (0.9, 187, 3787)] == ["0:00", "3:07", "1:03:07"]
