from support.kills import survive
from support.running import Shown, lost


def test_killing_the_service_loses_nothing_that_was_shown(tmp_path):
    counts = survive(tmp_path, kills=2, seed=0, life=0.5)
    assert (counts["kills"], counts["lost"], counts["not resumed"]) == (2, 0, 0)
    assert counts["shown"] >= 2
    never_stored = {Shown(1, time=1234.5), Shown(2, call=9999)}
    assert lost(never_stored, tmp_path) == never_stored
