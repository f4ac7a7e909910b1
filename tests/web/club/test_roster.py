import json
import shutil
from contextlib import closing
from datetime import datetime
from io import BytesIO, StringIO
from pathlib import Path

import cv2
import numpy as np
import pytest

from juse.cli.main import main
from juse.referee import JuseError
from juse.web.club import roster
from juse.web.club.class_list import names_in
from juse.web.club.forgetting import forget
from juse.web.club.renaming import Renaming, merge, rename
from juse.web.exports.formats import exported
from juse.web.library.close_ups import CloseUp, CloseUps
from juse.web.library.search import Query, find, rename_match
from juse.web.services import Services
from juse.web.setup.last_time import suggest_players
from tests.web.club.evenings import backed_up, begin, enter, figures, id_of, played_match, restored
from tests.web.live.tapping import act, by_taps, tap

RELEASE = Path(__file__).parents[2] / "promises" / "release-1"
RECORD = """# ZOË's first game.
game: juse
players: Zoë, Gus
centre: 7H

Zoë 8H centre  # Well done, Zoe\u0308!
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\r\n\r\n  Zoë  Roy \r\n",
        "1. Ann Lee\n2. Zoë Roy",
        "Ann Lee, Zoë Roy",
        "Ann\tLee\t7B\nZoë\tRoy\t7B",
        'No,Student Name,Teacher\n1,"Ann Lee",Gus\n2,Zoë Roy,Gus\n,,\n',
        "sep=;\nSurname;First name;Email\nLee;Ann;a@example.org\nRoy;Zoë;\n",
    ],
)
def test_a_class_list_is_read_however_it_was_saved(text, encoding):
    assert names_in(text.encode(encoding)) == ["Ann Lee", "Zoë Roy"]


def test_a_list_is_enrolled_whole_or_not_at_all(home):
    assert roster.enrol(home.store, ["Ann", "ANN"]) == ["ANN"]
    with pytest.raises(JuseError, match="at most 40 characters"):
        roster.enrol(home.store, ["Bimal", "C" * 41])
    assert [each["name"] for each in roster.members(home.store)] == ["Ann"]


def test_their_games_go_by_who_they_are(home):
    hers = played_match(home, ("Ann", "Bimal"))
    played_match(home, ("Joanna", "Bimal"))
    assert [game["id"] for game in find(home.games, Query(player="ann"))[0]] == hers


def test_a_name_is_replaced_only_where_it_stands_alone():
    renaming = Renaming({"Ann": "Bo", "李明": "Li"}, ["Ann Lee", "Joanna"])
    text = "ANN's win over Joanna and Ann Lee, ann_2, 李明的"
    assert renaming.text(text) == "Bo's win over Joanna and Ann Lee, Bo_2, Li的"


def test_two_spellings_become_one_player_under_a_new_name(home):
    games = played_match(home, ("Ann", "Bimal")) + played_match(home, ("Anne", "Bimal"))
    with pytest.raises(JuseError, match="merge them"):
        rename(home.games, id_of(home, "Anne"), "ann")
    with pytest.raises(JuseError, match="two people"):
        merge(home.games, id_of(home, "Bimal"), id_of(home, "Ann"))
    merge(home.games, id_of(home, "Anne"), id_of(home, "Ann"))
    rename(home.games, id_of(home, "Ann"), "Annie")
    assert {name: row["played"] for name, row in figures(home).items()} == {"Annie": 2, "Bimal": 2}
    assert all({*home.store.log(game).setup.players} == {"Annie", "Bimal"} for game in games)


def test_only_the_names_of_a_log_can_be_changed(home):
    played_match(home, ("Ann", "Bimal"))
    with pytest.raises(JuseError, match="append-only"), home.store.transaction() as sql:
        sql.execute("UPDATE entries SET json = json_set(json, '$.body.jokers', 1) WHERE id = 1")


def traces(raw, name):
    forms = {name, name.lower(), name.upper(), "Zoe\u0308"}
    forms |= {json.dumps(form)[1:-1] for form in forms}
    return [form for form in forms if form.encode() in raw]


def test_a_forgotten_name_is_in_no_file_and_the_others_keep_their_results(home):
    [seating] = begin(home, ["Zoë", "Bimal"])
    enter(home, seating, 1, 0)
    game, _ = played_match(home, ("Zoë", "Bimal"), 2, title="Zoë's table", learners={"Zoë"})
    rename_match(home.games, home.games.open(game).match, "The revenge of zoë")
    jpeg = cv2.imencode(".jpg", np.zeros((8, 8, 3), np.uint8))[1].tobytes() + b"her hand"
    CloseUps(home.store).add(game, [CloseUp(1.0, None, jpeg)])
    misnamed = by_taps(home, names=("Zoë", "Gus"))
    tap(misnamed, 0, "7H")
    act(misnamed, "name", names=["Hana", "Gus"])
    text = RECORD.encode()
    home.jobs.receive("zoë at home.txt", BytesIO(text), len(text), datetime.now())
    suggest_players(home.preferences, "juse", ["Zoë"], "Zoë's")
    home.preferences.set("coaching at table 1", {"Zoë": "hints"})
    before, backup, player = figures(home), backed_up(home), id_of(home, "Zoë")

    with pytest.raises(JuseError, match="Close that table first"):
        forget(home.games, player, with_pictures=True)
    home.tables.close(misnamed.id)
    assert forget(home.games, player, with_pictures=True) == []
    assert restored(home, backup)["added"] == 0

    assert figures(home) == {"Bimal": before["Bimal"]}
    stored = b"".join(path.read_bytes() for path in home.folder.rglob("*") if path.is_file())
    assert (traces(stored, "Zoë"), b"her hand" in stored) == ([], False)
    for listing in find(home.games, Query())[0]:
        for suffix in ("txt", "json", "csv", "html"):
            file = b"".join(exported(home.games, home.games.open(listing["id"]), suffix))
            assert traces(file, "Zoë") == []


def test_what_the_first_release_stored_is_forgotten_with_its_table_still_open(tmp_path):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "data")
    assert main(["players", "forget", "asha", "--yes", "--data", str(folder)]) == 0
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert traces(stored, "Asha") == []
    with closing(Services(folder)) as services:
        services.tables.resume()
        assert [{*table.players} for table in services.tables] == [{"Anonymous 1", "Bimal"}]


def test_the_commands_ask_first(home, capsys, monkeypatch):
    def juse(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", StringIO(typed))
        return main([*arguments, "--data", str(home.folder)]), "".join(capsys.readouterr())

    [game] = played_match(home, ("Ann", "Bimal"))
    assert "add --yes" in juse("players", "forget", "ann")[1]
    assert juse("players", "forget", "ann", typed="n\n")[0] == 1
    assert "are kept" in juse("players", "forget", "ann", typed="y\nn\n")[1]
    assert juse("players", "list") == (0, "Bimal\n")
    assert [row["name"] for row in json.loads(juse("league", "--json")[1])] == ["Bimal"]
    assert juse("games", "delete", str(game), "99", "--yes") == (1, "juse: There is no game 99.\n")
    assert juse("games", "delete", str(game), typed="yes\n")[0] == 0
    assert juse("league", "--json") == (0, "[]\n")
