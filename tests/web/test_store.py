import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from juse.referee import Author, Call, GameLog
from juse.vision.detection.sightings import Look
from juse.vision.private_files import erase_folder
from juse.web.storage.database import MIGRATIONS, StorageError, open_database
from juse.web.storage.store import DATABASE_NAME, Exhibit, Store
from tests.web.script import HAND, TEN_OF_DIAMONDS, discards, setup_for

EXHIBIT = Exhibit(b"a face", (160, 96), [[1, 2], [3, 2], [3, 4], [1, 4]])
LOOK = Look(time=2.0, sightings=(TEN_OF_DIAMONDS,), hands=(HAND,))


@pytest.fixture
def log():
    log = GameLog()
    log.revise(setup_for(), [discards(0, "JD", 2.0)], 2.0)
    log.append(Call.of(log.verdict.fouls[0]), 6.0, Author.TRACKER)
    return log


@pytest.fixture
def database(tmp_path, log):
    """A closed database that holds game 1."""
    with closing(Store(tmp_path)) as store:
        store.append(store.add_game("juse", "Camera 0"), log.entries, LOOK, {3: EXHIBIT})
    return tmp_path / DATABASE_NAME


def execute(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_game_is_all_there_after_reopening(database, log):
    with closing(Store(database.parent)) as store:
        assert store.log(1).entries == log.entries
        assert store.looks(1) == [LOOK]
        assert store.exhibit(1, 3) == EXHIBIT
        assert store.exhibit(1, 2) is None


def test_only_a_transaction_that_says_so_goes_unflushed(tmp_path):
    with closing(Store(tmp_path)) as store:

        def is_flushed(**said):
            with store.transaction(**said) as sql:
                return sql.execute("PRAGMA synchronous").fetchone() == (2,)

        assert [is_flushed(), is_flushed(is_flushed=False), is_flushed()] == [True, False, True]


def test_a_player_keeps_one_id_across_games(tmp_path):
    with closing(Store(tmp_path / "new folder #1?")) as store:
        first = store.players(store.add_game("juse", "", ["Äsha", "'); DROP TABLE games; --"]))
    with closing(Store(tmp_path / "new folder #1?")) as store:
        second = store.players(store.add_game("juse", "", ["Chami", "äSHA"]))
    assert second["äSHA"] == first["Äsha"]
    assert len({*first.values(), *second.values()}) == 3


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET json = '{}'",
        "DELETE FROM entries",
        "INSERT OR REPLACE INTO entries VALUES (1, 2, '{}')",
    ],
)
def test_the_log_cannot_be_rewritten(database, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(database, statement)


def test_a_moment_is_stored_whole_or_not_at_all(tmp_path, log):
    with closing(Store(tmp_path)) as store:
        game = store.add_game("juse", "Camera 0")
        with pytest.raises(StorageError):
            store.append(game, log.entries, LOOK, {99: EXHIBIT})
        assert (store.log(game).entries, store.looks(game)) == ((), [])


def later_migrations(tmp_path, script):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "999_later.sql").write_text(script)
    return folder


def test_an_old_database_is_migrated_once_and_keeps_its_games(database, tmp_path):
    migrations = later_migrations(tmp_path, "ALTER TABLE games ADD remark TEXT DEFAULT 'untitled';")
    for _ in range(2):
        open_database(database, migrations).close()
    assert execute(database, "SELECT source, remark FROM games") == [("Camera 0", "untitled")]


def test_a_migration_that_fails_changes_nothing(database, tmp_path, log):
    with pytest.raises(StorageError):
        open_database(database, later_migrations(tmp_path, "DROP TABLE looks; NONSENSE;"))
    with closing(Store(tmp_path)) as store:
        assert store.looks(1) == [LOOK]


def overwrite(database, start, stop):
    content = bytearray(database.read_bytes())
    content[start:stop] = b"?" * (stop - start)
    database.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 1000"), "is from a newer release"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "belongs to another program"),
        (lambda path: overwrite(path, 0, 100), "is damaged"),
        (lambda path: overwrite(path, 8192, 16384), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
    ],
)
def test_a_database_that_is_not_safe_is_refused_and_left_alone(database, spoil, reason):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(StorageError, match=f"{DATABASE_NAME} {reason}"):
        Store(database.parent)
    assert database.read_bytes() == before


def test_looks_come_back_in_order_from_a_tenth_of_the_room(tmp_path):
    looks = [replace(LOOK, time=n / 4, sightings=LOOK.sightings * 9) for n in range(1050)]
    with closing(Store(tmp_path)) as store:
        game, before = store.add_game("juse", ""), store.size
        with store.transaction():
            for look in looks:
                store.append(game, [], look, {})
        assert (store.looks(game), store.last_look(game)) == (looks, looks[-1].time)
        store.pack_looks(game)
        assert store.looks(game) == looks
        assert store.size - before < len("".join(store.look_lines(game))) / 10


def test_what_is_deleted_is_in_no_file(database):
    def holders():
        return [path for path in database.parent.iterdir() if b"a face" in path.read_bytes()]

    with closing(Store(database.parent)) as store:
        assert holders()
        store.delete_game(1)
        assert not holders()


def test_an_erased_file_is_overwritten_first(tmp_path):
    (tmp_path / "video").write_bytes(b"faces")
    with (tmp_path / "video").open("rb") as still_open:
        erase_folder(tmp_path)
        assert still_open.read() == bytes(5)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists")
def test_a_folder_that_was_open_to_all_is_made_private(tmp_path):
    tmp_path.chmod(0o755)
    Store(tmp_path).close()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


def test_two_spellings_of_an_accent_become_one_player(tmp_path):
    earlier = shutil.copytree(MIGRATIONS, tmp_path / "old", ignore=lambda _, all_: sorted(all_)[5:])
    with closing(open_database(tmp_path / DATABASE_NAME, earlier)) as old, old:
        for name in ("Jos\u00e9", "Jose\u0301"):
            old.execute(
                "INSERT INTO players (name, folded_name) VALUES (?, ?)", (name, name.lower())
            )
    with closing(Store(tmp_path)) as store:
        assert store.player_id("JOSE\u0301") == 1
    assert execute(tmp_path / DATABASE_NAME, "SELECT count(*) FROM players") == [(1,)]
