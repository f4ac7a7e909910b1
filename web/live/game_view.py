"""What pages are told about a live game.

A foul appears only once it has been called, since the player may still be thinking. Where players
call, all that is told follows from where the cards went, and nothing from whether that was right.
"""

from collections.abc import Iterator
from dataclasses import replace

from juse.referee import (
    Card,
    Centre,
    DiscardPile,
    FoulKind,
    FoulStatus,
    GameLog,
    Move,
    NewPile,
    NoteKind,
    Place,
    Question,
    Verdict,
    Waive,
    describe_gap,
    describe_move,
    describe_outcome,
    describe_question,
    judge,
)
from juse.web.editing.draft import foul_behind
from juse.web.live.call_view import CallView
from juse.web.live.settings import TableSettings
from juse.web.shapes.table import LiveGameJson, MoveJson, QuestionJson
from juse.web.views.misfits import misfit_json
from juse.web.views.position import UNSURE_BELOW, code, table_json
from juse.web.views.translating import WithCards

# More than a deal of Totit, whose score needs every card. The rest of a game is for its review.
MOVES_LISTED = 50
# Everyone has just seen these, so they are named even if their cards now lie face down.
MOVES_FRESH = 2

_MISSED = {FoulKind.MISSED_CENTRE, FoulKind.MISSED_OPPONENT}


class GameView:
    def __init__(self, game_id: int, log: GameLog) -> None:
        self._game_id, self._log = game_id, log
        self.calls = CallView(log)

    def waivers(self, settings: TableSettings) -> list[Waive]:
        """A foul with a last card holds up the result, which would give away an unheard one."""
        known = self._heard_fouls(settings)
        return [
            Waive(foul.seat)
            for foul in self._log.verdict.position.fouls
            if settings.is_silent and foul.last_card and (foul.index, foul.seat) not in known
            if not (foul.waived or foul.put_right or foul.paid)
        ]

    def verdict(self, settings: TableSettings) -> Verdict:
        """The game as the table may know it. Its fouls are still not for showing."""
        verdict = self._log.verdict
        if not verdict.outcome and (waivers := self.waivers(settings)):
            return judge(replace(verdict.record, events=(*verdict.record.events, *waivers)))
        return verdict

    def to_json(self, settings: TableSettings) -> LiveGameJson:
        if (setup := self._log.setup) is None:
            return {
                "id": self._game_id,
                "user_entries": self._log.user_entries(),
                "may_move_on": False,
                "misfit": None,
                "moves": [],
                "calls": [],
                "gaps": [],
                "table": None,
                "question": None,
                "result": None,
                "is_locked": False,
            }
        verdict, is_silent = self.verdict(settings), settings.is_silent
        table, thinker = table_json(verdict.position), self._thinker(verdict, settings)
        if is_silent or thinker is not None:
            table["to_move"] = thinker
        gaps = [gap for gap in self._log.gaps.values() if gap.unseen or not is_silent]
        return {
            "id": self._game_id,
            "user_entries": self._log.user_entries(),
            "misfit": misfit_json(self._log),
            "table": table,
            "may_move_on": thinker is not None,
            "moves": self._moves(verdict, settings),
            "calls": self.calls.to_json(settings),
            "gaps": [{"time": gap.start, "words": describe_gap(gap)} for gap in gaps],
            "question": None if settings.hides_fouls else self.question(),
            "result": describe_outcome(verdict.outcome, setup) if verdict.outcome else None,
            "is_locked": verdict.locked,
        }

    def question(self) -> QuestionJson | None:
        setup = self._log.record.setup
        for id_, question in reversed(self._log.questions.items()):
            if max(_seats_in(question)) < len(setup.players):  # It may have been seated afresh.
                words = describe_question(question, setup)
                asks, options = WithCards(words.asks), map(WithCards, words.options)
                picture = self.calls.pictures.get(id_)
                return {"id": id_, "asks": asks, "options": [*options], "picture": picture}
        return None

    def _thinker(self, verdict: Verdict, settings: TableSettings) -> int | None:
        """A learner whose card has a better place, and is no discard until somebody else moves."""
        last, setup = verdict.position.history, verdict.record.setup
        if not (last and setup.camera) or settings.hides_fouls or verdict.outcome:
            return None
        seat = last.move.seat
        if last.move.to != DiscardPile(seat) or setup.players[seat] not in settings.learners:
            return None
        if (last.at, seat) in self._heard_fouls(settings):
            return None
        fouls = (foul for foul in verdict.fouls if (foul.index, foul.seat) == (last.at, seat))
        kinds = {foul.kind for foul in fouls if foul.status is FoulStatus.STANDS}
        notes = {note.kind for note in verdict.notes if note.index == last.at}
        return seat if kinds & _MISSED or NoteKind.MISSED_PLAY in notes else None

    def _heard_fouls(self, settings: TableSettings) -> set[tuple[int, int]]:
        log, calls = self._log, self._log.calls
        fouls = (foul_behind(calls[id_], log) for id_ in settings.heard(log) & calls.keys())
        return {(foul.index, foul.seat) for foul in fouls if foul}

    def _moves(self, verdict: Verdict, settings: TableSettings) -> list[MoveJson]:
        entries, known = self._log.event_entries, self._heard_fouls(settings)
        face_down, listed = _face_down(verdict), verdict.moves[-MOVES_LISTED:]
        rows: list[MoveJson] = []
        for played in listed:
            move, grounds = played.move, entries[played.at].grounds
            is_unread = move.card is None or (move.captures and move.onto is None)
            is_hidden = move.card in face_down and played not in listed[-MOVES_FRESH:]
            is_hidden &= not is_unread
            is_unsure = grounds is not None and grounds.confidence < UNSURE_BELOW
            words = describe_move(_as_seen(move), verdict.record.setup, face_down=is_hidden)
            rows.append(
                {
                    "time": played.time or 0,
                    "seat": move.seat,
                    "card": None if is_hidden else code(move.card),
                    "words": WithCards(words),
                    "captures": move.captures,
                    "taken_back": played.taken_back,
                    "called": (played.at, move.seat) in known,
                    "unsure": is_unread or (is_unsure and not settings.is_silent),
                }
            )
        return rows


def _face_down(verdict: Verdict) -> set[Card | None]:
    position = verdict.position
    if verdict.outcome:
        return set()
    has_stacks = position.game.rules.has_captures and "open-captures" not in position.setup.options
    piles = (seat.draw + (seat.discard if has_stacks else ()) for seat in position.seats)
    return {card for pile in piles for card in pile}


def _as_seen(move: Move) -> Move:
    """A log names a centre pile in more ways than one, and its choice may hint at a foul."""
    if isinstance(move.to, Centre | NewPile):
        return move._replace(to=Centre(move.onto))
    return move


def _seats_in(question: Question) -> Iterator[int]:
    if question.claim:
        yield question.claim.seat
    for play in question.options:
        yield play.seat
        if isinstance(play, Place) and isinstance(play.to, DiscardPile):
            yield play.to.seat
