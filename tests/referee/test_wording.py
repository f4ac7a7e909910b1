import pytest

from juse.referee import (
    GAMES,
    Capture,
    Card,
    Centre,
    DiscardPile,
    FoulWords,
    Gap,
    Note,
    NoteKind,
    Place,
    Question,
    QuestionWords,
    Setup,
    describe_foul,
    describe_gap,
    describe_note,
    describe_question,
    judge,
    simulate,
    verdict_json,
)
from tests.referee.tables import played, seats


def words_for(verdict):
    return describe_foul(verdict.fouls[0], verdict.record.setup)


def test_a_foul_names_the_call_the_cause_the_right_play_and_each_step():
    verdict = played("juse", 3, "A JD own", start=seats("5 0", "5 0", "0 2 4C", centre="10D"))
    assert words_for(verdict) == FoulWords(
        call="Juse!",
        who="A",
        why="JD fits the centre, but A put it on their own pile.",
        right_play="Put JD on 10D in the centre.",
        steps=(
            "Move JD from A's discard pile to the centre.",
            "Move one card from the bottom of B's draw pile to the bottom of A's draw pile.",
            "Move one card from the bottom of C's discard pile to the bottom of A's draw pile.",
        ),
    )


def test_an_early_draw_goes_back_before_the_discard_is_played():
    words = words_for(played("juse", 2, "A 4C own", start=seats("5 1 JD", "5 0", centre="10D")))
    assert words.steps[:2] == (
        "Move 4C from A's discard pile to the top of A's draw pile.",
        "Move JD from A's discard pile to the centre.",
    )


def test_ti_vitti_turns_the_pile_back_and_forfeits_two_discards():
    words = words_for(played("ti-vitti", 2, "A 4S own", start=seats("1 3 QC", "5 1 5H")))
    assert (words.call, words.right_play) == ("Ti vitti!", "Put 4S on B's pile.")
    assert words.steps == (
        "Turn A's draw pile face up again, as the discard pile.",
        "Move 4S from A's discard pile to the top of A's draw pile.",
        "Move QC from A's discard pile to the top of A's draw pile.",
    )


def test_totit_returns_both_cards():
    words = words_for(
        played("totit", 2, "A 5H takes 6S", start=seats("3 0", "3 0", centre="5S 6S"))
    )
    assert words.right_play == "Capture 5S with 5H, or lay it down."
    assert words.steps == (
        "Move 5H from A's stack to A's hand.",
        "Move 6S from A's stack to the centre.",
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_foul_has_words_that_name_the_offender(name):
    game = simulate(name, 4, seed=3, options=GAMES[name].options, slip_rate=0.3, max_events=400)
    verdict = judge(game.record)
    assert verdict.fouls
    for foul in verdict.fouls:
        words = describe_foul(foul, verdict.record.setup)
        assert words.who in words.why
        assert words.steps
        assert "None" not in repr(words)


@pytest.mark.parametrize("kind", NoteKind)
def test_every_note_has_words(kind):
    text = describe_note(Note(kind, 0, None, 0, cause="why"), Setup("juse", ("{A}", "B")))
    assert text.endswith(".")


def test_json_has_times_only_where_events_do():
    report = verdict_json(played("juse", 2, "A 4H own / B 5C own @7.5"))
    assert report["moves"] == [
        {"player": "A", "card": "4H", "to": "own"},
        {"player": "B", "card": "5C", "to": "own", "time": 7.5},
    ]
    assert report["fouls"][0]["time"] == 7.5


SEVEN, EIGHT = Card.parse("7H"), Card.parse("8H")


@pytest.mark.parametrize(
    ("other", "asks", "options"),
    [
        (Place(0, EIGHT, Centre()), "Which card did A play?", ("7H", "8H")),
        (Place(1, SEVEN, Centre()), "Who played the 7H?", ("A", "B")),
        (
            Place(1, EIGHT, DiscardPile(1)),
            "Which move was this?",
            ("A plays 7H in the centre.", "B discards 8H."),
        ),
        (
            Capture(0, SEVEN, SEVEN),
            "Which move was this?",
            ("A plays 7H in the centre.", "A captures 7H with 7H."),
        ),
    ],
)
def test_a_question_is_worded_from_how_its_options_differ(other, asks, options):
    question = Question(1.0, (Place(0, SEVEN, Centre()), other))
    assert describe_question(question, Setup("juse", ("A", "B"))) == QuestionWords(asks, options)


def test_a_gap_says_whether_the_table_was_in_sight():
    assert describe_gap(Gap(1.0, 4.2)) == "The table was out of sight for 3 s."
    assert describe_gap(Gap(1.0, 1.0, unseen=False)).startswith("Lost track here")
