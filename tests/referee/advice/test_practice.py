from collections import Counter
from random import Random

import pytest

from juse.referee import (
    FULL_DECK,
    GAMES,
    Card,
    Centre,
    DiscardPile,
    Draw,
    FoulKind,
    ImpossibleError,
    Place,
    challenge,
    deal,
    judge,
    read_record,
    write_record,
)
from juse.referee.advice import bots
from juse.referee.advice.bots import Level
from juse.referee.advice.coach import advise
from juse.referee.advice.mastery import MASTERED_AFTER, Attempt, Grasp, attempts_in, standings
from juse.referee.advice.practice import LEARNER, Practice, PracticeFinding, PracticeTerms
from juse.referee.advice.rulebook import Rulebook
from juse.referee.simulation.slips import next_mistakes, pick
from tests.referee.advice.variants import every_game
from tests.referee.tables import played

LONGEST = 600  # Acts.


def practice_of(game, seed=1, players=3, **terms):
    return Practice(PracticeTerms(deal(game, players, seed=seed), seed, **terms))


def rulings_in(practice, *, calls, slips=0.0):
    """Play as the coach says, but slip at a rate, and call the bots' fouls or never."""
    random = Random(1)
    for _ in range(LONGEST):
        if practice.is_over:
            return
        theirs = (m for m in next_mistakes(practice.dealt.truth) if m.offender == m.play.seat == 0)
        if calls and challenge(practice.seen):
            yield practice.call()
        elif random.random() < slips and (mistake := pick(random, theirs)):
            yield practice.play(mistake.play)
        elif practice.mover == LEARNER:
            yield practice.play(advise(practice.seen, 0, practice.dealt.hand(0)).plays[0])
        else:
            yield practice.let_bot_move()


@every_game
@pytest.mark.parametrize("calls", [True, False])
def test_the_bots_slip_and_every_slip_is_called_or_pointed_out(game, calls):
    practices = [practice_of(game.name, seed, level=level) for seed, level in enumerate(Level)]
    findings = Counter(r.finding for p in practices for r in rulings_in(p, calls=calls) if r)
    assert findings.keys() == {PracticeFinding.CAUGHT if calls else PracticeFinding.MISSED}
    for practice in (practice for practice in practices if practice.is_over):
        assert all(foul.put_right and foul.seat for foul in judge(practice.record).fouls)


@every_game
@pytest.mark.parametrize("penalty", [True, False])
def test_a_game_with_the_learners_slips_is_restored_from_its_record(game, penalty):
    practice = practice_of(game.name, seed=3, penalty=penalty)
    rulings = [ruling for ruling in rulings_in(practice, calls=False, slips=0.2) if ruling]
    record = read_record(write_record(practice.record))
    theirs = [foul for foul in judge(record).fouls if foul.seat == LEARNER]
    assert len(theirs) == sum(ruling.finding is PracticeFinding.SLIPPED for ruling in rulings) > 0
    assert {foul.paid for foul in theirs} == {penalty and not game.hand_size}
    assert Practice(practice.terms, record.events).dealt == practice.dealt


def test_a_gentle_correction_leaves_the_card_in_hand():
    practice = practice_of("juse")
    practice.play(Draw(LEARNER))
    before = practice.seen
    card = before.seats[LEARNER].held[0].card
    ruling = practice.play(Place(LEARNER, card, DiscardPile(1)))
    assert (ruling.finding, practice.seen) == (PracticeFinding.SLIPPED, before)
    assert practice.call().finding is PracticeFinding.NOTHING_WRONG


def test_only_a_card_of_the_hand_can_be_played():
    practice = practice_of("totit")
    other = next(card for card in FULL_DECK if card not in practice.dealt.hand(LEARNER))
    with pytest.raises(ImpossibleError, match="not in your hand"):
        practice.play(Place(LEARNER, other, Centre()))
    with pytest.raises(ImpossibleError, match="your turn"):
        practice.let_bot_move()


@every_game
def test_a_bot_is_shown_only_cards_that_have_been_face_up_and_its_own_hand(game, monkeypatch):
    practice, looks = practice_of(game.name, level=Level.STRONG), []

    def choose(level, seen, seat, hand, random):
        shown = {getattr(event, "card", None) for event in practice.events}
        known = {card for piles in seen.seats for card in piles.draw if card}
        looks.append(known <= shown and hand == practice.dealt.hand(seat))
        return bots.choose(level, seen, seat, hand, random)

    monkeypatch.setattr("juse.referee.advice.practice.choose", choose)
    list(rulings_in(practice, calls=True))
    assert set(looks) == {True}


def test_the_strong_bot_holds_back_the_leader():
    start = (
        "A draw 5 discards 0; B draw 9 discards 1 top 4S; C draw 1 discards 1 top 4C; centre 10D"
    )
    position = played("juse", 3, "A draws 5H", start=f"{start}; turn A").position
    play = bots.choose(Level.STRONG, position, 0, (), Random(1))
    assert play == Place(0, Card.parse("5H"), DiscardPile(2))


def test_a_game_shows_which_rules_a_player_kept_and_missed():
    verdict = played("juse", 2, "A JD centre/A KD own/B QD centre/B 3C own/A 4S B")
    assert attempts_in(verdict.record, 0, verdict.fouls) == [
        Attempt(FoulKind.OUT_OF_TURN, True),
        Attempt(FoulKind.MISSED_CENTRE, True),
        Attempt(FoulKind.DOES_NOT_FIT, True),
        Attempt(FoulKind.DREW_TOO_SOON, False),
    ]
    assert all(attempt.right for attempt in attempts_in(verdict.record, 0, fouls=()))


@pytest.mark.parametrize(
    ("results", "grasp"),
    [
        ([], Grasp.NEW),
        ([True] * (MASTERED_AFTER - 1), Grasp.LEARNING),
        ([False] + [True] * MASTERED_AFTER, Grasp.MASTERED),
        ([True] * 20 + [False, True], Grasp.MISSES),
    ],
)
def test_a_rule_is_mastered_by_a_run_of_right_answers(results, grasp):
    attempts = [Attempt(FoulKind.MISSED_CENTRE, right) for right in results]
    found = standings(Rulebook(GAMES["juse"], frozenset()), attempts)
    assert (found["missed-centre"].grasp, found["calling"].grasp) == (grasp, Grasp.NEW)
