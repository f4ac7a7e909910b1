"""Reading and writing the text record."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from juse.referee import (
    GAMES,
    MAX_RECORD_BYTES,
    DiscardPile,
    Draw,
    Penalty,
    Place,
    Record,
    RecordError,
    Recount,
    Resync,
    Seen,
    Setup,
    Snapshot,
    UnreadableError,
    challenge,
    judge,
    line_numbers,
    read_record,
    simulate,
    write_record,
)
from support.game_properties import check_any_text, damage
from tests.referee.tables import play

TEXT = """\
game: juse
players: Asha, Bimal Perera
centre: 10H

Asha JH centre
Asha 7S own
Bimal Perera 8D Asha
undo
penalty Bimal Perera
"""
RECORD = read_record(TEXT)


def numbered(form):
    head, moves = TEXT.split("\n\n")
    lines = (form.format(n) + line for n, line in enumerate(moves.splitlines(), start=1))
    return "\n".join([head, *lines])


@pytest.mark.parametrize(
    "source",
    [
        *(TEXT.replace("10H", ten) for ten in ("10h", "TH", "10♥", "♥10", "10♥\ufe0f")),
        TEXT.replace("centre", "Center"),
        TEXT.replace("JH centre", "jh to CENTRE").replace("8D Asha", "8d on ASHA"),
        TEXT.replace(" ", " \t ").replace("\n", " \n\n"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("\nAsha", "\nAsha:"),
        *(TEXT.replace("\n", ending) for ending in ("\r\n", "\r")),
        *(
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        *(numbered(form) for form in ("{}. ", "{}) ", "{} ", "{}.", "{}: ")),
        "centre: 10H\n" + TEXT.replace("centre: 10H", "format: 1"),
    ],
)
def test_these_all_read_the_same(source):
    assert read_record(source) == RECORD


@pytest.mark.parametrize("title", ["Friday at Asha's", "Game night: round #2", "Game: the final"])
def test_a_title_may_stand_above_the_header(title):
    record = read_record(f"{title}\n{TEXT}")
    assert (record.title, record.events, record.lines[0]) == (title, RECORD.events, 6)
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("name", ["අශා", "ප්\u200dරියා", "கவிதா", "Bimal", "7", "O'Neil", "Ah Ming"])
def test_names(name):
    record = read_record(TEXT.replace("Asha", name).encode())
    assert (record.setup.players[0], record.events) == (name, RECORD.events)


def test_a_windows_code_page_is_read():
    assert read_record(TEXT.replace("Asha", "José").encode("cp1252")).setup.players[0] == "José"


def test_comments_keep_their_places():
    text = "# top\nformat: 1\n" + TEXT.replace("undo", "# before\nundo  # beside") + "# end\n"
    assert write_record(read_record(text)) == text


def test_a_record_without_lines_is_numbered_as_it_would_be_written():
    record = Record(RECORD.setup, RECORD.events)
    assert line_numbers(record) == read_record(write_record(record)).lines


@pytest.mark.parametrize(("stamp", "seconds"), [("@75.5", 75.5), ("@ 1:15.5", 75.5), ("@0", 0)])
def test_times(stamp, seconds):
    assert read_record(TEXT.replace("undo", f"undo {stamp}")).events[3].time == seconds


AWKWARD = st.sampled_from(
    ["own", "Ann", "ann", "Ann Lee", "undo", "5H", "1.", "now", "?", "waive:"]
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(AWKWARD | st.text(min_size=1).filter(str.strip), min_size=3, max_size=3, unique=True),
    st.text(),
)
def test_any_names_and_title_survive_writing(names, title):
    table = Snapshot((Seen(), Seen(draw=3), Seen()), to_move=2)
    events = (
        Place(0, None, DiscardPile(1)),
        Draw(1),
        Penalty(2, (0, 1)),
        Recount(1, 3),
        Resync(table),
    )
    record = Record(Setup("juse", tuple(names), first=1), events, title)
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Asha 7S", "Ahsa 7S", 6, "'Ahsa' is not a player: did you mean Asha?"),
        ("Asha 7S own", "Ahsa leaves", 6, "'Ahsa' is not a player"),
        ("7S own", "7S onw", 6, "did you mean own?"),
        ("7S own", "7X own", 6, "'7X' is not a card"),
        ("7S own", "7S", 6, "the pile is missing"),
        ("7S own", "7S JH", 6, "write 'on' or 'takes'"),
        ("undo", "udno", 8, "did you mean undo?"),
        ("undo", "undo 2", 8, "one for each card"),
        ("undo", "undo @soon", 8, "is not a time"),
        ("undo", "options: strict-discards", 8, "belongs above the first move"),
        ("undo", "x" * 3000, 8, "characters long"),
        ("juse", "jsue", 1, "did you mean juse?"),
        ("game:", "gmae:", 4, "no 'game:' line"),
        ("game:", "optoins: strict-discards\ngame:", 1, "did you mean options?"),
        ("game:", "game: totit\ngame:", 2, "was given on line 1"),
        ("game: juse", "format: 2\ngame: juse", 1, "reads format 1, not 2"),
        ("game: juse", "", 4, "no 'game:' line"),
        ("juse", "muggins", 2, "for 3 to 7 players, not 2"),
        ("Asha,", "Asha", 2, "commas between"),
        ("Asha,", "Asha, Asha,", 2, "a name of their own"),
        ("Asha,", "Own,", 2, "double quotes"),
        ("10H", "10H 4S", 3, "deals 1 to the centre, not 2"),
        ("10H", "10H\ncentre: 4S", 4, "was given on line 3"),
        ("10H", "10H\noptions: strict", 4, "strict-discards"),
        ("10H", "10H\nstart: Asha draw 99", 4, "the deck has 52"),
        ("centre: 10H", "", 3, "'centre:' line"),
    ],
)
def test_an_unreadable_line_gets_its_number_and_a_fix(old, new, line, words):
    with pytest.raises(RecordError) as error:
        read_record(TEXT.replace(old, new))
    assert error.value.line == line
    assert words in error.value.cause


def test_a_line_with_two_readings_is_refused():
    with pytest.raises(RecordError, match="two ways"):
        read_record("game: dozdakaan\nplayers: Al, Al 5H, draws\nAl 5H draws")


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        ("juse", "A 4H own / B 4H own", "4H is already on the table, in A's discard pile"),
        ("juse", "A 10D own", "10D is already on the table, in the centre"),
        ("juse", "A 4H own / undo / A 5H own", "next card is known to be 4H, not 5H"),
        ("juse", "A 4H on 3H", "no centre pile shows 3H: the centre shows 10D"),
        ("juse", "undo", "no card to take back"),
        ("juse", "waive A", "no foul to waive"),
        ("juse", "skip B", "it is not B's turn"),
        ("juse", "A turns over", "no discard pile"),
        ("juse", "A 4H takes 4S", "nothing is captured in Juse"),
        ("juse", "penalty A from A", "each of the other players"),
        ("ti-vitti", "A 9H own", "9H is not in the Ti Vitti deck"),
    ],
)
def test_an_impossible_event_stops_the_judging_and_keeps_the_good_part(game, moves, words):
    verdict = play(game, 2, moves)
    assert words in str(verdict.failure.error)
    assert verdict.failure.at == verdict.position.index == moves.count("/")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "not a game record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\0\0", "not a text file"),
        (TEXT + "\n" * 200_000, "200,000 lines at most"),
        (b" " * (MAX_RECORD_BYTES + 1), "8,000,000 bytes at most"),
    ],
    ids=["empty", "picture", "many lines", "many bytes"],
)
def test_what_is_no_record_is_refused(source, words):
    with pytest.raises(UnreadableError, match=words):
        read_record(source)


@pytest.mark.parametrize("name", GAMES)
def test_a_damaged_record_gets_a_verdict_or_one_clear_line(name):
    text, random = (
        write_record(simulate(name, 3, seed=1, slip_rate=0.1, max_events=30).record),
        Random(1),
    )
    assert {check_any_text(damage(text, random)) for _ in range(200)} == {True, False}


def test_a_title_keeps_a_space_before_a_comma():
    record = read_record(f"Friday , late\n{TEXT}")
    assert read_record(write_record(record)).title == "Friday , late"


@pytest.mark.parametrize(
    ("name", "page"), [("Иван", "cp1251"), ("Ян", "cp1251"), ("Νίκος", "cp1253")]
)
def test_a_name_in_an_old_code_page_is_refused_and_never_garbled(name, page):
    with pytest.raises(UnreadableError, match="save it as UTF-8"):
        read_record(TEXT.replace("Asha", name).encode(page))


def test_no_foul_leaves_out_the_foul_of_the_move_before_and_no_earlier_one():
    fouled = "game: juse\nplayers: Asha, No\ncentre: 5S\nAsha 6S own\n"
    listed, left_out = (judge(read_record(fouled + more)) for more in ("", "No foul: asha"))
    assert (len(listed.fouls), left_out.fouls, challenge(left_out.position)) == (1, (), None)
    assert (left_out.moves, left_out.position) == (listed.moves, listed.position)
    late = judge(read_record(fouled + "No 2C own\nno foul Asha"))
    assert "the move before shows no foul of Asha's" in str(late.failure.error)


@pytest.mark.parametrize("form", ["{}", '"{}"'])
@pytest.mark.parametrize("other", ["Asha", "jos\u00e9"])
def test_a_name_is_the_same_however_its_accent_is_typed(form, other):
    for header, line in permutations(["Jos\u00e9", "Jose\u0301"]):
        text = f"game: dozdakaan\nplayers: {other}, {header}\n{form.format(line)} draws"
        assert read_record(text).events == (Draw(1),)
        with pytest.raises(RecordError, match="a name of their own"):
            read_record(text.replace(f"players: {other}", f"players: {line}"))
