"""The referee's sentences, cut into words and cards so that a page can draw the cards."""

import re
from dataclasses import replace

from juse.referee import FULL_DECK, Foul, Move, Outcome, Question, Setup
from juse.referee.messages import wording
from juse.web.shapes.common import FoulWordsJson, Phrase

_CARD = re.compile(rf"\b({'|'.join(map(str, FULL_DECK))})\b")
_SEAT = re.compile(r"<(\d+)>")


class Phrases:
    """Has the referee word things with numbers for names, so a player called "JD" is no card."""

    def __init__(self, setup: Setup) -> None:
        self._names = setup.players
        numbers = tuple(f"<{seat}>" for seat in range(len(setup.players)))
        self.numbered_setup = replace(setup, players=numbers)

    def move(self, move: Move, *, face_down: bool = False) -> Phrase:
        return self.say(wording.describe_move(move, self.numbered_setup, face_down=face_down))

    def outcome(self, outcome: Outcome) -> str:
        return self._named(wording.describe_outcome(outcome, self.numbered_setup))

    def foul(self, foul: Foul) -> FoulWordsJson:
        words = wording.describe_foul(foul, self.numbered_setup)
        return {
            "word": words.call,
            "who": self._named(words.who),
            "why": self.say(words.why),
            "right_play": self.say(words.right_play),
        }

    def steps(self, foul: Foul) -> list[Phrase]:
        return [*map(self.say, wording.describe_foul(foul, self.numbered_setup).steps)]

    def question(self, question: Question) -> tuple[Phrase, list[Phrase]]:
        """What it asks, and its answers."""
        words = wording.describe_question(question, self.numbered_setup)
        return self.say(words.asks), [*map(self.say, words.options)]

    def say(self, sentence: str) -> Phrase:
        """For one that the referee has worded with `numbered_setup`."""
        parts = enumerate(_CARD.split(sentence))  # Words and cards by turns.
        return [{"card": part} if n % 2 else self._named(part) for n, part in parts if part]

    def _named(self, text: str) -> str:
        return _SEAT.sub(lambda seat: self._names[int(seat[1])], text)
