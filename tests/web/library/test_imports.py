import re
from datetime import UTC, datetime

import psutil
import pytest

from juse.referee import Author, verdict_json
from juse.vision.decks.deck import FRENCH
from juse.vision.detection.weights import SHIPPED
from juse.vision.pipeline import from_video
from juse.vision.pipeline.from_frames import Update
from juse.vision.pipeline.from_video import VideoAnalysis, VideoTerms
from juse.vision.sources.video import VideoFile
from juse.web.imports import limits
from juse.web.imports.game_folder import store_game_folder
from juse.web.imports.job_runner import LOWEST_PRIORITY
from juse.web.imports.video import VideoImport
from juse.web.library.games import Games
from juse.web.services import Services
from juse.web.serving import running_service
from support.footage import write_video
from support.video_kinds import KINDS, Kind, save_as
from support.waiting import wait_for
from tests.web.library.client import DEMO, FRIDAY, TRUTH, LibraryClient, opening
from tests.web.script import discards, setup_for

NOW = datetime(2024, 5, 1, 20, tzinfo=UTC)


def analysed(path, folder, terms=None):
    terms = terms or VideoTerms("juse")
    analysis = VideoAnalysis(VideoFile(path), FRENCH, SHIPPED)
    return VideoImport(analysis, path.name, NOW, folder).game_folders(terms)


def workers():
    children = psutil.Process().children()
    return [each for each in children if "juse.web.imports.worker" in each.cmdline()]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_kind_of_video_gives_the_true_game(services, tmp_path, kind):
    """Its first two moves. `benchmarks/video_kinds.py` does the same with the whole film."""
    save_as(kind, opening(seconds=6.5, every=3), tmp_path / "film")
    games, path = (
        Games(services.store, services.footage),
        (tmp_path / "film").rename(tmp_path / kind.name.replace("<b>", "")),
    )
    [game_folder] = analysed(path, tmp_path)
    game = games.open(store_game_folder(games, game_folder).game)
    report = verdict_json(game.log.verdict)
    for found, true in zip(report["moves"], TRUTH["moves"][:2], strict=True):
        assert found == true | {"time": pytest.approx(true["time"], abs=0.7)}
    assert (len(report["players"]), report["fouls"]) == (3, [])
    [stretch] = services.footage.stretches(game.id)
    assert next(VideoFile(stretch.path).frames()).size == (1280, 720)


def test_a_cut_off_video_survives_a_restart_and_says_where_it_ends(tmp_path):
    save_as(Kind("", "matroska"), opening(), tmp_path / "film")
    content = (tmp_path / "film").read_bytes()
    with running_service(Services(tmp_path / "services"), 0) as address:
        library = LibraryClient(address)
        job = library.upload(content[: len(content) * 3 // 4], "evening.mkv").json["job"]
        library.analyse(job, players="Asha, Bimal, Chami")
        wait_for(workers)
    assert workers() == []
    with running_service(Services(tmp_path / "services"), 0) as address:
        library = LibraryClient(address)
        done = library.finished(job)
        review = library.review(*done["games"])
        assert review["note"] == done["message"]
        assert re.match(r"The video is cut off at 0:0\d of 0:10\. It was analysed", review["note"])
        assert (review["title"], review["summary"]["players"][0]["moves"]) == ("evening", 2)
        wait_for(lambda: not list((tmp_path / "services" / "imports").iterdir()))


def test_an_import_gets_only_idle_time_and_can_be_cancelled(library, services):
    job = library.upload(DEMO.read_bytes(), "demo.mp4").json["job"]
    assert (library.job(job)["state"], workers()) == ("asking", [])
    library.analyse(job)
    [worker] = wait_for(workers)
    wait_for(lambda: worker.nice() == LOWEST_PRIORITY)
    assert library.at(f"/jobs/{job}", method="DELETE").status == 204
    assert not worker.is_running()
    assert library.at("/jobs").json == {"jobs": []}
    assert list((services.folder / "imports").iterdir()) == []


def test_a_video_with_no_card_table_says_so_and_is_kept_for_another_try(library, tmp_path):
    job = library.upload(write_video(tmp_path / "a.mp4").read_bytes(), "holiday.mp4").json["job"]
    assert "2 to 8 players" in library.analyse(job, players="9").json["problem"]
    assert "no option" in library.analyse(job, options=["wild"]).json["problem"]
    library.analyse(job)
    failed = library.finished(job)
    assert failed["message"].startswith("holiday.mp4 shows no dealt game of Juse.")
    assert "No cards are in view." in failed["message"]
    assert library.analyse(job, game="totit").status == 204


def test_a_file_that_is_no_game_is_refused_by_its_own_name(library, services, tmp_path):
    sound = write_video(tmp_path / "sound.mp4", [], sound_seconds=1).read_bytes()
    for content, cause in [
        (b"", "is empty"),
        (sound, "has no video in it"),
        (write_video(tmp_path / "film.mp4").read_bytes()[:9000], "is cut off or damaged"),
        (bytes(range(256)) * 9, "is not a video"),
        (f"ffconcat version 1.0\nfile {DEMO}\n", "this is not a game record"),
        (f"#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\n{DEMO}\n", "this is not a game record"),
        (FRIDAY + "\0", "it holds NUL characters"),
        (FRIDAY + "Asha 8H own", "line 11: 8H is already on the table"),
    ]:
        problem = library.upload(content, "my file.mp4").json["problem"]
        assert problem.startswith("my file.mp4")
        assert cause in problem
    assert list((services.folder / "imports").iterdir()) == []
    assert library.at().json["total"] == 0


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILE_BYTES", 1000, "is over the limit"),
        ("MAX_VIDEO_HOURS", 0.001, "is longer than the limit"),
        ("RESERVE_BYTES", 10**18, "The disk is too full"),
    ],
)
def test_a_video_past_a_limit_is_refused_before_any_work(
    library, monkeypatch, tmp_path, limit, value, cause
):
    monkeypatch.setattr(limits, limit, value)
    content = write_video(tmp_path / "film.mp4").read_bytes()
    assert cause in library.upload(content, "film.mp4").json["problem"]


class DealsEveryTwoSeconds:
    """Stands in for the pipeline. The third deal has no move."""

    nearest_to_a_deal = ""

    def __init__(self, log, terms):
        self.log, self.names = log, terms.names

    def see(self, look, frame):
        tenths = round(10 * frame.time)
        if tenths % 20 == 5:
            self.log.append(setup_for(self.names), frame.time, Author.TRACKER)
        if tenths % 20 == 10 and tenths != 50:
            self.log.append(discards(0, "2C", frame.time), frame.time, Author.TRACKER)
        return Update(frame.time, None, (), {}, is_over=tenths % 20 == 19)

    def finish(self):
        return Update(0, None, (), {})


def test_a_video_is_split_into_games_and_goes_on_from_the_last_whole_one(
    services, tmp_path, monkeypatch
):
    monkeypatch.setattr(from_video, "Pipeline", DealsEveryTwoSeconds)
    path = write_video(tmp_path / "club.mp4", [number / 10 for number in range(75)])
    terms, games = VideoTerms("juse", ("Asha", "Bimal")), Games(services.store, services.footage)
    first = next(iter(analysed(path, tmp_path, terms)))
    stored = [
        games.open(store_game_folder(games, p, 1).game)
        for p in (first, *analysed(path, tmp_path, terms))
    ]
    assert [game.title for game in stored] == ["club", "club, game 2", "club, game 3"]
    assert [game.log.setup.players[0] for game in stored] == ["Asha", "Bimal", "Asha"]
    assert [game.started_at[-4:] for game in stored] == [":00Z", ":02Z", ":06Z"]
    films = [VideoFile(services.footage.stretches(game.id)[0].path) for game in stored]
    assert [len(list(film.frames())) for film in films] == [20, 20, 15]
    assert games.of_match("v1") == [game.id for game in stored]


@pytest.mark.parametrize(
    "content",
    [
        FRIDAY.replace("\n", "\r\n").encode("utf-8-sig"),
        FRIDAY.encode("utf-16"),
        FRIDAY.encode("utf-16-be"),
        ("{Friday}\n" + FRIDAY).encode("cp1252"),
    ],
    ids=["Notepad", "UTF-16", "UTF-16 with no mark", "a title in braces"],
)
def test_a_record_is_the_same_game_however_it_was_saved(library, content):
    assert (
        library.review(library.add(content))["summary"] == library.review(library.add())["summary"]
    )
