"""A game against bots, as its page is told it."""

from dataclasses import replace

from juse.referee import Ending, Outcome, challenge, deal, game_of
from juse.referee.advice.coach import advise
from juse.referee.advice.mastery import CALLING, Attempt, standings
from juse.referee.advice.practice import (
    LEARNER,
    Practice,
    PracticeFinding,
    PracticeRuling,
    PracticeTerms,
)
from juse.referee.advice.rulebook import Rulebook, reminders
from juse.referee.core.message import joined, tr
from juse.referee.messages.wording import describe_foul, describe_move, describe_outcome
from juse.web import Json
from juse.web.teaching.advice_view import describe_advice, practice_names
from juse.web.teaching.learner_store import PracticeRow
from juse.web.teaching.practice_taps import describe_taps
from juse.web.teaching.progress import Progress, summary
from juse.web.views.position import table_json
from juse.web.views.translating import WithCards

MOVES_SHOWN = 6  # Enough to look back over another player's turn.
PROMPTED_CALLS = 3  # Fouls called in a row, after which the coach no longer points them out.

_HEADINGS = {
    PracticeFinding.SLIPPED: tr("Not quite."),
    PracticeFinding.CAUGHT: tr("Well spotted!"),
    PracticeFinding.MISSED: tr("You missed a foul."),
    PracticeFinding.NOTHING_WRONG: tr("Nothing is wrong. A mistaken call costs nothing."),
    PracticeFinding.PAID: tr("Nothing was wrong."),
    PracticeFinding.SETTLED: tr("The last foul has been put right already."),
}


class PracticeView:
    """One learner's game, for the length of a request."""

    def __init__(self, who: str, row: PracticeRow) -> None:
        setup = row.record.setup
        self.who, self.occasion, self._row = who, f"practice {row.id}", row  # Not for readers
        self._names = practice_names(who, len(setup.players))
        self._named = replace(setup, players=self._names)
        dealt = deal(game_of(setup), len(setup.players), seed=row.seed, options=setup.options)
        terms = PracticeTerms(dealt, row.seed, row.bots, row.penalty)
        self.practice = Practice(terms, row.record.events)
        self.book = Rulebook(self.practice.seen.game, setup.options)

    def describe(
        self, progress: Progress, own: list[Attempt], ruling: PracticeRuling | None
    ) -> Json:
        """`own` are the learner's attempts in this game."""
        practice, named, game = self.practice, self._named, self.book.game
        earlier = progress.attempts(self.who, game.name, but=self.occasion)
        seen, hand = replace(practice.seen, setup=named), practice.dealt.hand(LEARNER)
        known = standings(self.book, earlier)
        moves = [move for move in practice.moves if move.to or move is practice.moves[-1]]
        state = {
            "number": len(practice.events),
            "game": game.name,
            "options": sorted(self.book.options),
            "call": game.call,
            "aim": joined([self.book.aim, *reminders(seen)]),
            "table": table_json(seen) | {"to_move": practice.mover},
            "hand": [*map(str, hand)] if game.rules.has_hands else None,
            "moves": [WithCards(describe_move(move, named)) for move in moves[-MOVES_SHOWN:]],
            "taps": describe_taps(seen),
            "may_pass": practice.may_pass,
            "advice": describe_advice(seen, advise(seen, LEARNER, hand), known),
            "look_again": self._to_look_at([*earlier, *own]),
            "ruling": ruling and self._describe_ruling(ruling),
            "ending": None,
        }
        if practice.is_over:
            safe = tr("You have no cards left, so you are safe.")
            if place := Outcome(Ending.PLAYED_ON, places=seen.places).place_numbers.get(LEARNER):
                safe = tr("You have no cards left, and take place {place}.", place=place)
            result = describe_outcome(seen.outcome, named) if seen.outcome else safe
            terms = practice.terms
            again = {"players": len(self._names), "bots": terms.level, "penalty": terms.penalty}
            row = self._row._replace(record=practice.record)
            has_any = progress.has_mistakes_in_practice(self.who, row)
            summed = summary(self.book, earlier, own, has_mistakes=has_any)
            state["ending"] = {"result": result, "terms": again, **summed}
        return state

    def _to_look_at(self, attempts: list[Attempt]) -> str | None:
        """The bot that has just fouled, until the learner has shown that they can spot one."""
        seen, calls = self.practice.seen, [each.right for each in attempts if each.skill == CALLING]
        foul, is_keen = challenge(seen), sum(calls[-PROMPTED_CALLS:]) == PROMPTED_CALLS
        is_fresh = foul and foul.index == seen.index - 1
        return self._names[foul.seat] if foul and is_fresh and not is_keen else None

    def _describe_ruling(self, ruling: PracticeRuling) -> Json:
        finding, foul = ruling
        described: Json = {"finding": finding.value, "heading": _HEADINGS[finding], "foul": None}
        if foul:
            words = describe_foul(foul, self._named)
            is_free = finding is PracticeFinding.SLIPPED and not self.practice.terms.penalty
            described["foul"] = {
                "kind": foul.kind.value,
                "why": WithCards(words.why),
                "right_play": WithCards(words.right_play),
                "penalty": tr("It has been taken back. Try again.")
                if is_free
                else self.book.penalty,
            }
        return described
