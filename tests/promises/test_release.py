"""What the first release stored and printed still opens, and still comes out.

That release wrote every file of `release-1/`, which are never edited. Its data folder has an
imported video, a corrected record, a table in its second game with an open call, a player's link,
practice, a drill and a corrected deck.
"""

import inspect
import json
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from juse import referee
from juse.web.services import Services
from juse.web.serving import running_service
from support.command import juse
from support.guests import Guest

RELEASE = Path(__file__).with_name("release-1")
COMMANDS, API, NAMES = (
    json.loads((RELEASE / f"{name}.json").read_text("utf-8"))
    for name in ("commands", "api", "names")
)
MEASURED = {"analyze": {"time", "confidence", "frames"}, "detect": {"confidence", "corners"}}
"""What better models may change."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUSE_DATA", str(tmp_path / "data"))
    return tmp_path


def as_promised(found, promised, measured=()):
    """`found` without the keys that have been added since, and with the `measured` ones as then."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {
            key: promised[key]
            if key in measured and type(value) is type(promised[key])
            else as_promised(value, promised[key], measured)
            for key, value in found.items()
            if key in promised
        }
    if isinstance(found, list) and isinstance(promised, list) and len(found) == len(promised):
        return [as_promised(*pair, measured) for pair in zip(found, promised, strict=True)]
    return found


def members(archive):
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_what_it_did(folder, command):
    words, promised = shlex.split(command), COMMANDS[command]
    done = juse(*words)
    assert done.returncode == 0, done.stderr
    printed = done.stdout if isinstance(promised, str) else json.loads(done.stdout)
    assert as_promised(printed, promised, MEASURED.get(words[0], ())) == promised


def test_the_service_takes_up_the_table_the_link_and_the_practice(folder):
    with closing(sqlite3.connect("data/juse.sqlite3")) as database:
        [secret] = database.execute("SELECT secret FROM links").fetchone()
    with running_service(Services(folder / "data"), 0) as address:
        laptop, bimal = Guest(address), {"Authorization": f"Bearer {secret}"}
        for path, promised in API.items():
            assert as_promised(laptop.ask(path).json, promised) == promised
        assert laptop.ask("/page/learn/progress?game=juse", **bimal).json["who"] == "Bimal"
        assert laptop.ask("/page/practice/1?who=Asha").json["number"] == 1
        skills = laptop.ask("/page/learn/progress?game=juse&who=Asha").json["skills"]
        assert any(skill["tries"] for skill in skills)
        [film] = laptop.ask("/page/library/games/1").json["footage"]
        assert laptop.ask(film["url"]).body == (RELEASE / "data/footage/1/1.mp4").read_bytes()


@pytest.mark.parametrize("game", [1, 5], ids=["stored", "imported"])
def test_a_game_comes_out_whole(folder, game):
    assert juse("games", "import", "game.juse").stdout == "game.juse: stored as game 5\n"
    assert juse("games", "export", game, "--out", "again.juse").returncode == 0
    found, promised = members("again.juse"), members("game.juse")
    for parts in (found, promised):
        parts["game.json"] = json.loads(parts["game.json"])
        parts["looks.jsonl"] = [*map(json.loads, parts["looks.jsonl"].splitlines())]
    assert as_promised(found, promised) == promised


@pytest.mark.parametrize("name", NAMES)
def test_the_referee_still_exports(name):
    value, promised = getattr(referee, name), NAMES[name]
    assert name in referee.__all__
    if inspect.isfunction(value):
        assert list(inspect.signature(value).parameters)[: len(promised)] == promised
    else:
        assert {*promised} <= {*dir(value), *getattr(value, "__dataclass_fields__", ())}
