"""An error's text stays a message, so that it can be translated."""

import pytest

from juse.referee import RecordError, judge, read_record
from juse.referee.core.errors import FileError, without_advice
from juse.referee.core.message import Message, tr

HEADER = "game: juse\nplayers: Asha, Bimal\ncentre: 7H\n"


def test_an_unreadable_line_is_a_message_down_to_its_hint():
    with pytest.raises(RecordError) as raised:
        read_record(HEADER + "penalty Ahsa")
    text = str(raised.value)
    assert text == "line 4: 'Ahsa' is not a player: did you mean Asha?"
    assert text.parts["cause"].parts["hint"].template == "did you mean {choice}?"


def test_the_lines_of_a_files_error_are_its_parts():
    lines = tr("It is empty."), tr("It is damaged.")
    assert tuple(str(FileError(*lines)).parts.values()) == lines


def test_an_impossible_event_can_be_told_without_a_typists_advice():
    error = judge(read_record(HEADER + "waive Asha")).failure.error
    assert str(error) == "Asha has no foul to waive: check the name"
    assert isinstance(cause := without_advice(str(error)), Message)
    assert cause == "Asha has no foul to waive"
