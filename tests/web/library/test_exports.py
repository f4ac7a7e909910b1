import csv
import io
import json
import time
from dataclasses import replace
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

from juse.referee import (
    GAMES,
    Author,
    Call,
    GameLog,
    JuseError,
    Withdrawal,
    judge,
    read_record,
    simulate,
    verdict_json,
    write_record,
)
from juse.referee.log.entries import Denial
from juse.vision.detection.sightings import Look
from juse.vision.sources.video import VideoFile
from juse.web.backups.writing import backup_of
from juse.web.exports.archive import archive_of
from juse.web.exports.formats import file_name
from juse.web.imports.archive import unpack
from juse.web.imports.game_folder import store_game_folder
from juse.web.library.close_ups import CloseUp, CloseUps
from juse.web.library.games import BATCH, BusyError, ChangedError, Games
from juse.web.storage.store import Exhibit
from juse.web.views.pictures import to_jpeg
from support.footage import picture, write_video
from tests.web.library.client import FRIDAY, seen_by_a_camera
from tests.web.script import TEN_OF_DIAMONDS

JPEG = to_jpeg(picture(0), 160)
NAMES = ["=cmd|' /C calc'!A0", "<script>alert(1)</script>", "චමි"]


@pytest.fixture
def games(services):
    return Games(services.store, services.footage)


@pytest.fixture
def filmed(services, library, tmp_path):
    """A camera's game with every kind of thing that can hang on one."""
    game = seen_by_a_camera(services.store)
    with services.store.transaction():
        for number in range(BATCH + 5):
            services.store.append(game, [], Look(number // 2, (TEN_OF_DIAMONDS,)), {})
    services.store.append(game, [], None, {7: Exhibit(JPEG, (160, 96), [[1, 2], [3, 4]])})
    CloseUps(services.store).add(game, [CloseUp(9.1, "9H", JPEG)])
    seconds = [number / 10 for number in range(160)]
    services.footage.adopt(game, write_video(tmp_path / "film.mp4", seconds), 2, 18)
    library.edit(game, players=NAMES)
    return game


@pytest.mark.parametrize("is_a_backup", [False, True])
@pytest.mark.parametrize("end", [list, lambda pieces: pieces.close()], ids=["done", "cancelled"])
def test_a_game_is_not_deleted_during_its_download(games, filmed, tmp_path, is_a_backup, end):
    backup = backup_of(games, tmp_path, video=True)
    next(pieces := backup if is_a_backup else archive_of(games, games.open(filmed)))
    with pytest.raises(BusyError, match="still being saved"):
        games.delete(filmed)
    end(pieces)
    games.delete(filmed)
    assert games.existing([filmed]) == []


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/page/footage/delete-oldest", {"bytes": 10**9}),
        ("DELETE", "/page/club/players/{player}", {"pictures": True}),
    ],
)
def test_no_video_is_deleted_during_a_download(services, library, filmed, method, path, body):
    path = path.format(player=services.store.players(filmed)[NAMES[0]])
    next(pieces := archive_of(services.games, services.games.open(filmed)))
    assert "still being saved" in library.ask(path, body, method).json["problem"]
    assert NAMES[0] in services.store.players(filmed)
    list(pieces)
    assert library.ask(path, body, method).status == 200


@pytest.mark.parametrize("deletion", [Games.delete, Games.delete_pictures])
def test_an_archive_that_another_process_deletes_from_fails(services, games, filmed, deletion):
    next(pieces := archive_of(games, games.open(filmed)))
    deletion(services.games, filmed)
    with pytest.raises(ChangedError):
        list(pieces)


def test_the_text_record_keeps_its_comments_with_their_moves_through_a_change(library):
    game = library.add()
    assert read_record(library.export(game, "txt")).comments == read_record(FRIDAY).comments
    steps = library.review(game)["steps"]
    library.edit(game, delete=steps[1]["entry"])
    library.edit(game, correct=steps[3]["entry"], event=steps[3]["event"] | {"card": "KD"})
    assert b"Bimal KD own @9.0  # It fits the centre!\n" in library.export(game, "txt")


@pytest.mark.parametrize("kind", GAMES)
def test_every_game_goes_in_as_text_and_comes_out_with_its_verdict(library, kind):
    record = simulate(kind, NAMES, seed=2, slip_rate=0.1, unnoticed=0.3, max_events=150).record
    game, truth = library.add(write_record(record)), verdict_json(judge(record))
    assert read_record(library.export(game, "txt")).events == record.events
    exported = json.loads(library.export(game, "json"))
    assert (exported["moves"], exported["finished"]) == (truth["moves"], truth["finished"])
    rows = list(csv.DictReader(io.StringIO(library.export(game, "csv").decode("utf-8-sig"))))
    assert [row["card"] for row in rows if row["move"]] == [m["card"] for m in truth["moves"]]
    kinds = [foul["kind"] for foul in truth["fouls"]]
    assert [row["foul"] for row in rows if row["foul"]] == kinds != []
    assert library.export(game, "html").count(b"<article>") == len(kinds)


@pytest.mark.parametrize("kind", GAMES)
def test_a_cameras_text_record_has_every_move_and_only_the_fouls_that_count(
    library, services, kind
):
    record = simulate(kind, NAMES, seed=2, slip_rate=0.3, unnoticed=0.8, max_events=80).record
    log = GameLog()
    events = [replace(event, time=10.0 * n) for n, event in enumerate(record.events)]
    log.revise(replace(record.setup, camera=True), events, 0)
    every = log.verdict.fouls
    for number, foul in enumerate(every):
        if number % 3:
            call = log.append(Call.of(foul), 0, Author.TRACKER)
        if number % 3 == 2:
            log.append(Withdrawal(), 0, supersedes=[call.id])
    game = services.store.add_game(kind, "Camera 0", NAMES)
    services.store.append(game, log.entries)

    def gist(told):
        fouls = [foul | {"line": None} for foul in told["fouls"]]
        return fouls, told["moves"], told["finished"]

    text, counted = library.export(game, "txt"), json.loads(library.export(game, "json"))
    assert 0 < len(counted["fouls"]) < len(every)
    assert gist(verdict_json(judge(read_record(text)))) == gist(counted)
    copy = library.add(text)
    assert gist(json.loads(library.export(copy, "json"))) == gist(counted)
    assert read_record(library.export(copy, "txt")).events == read_record(text).events


def test_comments_stay_with_their_moves_past_a_foul_that_is_not_counted(library, services):
    game = library.add(FRIDAY.replace("@15", "@15  # Last."))
    log = services.store.log(game)
    services.store.append(game, [log.append(Denial(Call.of(log.verdict.fouls[0])), 20)])
    assert library.export(game, "txt").decode().splitlines()[-3:] == [
        "Bimal 9H own @9.0  # It fits the centre!",
        "no foul Bimal @9.0",
        "Chami 2C own @15.0  # Last.",
    ]


def test_no_cell_of_the_csv_is_a_formula(library, filmed):
    content = library.export(filmed, "csv")
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert content.startswith(b"\xef\xbb\xbf")
    assert {f"'{NAMES[0]}", *NAMES[1:]} <= set(cells)
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_the_report_is_one_file_with_its_pictures_and_no_script(library, filmed):
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(library.export(filmed, "html").decode())
    addresses = [found[key] for _, found in tags for key in ("src", "href") if key in found]
    assert "script" not in dict(tags)
    assert {address[:5] for address in addresses} == {"data:", "#step"}
    assert f"9♥ fits the centre, but {NAMES[1]} put it on their own pile." in "".join(text)


def test_a_title_cannot_leave_the_file_name(library, filmed):
    library.at(f"/games/{filmed}", {"title": '../"x"; é\\con'}, "PATCH")
    named = library.at(f"/games/{filmed}/export.txt").headers["Content-Disposition"]
    assert named.endswith("%20..%20x%20%3B%20%C3%A9%20con.txt")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_a_file_is_named_by_the_local_date(library, games):
    game = games.open(library.add(modified="2024-03-01T20:00Z"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "LKT-5:30")
        time.tzset()
        name = file_name(game, "txt")
    time.tzset()
    assert name == "2024-03-02 1 friday.txt"


def test_a_clip_holds_the_moments_around_a_call(library, filmed, tmp_path):
    (tmp_path / "clip.mp4").write_bytes(library.at(f"/games/{filmed}/clip.mp4", at=9).body)
    assert 9 <= VideoFile(tmp_path / "clip.mp4").duration <= 11.5
    assert library.at(f"/games/{filmed}/clip.mp4", at=500).status == 404


def test_an_archive_imports_to_an_equal_game_and_only_once(library, services, filmed):
    def stored(game):
        store = services.store
        return store.entries(game), store.looks(game), store.exhibit(game, 7), store.players(game)

    def imported():
        return library.finished(library.upload(archive, "any name").json["job"])["games"]

    archive, original = library.export(filmed, "juse"), stored(filmed)
    services.games.delete(filmed)
    [copy] = imported()
    assert imported() == [copy]
    assert (library.export(copy, "juse"), stored(copy)) == (archive, original)
    assert services.footage.kept_clip(copy, 7)
    assert library.edit(copy, undo=True).json["name"] == "Juse: Asha, Bimal, Chami"


def test_exported_json_imports_to_an_equal_game(library, games, filmed, tmp_path):
    (tmp_path / "game").write_bytes(exported := library.export(filmed, "json"))
    unpack(tmp_path / "game", tmp_path)
    games.delete(filmed)
    assert library.export(store_game_folder(games, tmp_path).game, "json") == exported


def rewritten(archive, changes):
    """With some members replaced or dropped, or else with some fields of the manifest replaced."""
    with ZipFile(io.BytesIO(archive)) as old, ZipFile(content := io.BytesIO(), "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        members["game.json"] = json.dumps(json.loads(members["game.json"]) | changes, default=str)
        for name, member in (members | {k: v for k, v in changes.items() if "." in k}).items():
            if member is not None:
                new.writestr(name, member)
    return content.getvalue()


def test_a_damaged_archive_is_refused_with_the_reason(games, filmed, tmp_path):
    archive = b"".join(archive_of(games, games.open(filmed)))
    edit = {"kind": "correction", "first_entry": 1, "entries": 1, "words": "", "is_undone": False}
    for changes, cause in [
        ({"version": 2}, "from a newer release"),
        ({"log": []}, "not been set up"),
        ({"log": [{"format": 1, "id": 1}]}, "missing required field `time`"),
        ({"title": "\ud800"}, "JSON is damaged"),
        ({"started_at": "then"}, "started_at"),
        ({"edits": [edit]}, "does not match its log"),
        ({"evidence": [{"entry": 99, "size": [1, 1], "corners": []}]}, "'evidence' is damaged"),
        ({"game.json": None}, "not a game that Juse exported"),
        ({"footage-0.mp4": b"ffconcat version 1.0\nfile film.mp4\n"}, "footage-0.mp4 is no video"),
        ({"close_ups-0.jpg": b"<svg/>"}, "close_ups-0.jpg is no picture"),
        ({"looks.jsonl": b'{"format": 1}\n'}, "looks.jsonl is damaged"),
        ({"looks.jsonl": None}, "lacks its looks.jsonl"),
        (None, "damaged or cut off"),
    ]:
        (tmp_path / "bad").write_bytes(rewritten(archive, changes) if changes else archive[:-50])
        with pytest.raises(JuseError, match=cause):
            unpack(tmp_path / "bad", tmp_path)


def test_a_stray_member_of_an_archive_is_never_written(games, filmed, tmp_path):
    archive = b"".join(archive_of(games, games.open(filmed)))
    (tmp_path / "stray").write_bytes(rewritten(archive, {"../outside.txt": b"x"}))
    (folder := tmp_path / "game_folder").mkdir()
    unpack(tmp_path / "stray", folder)
    assert list(tmp_path.rglob("outside.txt")) == []
