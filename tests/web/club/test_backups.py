from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest

from juse.cli.main import main
from juse.referee import GAMES, Card, FoulKind, JuseError
from juse.referee.advice.mastery import Attempt
from juse.vision.decks.deck import Deck, Example
from juse.vision.decks.store import DeckStore
from juse.web.access.roles import Role
from juse.web.club.renaming import rename
from juse.web.library.close_ups import CloseUp, CloseUps
from juse.web.library.search import describe_match, rename_match
from support.guests import link_for
from support.rule_files import own_game
from tests.web.club.evenings import backed_up, begin, enter, figures, id_of, played_match, restored
from tests.web.library.client import DEMO
from tests.web.live.tapping import by_taps, play_out

PAIR = ("Ann", "Bimal")


def test_a_club_arrives_whole_and_only_once(home, away):
    played_match(away, ("Chami", "Dilan"))
    [seating] = begin(home, PAIR, "totit")
    enter(home, seating, 3, 5)
    first, _ = played_match(home, PAIR, 2)
    rename_match(home.games, match := home.games.open(first).match, "The final")
    backup, own = backed_up(home), figures(away)
    assert restored(away, backup) == {"added": 2, "known": 0}
    assert restored(away, backup) == restored(home, backup) == {"added": 0, "known": 2}
    assert figures(away) == own | figures(home)
    copy = away.games.open(away.games.with_key(home.games.open(first).key))
    assert describe_match(away.games, copy.match) | {"key": match} == describe_match(
        home.games, match
    )
    [evening] = map(away.organiser.evenings.describe, away.organiser.evenings.listed())
    assert len(evening["rounds"][0][0]["results"]) == 3


def test_a_deleted_game_returns_to_its_match(home):
    first, second = played_match(home, PAIR, 2)
    backup = backed_up(home)
    home.games.delete(first)
    assert restored(home, backup) == {"added": 1, "known": 1}
    assert len(home.games.of_match(home.games.open(second).match)) == 2


def test_corrections_are_carried_on_and_never_undone(home, away):
    [seating] = begin(home, PAIR)
    enter(home, seating, 1, 0)
    [game] = played_match(home, PAIR)
    restored(away, old := backed_up(home))
    home.organiser.evenings.strike_result(1)
    enter(home, seating, 0, 1)
    with home.tables.editing(game) as editor:
        editor.name_players(home.store.log(game).setup.players[::-1])
    restored(away, backed_up(home))
    assert figures(away) == figures(home)
    rename(home.games, id_of(home, "Ann"), "Annie")
    corrected = figures(home)
    restored(home, old)
    assert (figures(home), id_of(home, "Ann")) == (corrected, None)


def test_video_comes_only_if_it_is_asked_for(home, away, tmp_path):
    [game] = played_match(home, PAIR)
    (film := tmp_path / "film.mp4").write_bytes(DEMO.read_bytes())
    home.footage.adopt(game, film, 0, 40)
    restored(away, backed_up(home, video=False))
    assert away.footage.stretches(1) == []
    for _ in range(2):
        restored(away, backed_up(home))
    assert [each.path.read_bytes() for each in away.footage.stretches(1)] == [DEMO.read_bytes()]


def test_decks_rules_and_progress_are_carried(home, away):
    crops = [Example(Card.parse("7H"), np.full((8, 8, 3), n, np.uint8)) for n in range(2)]
    DeckStore(home.folder).add(Deck("Gran's", "french", (crops[0],)))
    DeckStore(home.folder).correct("french", crops[1])
    home.saved_games.save(own_game())
    home.learners.add_attempts("Ann", "juse", "drill", [Attempt(FoulKind.MISSED_CENTRE, True)] * 2)
    for _ in range(2):
        restored(away, backed_up(home))
    assert DeckStore(away.folder).listings() == DeckStore(home.folder).listings()
    assert away.saved_games.all().keys() == home.saved_games.all().keys() > {*GAMES}
    assert away.learners.attempts("Ann", "juse") == home.learners.attempts("Ann", "juse")


def test_a_damaged_game_does_not_hold_up_the_rest(home, away):
    first, _ = played_match(home, PAIR, 2)
    CloseUps(home.store).add(first, [CloseUp(1.0, None, b"torn")])
    with pytest.raises(JuseError, match="restored but for 1 of its games"):
        restored(away, backed_up(home))
    assert figures(away)["Ann"]["played"] == 1


def test_no_secret_is_in_a_backup(home, camera):
    source = home.sources.add_address(camera.url, "admin", "hunter2").source
    table = by_taps(home, "totit", PAIR, centre=())
    play_out(table)
    home.tables.change(table.id, replace(table.settings, source=source, record=False))
    secrets = ["hunter2", home.laptop_key.secret, link_for(home, Role.REFEREE).secret]
    with ZipFile(backed_up(home)) as backup, ZipFile(backup.open("games/1.juse")) as game:
        text = b"".join(each.read(name) for each in (backup, game) for name in each.namelist())
    assert [secret for secret in secrets if secret.encode() in text] == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda raw: raw[:-30], "cut off"),
        (lambda raw: b"names,games", "damaged or cut off"),
        (lambda raw: raw.replace(b"backup.json", b"packup.json"), "it is not a backup"),
        (lambda raw: raw.replace(b"games/1", b"games/7"), "lacks its games/1.juse"),
    ],
)
def test_a_bad_backup_is_one_line(home, away, capsys, spoil, cause):
    played_match(home, PAIR)
    path = backed_up(home)
    path.write_bytes(spoil(path.read_bytes()))
    assert main(["restore", str(path), "--data", str(away.folder)]) == 1
    assert cause in capsys.readouterr().err
    assert id_of(away, "Ann") is None
