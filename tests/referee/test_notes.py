"""Records as people type them."""

from dataclasses import replace
from datetime import datetime
from random import Random

import pytest

from juse.referee import (
    GAMES,
    RecordError,
    Resync,
    describe_move,
    judge,
    read_record,
    simulate,
    write_record,
)
from juse.referee.messages.commentary import describe_event
from support.game_properties import random_event

HEAD = "game: juse\nplayers: Asha, Bimal, Chami\ncentre: 5S\n"
MOVES = "Asha 9H own\nBimal 10C Asha\nBimal 6S centre\n"
WRITTEN = datetime(2026, 4, 20)


@pytest.mark.parametrize(
    "moves",
    [
        "Asha discards 9H.\nBimal plays 10C on Asha's pile.\nBimal plays 6S in the centre.",
        "Asha 9H own.\nBimal 10C Asha.\nBimal 6S middle.",
        "Asha 9H own, Bimal 10C Asha; Bimal 6S to the foundation",
        "Asha discards 9H. Bimal puts 10C on Asha\u2019s pile and then 6S in the middle!",
        "Asha 9H own\nBimal 10C Asha, 6S centre,",
        "Asha 9H own Bimal 10C Asha Bimal 6S centre",
        "1. Asha discards 9H 2. Bimal 10C Asha / 3. Bimal 6S centre",
        "   line 4  Asha discards 9H.\nBimal 10C Asha then Bimal 6S Foundation",
    ],
)
def test_moves_may_be_sentences_and_share_a_line(moves):
    assert read_record(HEAD + moves) == read_record(HEAD + MOVES)


def test_two_moves_on_a_line_both_carry_its_number():
    assert read_record(HEAD + "Asha 9H own, Bimal 2C own\nChami 4D own").lines == (4, 4, 5)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *((", Chami", end) for end in (" and Chami", ", and Chami", " & Chami.")),
        ("Asha, Bimal, Chami", "Asha and Bimal and Chami"),
        ("Asha, Bimal, Chami", "Chami, Asha, Bimal\nDealer: Chami"),
        ("centre: 5S", "Middle: 5S."),
        ("centre: 5S", "foundation: 5S\nwinner:"),
        ("juse", "Juse."),
    ],
)
def test_a_header_may_be_typed_in_other_ways(old, new):
    assert read_record(HEAD.replace(old, new) + MOVES) == read_record(HEAD + MOVES)


@pytest.mark.parametrize("name", ["Mum and Dad", "Middle", "Bo Jr.", "A.J.", "Dealer", "Somebody"])
def test_a_name_is_kept_whole_though_it_looks_like_something_else(name):
    record = read_record(f"game: dozdakaan\nplayers: Asha, {name}\n{name}: 9H own\nAsha 10C {name}")
    assert (record.setup.players, record.events[1].to.seat) == (("Asha", name), 1)
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("game", ["juse", "totit"])
def test_every_event_reads_back_from_the_sentence_that_tells_it(game):
    head, random = write_record(replace(simulate(game, 3, seed=1).record, events=())), Random(1)
    setup = read_record(head).setup
    for event in (replace(random_event(random, 3), time=None) for _ in range(400)):
        if not isinstance(event, Resync):  # Its sentence does not describe the table.
            told = describe_event(event, setup)
            [read] = read_record(head + told).events
            assert (type(read), describe_event(read, setup)) == (type(event), told)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_told_move_by_move_reads_back_as_the_same_game(game):
    verdict = judge(simulate(game, 3, seed=2).record)
    setup = verdict.record.setup
    told = "\n".join(describe_move(played.move, setup) for played in verdict.moves)
    again = judge(read_record(write_record(replace(verdict.record, events=())) + told))
    assert (again.position.seats, again.fouls) == (verdict.position.seats, ())


def test_a_move_that_is_marked_as_taken_back_is_undone():
    marked = "Asha discards 6S. (taken back)\n"
    assert read_record(HEAD + marked) == read_record(HEAD + "Asha 6S own\nundo")
    assert read_record(HEAD + marked + "accident") == read_record(HEAD + "Asha 6S own\naccident")
    with pytest.raises(RecordError, match="line 5: write 'undo'"):
        read_record(HEAD + marked + "Bimal discards 2C. (taken back)")


def test_every_unreadable_line_is_reported_at_once():
    head = HEAD.replace("juse", "jsue") + "date: soon\nplace: home\n"
    with pytest.raises(RecordError) as error:
        read_record(head + "Ahsa discards 9H.\nBimal 2C own\nChami 4D own, Asha 1X own")
    assert [each.line for each in (error.value, *error.value.later)] == [1, 4, 5, 6, 8]
    assert "'Ahsa' is not a player: did you mean Asha?" in error.value.lines[3]
    assert "'1X' is not a card" in error.value.lines[4]


def test_reading_stops_once_a_file_is_plainly_no_record():
    with pytest.raises(RecordError) as error:
        read_record(HEAD + "what\n" * 5000)
    assert error.value.lines[-1].startswith("line 203: reading stops here")


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *((each, "2026-04-03") for each in ("2026-04-03", "2026/4/3", "3 April", "3-Apr-26.")),
        ("Friday, April 3rd, 2026, 7pm", "2026-04-03"),
        ("25/12/25", "2025-12-25"),
        ("12/25/2025", "2025-12-25"),
        ("25 December", "2025-12-25"),
        ("4.4.2026", "2026-04-04"),
        ("03/04/2026", "2026-04-03 2026-03-04"),
    ],
)
def test_a_date_has_every_meaning_that_it_can_have(typed, days):
    record = read_record(f"{HEAD}date: {typed}", WRITTEN)
    assert [each.date().isoformat() for each in record.dates] == days.split()
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("typed", ["Friday", "April 2026", "31/02/2026", "1 May 1066", "9" * 30])
def test_what_names_no_day_is_refused_in_the_header_and_is_a_title_above_it(typed):
    with pytest.raises(RecordError, match=r"line 4: .* is not a date"):
        read_record(f"{HEAD}date: {typed}")
    assert read_record(f"Date: {typed}\nAt home\n{HEAD}").title == f"Date: {typed}\nAt home"


@pytest.mark.parametrize(
    ("said", "is_noted"),
    [
        ("winner: Asha", False),
        ("Asha wins.", False),
        ("Bimal loses", False),
        ("Winner: Bimal", True),
    ],
)
def test_a_result_that_the_moves_do_not_show_is_noted(said, is_noted):
    verdict = judge(
        read_record(f"{HEAD}start: Asha draw 1 discards 0; centre 5S\nAsha 6S centre\n{said}")
    )
    assert [note.kind for note in verdict.notes] == ["other-result"] * is_noted
    assert read_record(write_record(verdict.record)) == verdict.record
