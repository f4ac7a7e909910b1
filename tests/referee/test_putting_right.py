from dataclasses import replace

import pytest

from juse.referee import GAMES, FoulStatus, judge, read_record, simulate
from juse.referee.engine.putting_right import finishing, remedies

HEADER = "game: juse\nplayers: Asha, Bimal, Chami\ncentre: 10D\nAsha 7H own\nBimal JD own\n"


def progress(*lines, penalty=True):
    verdict = judge(read_record(HEADER + "\n".join(lines)))
    plan = remedies(verdict, verdict.fouls[0], penalty=penalty)
    return "".join("x" if done else "-" for done in plan.done), plan.is_due


def test_steps_are_ticked_off_in_whatever_order_they_are_done():
    assert progress() == ("---", True)
    assert progress("undo", "Bimal JD centre") == ("x--", True)
    assert progress("penalty Bimal") == ("-xx", True)
    assert progress("undo", "penalty Bimal") == ("-xx", True)
    assert progress("undo", "penalty Bimal", "Bimal JD centre") == ("xxx", False)


def test_a_later_move_is_taken_back_first():
    assert progress("Chami 8S Asha") == ("----", True)
    assert progress("Chami 8S Asha", "undo") == ("x---", True)


def test_nothing_is_due_once_the_next_turn_has_ended_or_the_foul_is_waived():
    assert progress("Chami 2S own") == ("---", False)
    assert progress("waive Bimal")[1] is False


def test_without_the_penalty_the_right_play_is_all():
    assert progress(penalty=False) == ("-", True)
    assert progress("undo", "Bimal JD centre", penalty=False) == ("x", False)


@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize("penalty", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_finishing_leaves_nothing_due_and_draws_no_new_call(game, penalty, camera):
    checked = 0
    for seed in range(8):
        record = simulate(game, 3, seed=seed, slip_rate=0.2, max_events=60).record
        record = replace(record, setup=replace(record.setup, camera=camera))
        for foul in judge(record).fouls[:1]:
            for end in (foul.index + 1, foul.index + 2):
                verdict = judge(replace(record, events=record.events[:end]))
                if len(verdict.fouls) != 1:
                    continue
                [open_foul] = verdict.fouls
                if not remedies(verdict, open_foul, penalty=penalty).is_due:
                    continue
                events = (*verdict.record.events, *finishing(verdict, open_foul, penalty=penalty))
                after = judge(replace(record, events=events))
                [settled] = after.fouls
                assert after.failure is None
                assert settled.status is not FoulStatus.STANDS
                assert all(remedies(after, settled, penalty=penalty).done), (seed, end)
                checked += 1
    assert checked >= 4
