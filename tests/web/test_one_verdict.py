"""A video has one verdict, whichever way it comes in."""

import json

import av
import pytest

from juse.cli.demo import VIDEO
from juse.referee import verdict_json
from juse.web.live.settings import TableSettings
from juse.web.live.table import Phase
from juse.web.services import Services
from support.command import juse
from support.waiting import wait_for

SECONDS_A_DEAL = 15


@pytest.fixture
def two_deals(tmp_path):
    """The demo's opening, and after a cut the same again, seen from across the table."""
    with av.open(path := tmp_path / "two.mp4", "w") as film:
        stream = film.add_stream("libx264", 15, {"preset": "ultrafast"}, width=1280, height=720)
        for way in (1, -1):
            with av.open(VIDEO) as demo:
                for frame in demo.decode(video=0):
                    if frame.time > SECONDS_A_DEAL:
                        break
                    picture = frame.to_ndarray(width=1280, height=720, format="bgr24")
                    turned = av.VideoFrame.from_ndarray(picture[::way, ::way].copy(), "bgr24")
                    film.mux(stream.encode(turned))
        film.mux(stream.encode())
    return path


def gist(verdict):
    """Each move and foul, by its seat."""
    seat = verdict["players"].index
    moves = [(seat(m["player"]), m["card"], m["to"] in ("own", "centre")) for m in verdict["moves"]]
    return moves, [(seat(foul["player"]), foul["kind"]) for foul in verdict["fouls"]]


def test_analyze_an_import_and_a_live_table_agree(two_deals, tmp_path):
    analysed = json.loads(juse("analyze", two_deals, "--json").stdout)
    expected = [gist(game) for game in (analysed, *analysed["later_games"])]
    assert [(len(moves), len(fouls)) for moves, fouls in expected] == [(4, 1), (4, 1)]

    assert juse("games", "import", two_deals, "--data", tmp_path).returncode == 0
    services = Services(tmp_path)
    table = services.tables.open(TableSettings(source=str(two_deals), record=False))
    wait_for(lambda: table.phase is Phase.ENDED)
    first, second, *live = (verdict_json(services.store.log(n).verdict) for n in (1, 2, 3, 4))
    services.close()
    assert [gist(first), gist(second)] == [*map(gist, live)] == expected
    assert first["moves"] == [{k: m[k] for k in first["moves"][0]} for m in analysed["moves"]]
    assert second["players"] == ["P2", "P3", "P1"]
