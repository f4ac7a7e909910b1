"""Lines as people write them, and as Juse prints them: sentences, several to a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..core.errors import UnreadableError
from ..core.events import Event, Penalty, Play, Undo
from .lines import read_event
from .words import Names, Quoted, Words, in_quotes, is_card, keyword, split

# Places in a line at which one event is tried for an end: a call by eight players has 15.
_ENDS_TRIED = 20
_JOINERS = (",", ";", "/", ".", "and", "then")
_VERBS = ("draws", "discards", "plays", "puts", "turns")
_OF = r"['\u2019]s"
_PLAINER = [  # Not for readers
    (re.compile(sentence, re.IGNORECASE), line)
    for sentence, line in (
        (r"^line \d+ ", ""),
        (r"^(\d+:\d\d(?:\.\d+)?) (.+)", r"\2 @\1"),
        (r"\b(?:an unread card|a card)\b", "?"),
        (r" draws \?(?!\S)", " draws"),
        (r"(?<!the) discards (\S+)", r" \1 own"),
        (r" lays (\S+) down", r" \1 centre"),
        (r" captures (\S+) with (\S+)", r" \2 takes \1"),
        (r" captures \?", " ? takes ?"),
        (r" (?:plays|puts) ", " "),
        (r" on (?:their|her|his) own pile", " own"),
        (r" in the centre as a new pile", " new pile"),
        (r"( on \S+) in the (?:centre|center|middle)", r"\1"),
        (rf"{_OF} (?:draw pile|hand) is empty", "'s hand is counted: 0"),
        (rf"^(.+){_OF} (?:draw pile|hand) is counted:", r"recount \1"),
        (rf"{_OF} (?:discard )?pile", ""),
        (r" turns the discards over", " turns over"),
        (r" shuffles the discards and turns them over", " turns over shuffled"),
        (r" sets a joker aside", " sets aside a joker"),
        (r" leaves the game", " leaves"),
        (r'( calls?) ["\u201c][^"\u201d]*["\u201d]', r"\1"),
        (r"^(.+) takes the penalty", r"penalty \1"),
        (r"^(.+) is skipped", r"skip \1"),
        (rf"^the table lets (.+){_OF} foul go", r"waive \1"),
        (rf"^that is not counted as a foul of (.+){_OF}", r"no foul \1"),
        (r"^the last card is taken back", "undo"),
        (r"^the last card fell by accident , and goes back", "accident"),
        (r"^the (?:table agrees to a drawn game|game is drawn)", "drawn game"),
    )
]


def read_events(words: Words, names: Names) -> list[Event]:
    """The events of one line. After a move, the same player's name may be left out."""
    with suppress(UnreadableError):
        return [read_event(words, names)]
    if is_taken_back(words):
        return [*read_events(words[:-2], names), Undo()]
    events: list[Event] = []
    while words:
        is_nameless = is_card(words[0]) or keyword(words[0]) in _VERBS
        if (
            events
            and isinstance(events[-1], Play)
            and is_nameless
            and not any(names.leading(words))
        ):
            words = [Quoted(names.players[events[-1].seat]), *words]
        event, words = _first_event(words, names)
        events.append(event)
        while words and keyword(words[0]) in _JOINERS:
            words = words[1:]
    return events


def is_taken_back(words: Words) -> bool:
    return [keyword(word) for word in words[-2:]] == ["(taken", "back)"] and len(words) > 2


def _first_event(words: Words, names: Names) -> tuple[Event, Words]:
    """The shortest beginning of a line that is one event, and the words that are left."""
    found, errors = None, list[tuple[bool, UnreadableError]]()
    for end in islice(_ends(words, names), _ENDS_TRIED):
        try:
            event = _sentence(words[:end], names)
        except UnreadableError as error:
            errors.append((not _is_break(words, end), error))
            continue
        found = event, words[end:]
        if not (isinstance(event, Penalty) and event.givers):  # More names may follow.
            break
    if found is None:
        raise min(errors, key=lambda each: each[0])[1]  # That of the first whole sentence.
    return found


def _ends(words: Words, names: Names) -> Iterator[int]:
    is_table = keyword(words[0]) in ("now", "now:")
    for end in () if is_table else range(1, len(words)):
        is_next = any(names.leading(words[end:])) or re.fullmatch(r"\d+[.)]", words[end])
        if _is_break(words, end) or is_next:
            yield end
    yield len(words)


def _is_break(words: Words, end: int) -> bool:
    is_stop = words[end - 1].endswith(".") and not words[end - 1][:-1].isdecimal()
    return is_stop or end == len(words) or keyword(words[end]) in _JOINERS


def _sentence(words: Words, names: Names) -> Event:
    text = " ".join(in_quotes(word) if isinstance(word, Quoted) else word for word in words)
    text = text.rstrip(".!,; ") or text
    with suppress(UnreadableError):
        return read_event(split(text)[0], names)
    for sentence, line in _PLAINER:
        text = sentence.sub(line, text)
    return read_event(split(text)[0] or words, names)
