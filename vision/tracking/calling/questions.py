"""Asks the table about what is likely but not sure, and drops what has been settled."""

from collections.abc import Sequence

from juse.referee import Author, Call, GameLog, Question, Recount, Withdrawal
from juse.vision.scene.observations import Site, View
from juse.vision.tracking.calling.doubts import Accounts, Play, question_about
from juse.vision.tracking.calling.suspicions import LIKELY, Suspicion
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis, Told
from juse.vision.tracking.search.corrections import view_behind

UNSURE = 0.7  # the confidence in a move below which the table is asked
ANSWERED = 0.95  # the confidence from which a question is dropped
ASK_AFTER = 5.0  # seconds in which the next move or a second look may settle a move unasked
FOUL_AFTER = 2.0  # the same for a foul, which can soon no longer be called
ASK_UNTIL = 20.0  # seconds after which nobody remembers
ONE_MOVE = 2.0  # seconds within which two plays on one pile are accounts of the same

RecentPlays = Sequence[tuple[Play, Told, float]]
"""The newest first, each with the confidence in it."""


class Questions:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._moves: dict[int, tuple[float, Site | None]] = {}
        """The time and site of each that was asked about, by the question's entry."""
        self._claims: list[Call | Recount] = []

    def go_on_in(self, log: GameLog, now: float) -> None:
        self._log = log
        self._moves = {-entry: asked for entry, asked in self._moves.items()}
        self.withdraw(now)

    def withdraw(self, now: float) -> None:
        for question in self._log.questions:
            self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[question])

    def update(
        self,
        now: float,
        plays: RecentPlays,
        suspicions: Sequence[Suspicion],
        hypotheses: Sequence[Hypothesis],
        views: Sequence[View],
    ) -> None:
        for entry, question in self._log.questions.items() if self._moves or self._claims else ():
            is_stale = now > question.time + 2 * ASK_UNTIL and not isinstance(
                question.claim, Recount
            )
            if is_stale or self._is_settled(entry, plays, hypotheses):
                self._log.append(Withdrawal(), now, Author.TRACKER, supersedes=[entry])
        for suspicion in suspicions:
            self._ask_about_foul(suspicion, now)
        for play, told, confidence in plays:
            if play.card is None or confidence < UNSURE:
                self._ask_about_move(play, told.site, hypotheses, views, now)

    def _is_settled(self, entry: int, plays: RecentPlays, hypotheses: Sequence[Hypothesis]) -> bool:
        question = self._log.questions[entry]
        if isinstance(call := question.claim, Call):
            fouls = (
                f
                for hypothesis in hypotheses
                for f in hypothesis.position.fouls
                if call.is_about(f)
            )
            foul = next(fouls, None)
            return foul is None or any(made.is_about(foul) for made in self._log.calls.values())
        if question.claim:  # Play has gone on.
            return any((play.time or 0) > question.time for play, _, _ in plays[:1])
        time, site = self._moves.get(entry, (question.time, None))
        return any(
            told.site == site and abs((play.time or 0) - time) < ONE_MOVE and confidence >= ANSWERED
            for play, told, confidence in plays
            if play.card
        )

    def _ask_about_foul(self, suspicion: Suspicion, now: float) -> None:
        foul, since = suspicion.foul, suspicion.ripe_since
        if since is None or now < since + FOUL_AFTER or suspicion.chance < LIKELY:
            return
        if not any(isinstance(claim, Call) and claim.is_about(foul) for claim in self._claims):
            self._ask_if(Call.of(foul), now)

    def ask_if_out(self, seat: int, now: float) -> None:
        asked = (claim for claim in self._claims if isinstance(claim, Recount))
        if not any(c.seat == seat and now < (c.time or 0) + 2 * ASK_UNTIL for c in asked):
            self._ask_if(Recount(seat, 0, time=now), now)

    def _ask_if(self, claim: Call | Recount, now: float) -> None:
        self._claims.append(claim)
        self._log.append(Question(claim.time or 0, (), claim), now, Author.TRACKER)

    def _ask_about_move(
        self,
        play: Play,
        site: Site | None,
        hypotheses: Sequence[Hypothesis],
        views: Sequence[View],
        now: float,
    ) -> None:
        """One question at a time, and one to a move."""
        time = play.time or 0
        if not ASK_AFTER < now - time < ASK_UNTIL or self._log.questions:
            return
        if any(abs(time - asked) <= ONE_MOVE and site == at for asked, at in self._moves.values()):
            return
        view = view_behind(time, site, views)
        is_its_own = view is not None and abs(view.time - time) < 0.5
        accounts = Accounts(hypotheses).of(play, site)
        position = hypotheses[0].position
        deck = position.game.deck(position.setup.options)
        if question := question_about(play, accounts, view if is_its_own else None, deck):
            self._moves[self._log.append(question, now, Author.TRACKER).id] = time, site
