"""Properties of every game at every number of players."""

from dataclasses import replace
from random import Random

import pytest

from juse.referee import (
    GAMES,
    Capture,
    Draw,
    FoulKind,
    ImpossibleError,
    Place,
    Play,
    Record,
    Recount,
    Seen,
    Snapshot,
    Source,
    TurnOver,
    Undo,
    challenge,
    judge,
    legal_plays,
    read_record,
    simulate,
    start,
    step,
    verdict_json,
    write_record,
)
from support.game_properties import (
    TABLES,
    check_calls,
    check_every_step,
    check_text,
    random_event,
    random_game,
)

SEEDS = 4

every_table = pytest.mark.parametrize(("name", "players"), TABLES)
every_game = pytest.mark.parametrize("name", GAMES)


def test_the_registry_holds_the_six_games():
    assert list(GAMES) == ["juse", "dozdakaan", "alte-jungfer", "ti-vitti", "muggins", "totit"]
    assert len(TABLES) == 7 + 7 + 6 + 3 + 5 + 5


@every_table
def test_random_play(name, players):
    for seed in range(3):
        game = random_game(name, players, seed)
        check_calls(game)
        check_text(game)
        check_every_step(game)


def test_the_simulator_makes_every_kind_of_slip():
    games = [
        simulate(name, 3, seed=seed, options=GAMES[name].options, slip_rate=0.3, max_events=300)
        for name in ("alte-jungfer", "muggins", "totit")
        for seed in range(12)
    ]
    for game in games:
        check_calls(game)
    assert {slip.kind for game in games for slip in game.slips} == set(FoulKind) - {
        FoulKind.FALSE_CALL
    }


@every_game
def test_a_seed_fixes_the_game(name):
    assert simulate(name, 4, seed=1) == simulate(name, 4, seed=1) != simulate(name, 4, seed=2)


@every_game
def test_the_optional_lines_change_no_call(name):
    for seed in range(4):
        game = simulate(name, 3, seed=seed, slip_rate=0.05)
        verdict = judge(game.record)
        moves, events = {played.at: played.move for played in verdict.moves}, []
        for index, event in enumerate(game.record.events):
            move = moves.get(index)
            if move and move.source is Source.DRAW and name != "totit":
                undone = game.record.events[index + 1 : index + 2] == (Undo(),)
                events += [TurnOver(move.seat)] * (move.turned_over and not undone)
                events.append(Draw(move.seat, move.card if seed % 2 else None))
            events.append(event)
        spelled_out = judge(replace(game.record, events=tuple(events)))
        assert [(f.seat, f.kind) for f in spelled_out.fouls] == [slip[1:] for slip in game.slips]
        assert spelled_out.position == verdict.position


def blurred(event, random):
    if isinstance(event, Place | Capture) and random.random() < 0.1:
        return replace(event, card=None)
    return event


@every_table
@pytest.mark.parametrize("camera", [False, True])
def test_unread_cards_draw_no_call_in_legal_play(name, players, camera):
    for seed in range(SEEDS):
        game, random = simulate(name, players, seed=seed), Random(seed)
        events = tuple(blurred(event, random) for event in as_seen(game, sources=seed % 2 == 0))
        verdict = judge(Record(replace(game.record.setup, camera=camera), events))
        assert (verdict.failure, verdict.fouls) == (None, ())


def as_seen(game, *, sources=True):
    """A game's events as a camera gives them: with turn-overs, and draw piles seen to run out."""
    position = game.deal.position()
    for event in game.record.events:
        result = step(position, event)
        move, position = result.move, result.position
        if move is None:
            yield event
            continue
        piles = position.seats[move.seat]
        if move.turned_over:
            yield TurnOver(move.seat)
        yield replace(event, source=move.source) if sources and isinstance(event, Place) else event
        if piles.just_turned and not piles.discard:
            yield TurnOver(move.seat)
        elif not piles.draw:
            yield Recount(move.seat, 0)


@every_table
def test_a_camera_that_sees_everything_reaches_the_result(name, players):
    game = simulate(name, players, seed=5)
    verdict = judge(Record(replace(game.record.setup, camera=True), tuple(as_seen(game))))
    assert verdict.fouls == ()
    assert verdict.outcome == judge(game.record).outcome is not None


@every_table
def test_joining_a_legal_game_halfway_draws_no_call(name, players):
    for seed in range(SEEDS):
        game = simulate(name, players, seed=seed)
        events = tuple(as_seen(game))
        half = Random(seed).choice([n for n, e in enumerate(events) if isinstance(e, Play)])
        table = judge(replace(game.record, events=events[:half])).position
        seen = tuple(
            Seen(
                piles.discard_top,
                None if piles.discard else 0,
                None if piles.draw or seed % 2 else 0,
            )
            for piles in table.seats
        )
        setup = replace(
            game.record.setup, start=Snapshot(seen, table.centre_tops), camera=seed % 2 == 0
        )
        verdict = judge(Record(setup, events[half:]))
        assert (verdict.failure, verdict.fouls) == (None, ())


@every_table
@pytest.mark.parametrize("camera", [False, True])
def test_no_event_crashes_the_engine(name, players, camera):
    for seed in range(SEEDS):
        random, game = Random(seed), simulate(name, players, seed=seed, max_events=60)
        setup = replace(game.record.setup, camera=camera)
        position, kept = start(setup), []
        noise = (random_event(random, players) for _ in range(100))
        for event in (*game.record.events, *noise):
            try:
                position = step(position, event).position
            except ImpossibleError:
                assert not camera
                continue
            kept.append(event)
            legal_plays(position)
            challenge(position)
        record = Record(setup, tuple(kept))
        assert judge(record).position == position
        assert "error" not in verdict_json(judge(record))
        assert read_record(write_record(record)) == record
