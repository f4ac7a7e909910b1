import re
from dataclasses import replace

import pytest

from juse.referee import Card, Draw, FoulKind, Place, deal, judge, simulate, step
from juse.referee.advice.bots import DealtGame
from juse.referee.advice.coach import advise, advise_on_card, advise_on_discard
from juse.referee.advice.hints import movers
from tests.referee.advice.variants import every_book, every_game
from tests.referee.tables import played, seats

LONGEST = 1_000  # Draws and plays. A few deals go round in a circle for ever.
CARD = re.compile(r"\b(?:[2-9AJQK]|10)[CDHS]\b")


def follow_the_coach(book, players, seed):
    """Everyone does just what they are told. Gives each piece of advice, with its game."""
    dealt = DealtGame.of(deal(book.game.name, players, seed=seed, options=book.options))
    for _ in range(LONGEST):
        if dealt.seen.outcome:
            return
        seat = movers(dealt.seen)[0]
        advice = advise(dealt.seen, seat, dealt.hand(seat))
        yield dealt, advice
        dealt, _, _ = dealt.after(advice.plays[0])


def in_sight(dealt, seat):
    position = dealt.seen
    tops = [piles.discard_top for piles in position.seats if not position.game.hand_size]
    held = [held.card for held in position.seats[seat].held]
    return {str(card) for card in (*tops, *held, *position.centre_tops, *dealt.hand(seat))}


@every_book
def test_whoever_follows_the_coach_never_fouls_and_learns_no_hidden_card(book):
    for players in book.game.players:
        steps = list(follow_the_coach(book, players, seed=players))
        assert len(steps) >= 2 * players
        for dealt, advice in steps:
            assert not any(step(dealt.truth, play).fouls for play in advice.plays)
            assert set(CARD.findall(advice.says)) <= in_sight(dealt, advice.seat)
            assert advice.says.count(".") == 1
            assert book.rule(advice.rule)


@every_game
def test_the_advice_is_the_same_whatever_lies_face_down(game):
    dealt = DealtGame.of(deal(game.name, 3, seed=1))
    while not dealt.seen.outcome and dealt.seen.index < 300:
        for seat in range(3):
            hand = dealt.hand(seat) if seat == 0 else ()
            assert advise(dealt.truth, seat, hand) == advise(dealt.seen, seat, hand)
        seat = movers(dealt.seen)[0]
        dealt, _, _ = dealt.after(advise(dealt.seen, seat, dealt.hand(seat)).plays[0])


@every_game
@pytest.mark.parametrize("camera", [False, True])
def test_the_coach_gives_legal_advice_after_fouls_that_stand(game, camera):
    record = simulate(game.name, 3, seed=2, slip_rate=0.2, unnoticed=0.5, max_events=150).record
    position = judge(
        replace(record, setup=replace(record.setup, camera=camera), events=())
    ).position
    for event in record.events:
        position = step(position, event).position
        for seat in range(3):
            assert not any(step(position, play).fouls for play in advise(position, seat).plays)


@pytest.mark.parametrize(
    ("game", "moves", "says"),
    [
        ("juse", "", "It is your turn: draw the top card of your face-down pile, and turn it up."),
        (
            "juse",
            "A draws 10S",
            "10S must go to the centre: a 10 starts a new centre pile.",
        ),
        (
            "juse",
            "A QD own/B JD centre/B 3C own/C 9S own",
            "Your QD must go to the centre before you draw: "
            "it is one higher than JD in the same suit.",
        ),
        (
            "juse",
            "A AS own/B 3C own/C KH own",
            "Your AS can go on C's pile: an ace goes on a king.",
        ),
        (
            "dozdakaan",
            "A 4S own/B 4C own/C 9H own/A draws 5H",
            "5H can go on B's pile: it is one higher than 4C.",
        ),
        (
            "alte-jungfer",
            "A AS centre",
            "You draw only one card a turn, so now it is B's turn.",
        ),
        (
            "ti-vitti",
            "A 3S own/B JC own/C KH own/A draws 7H",
            "7H must go on B's pile: it is one lower than JC.",
        ),
    ],
)
def test_the_sentence_says_what_to_do_and_why(game, moves, says):
    assert advise(played(game, 3, moves).position, 0).says == says


def test_discards_turned_over_too_soon_are_turned_back():
    start = seats("0 2 JD", "5 0", centre="10D")
    position = played("juse", 2, "A turns over", start=start).position
    advice = advise(position, 0)
    assert advice.says.startswith("Turn your pile face up again: your JD must go to the centre")
    assert not step(position, advice.plays[0]).fouls


def test_a_card_that_is_held_up_gets_its_places():
    position = played("juse", 3, "A 3S own/B 7H own/C 7C own").position
    advice = advise_on_card(position, 0, Card.parse("8D"))
    assert (
        advice.says == "8D must go on B's pile or C's pile: each of them takes it, so choose one."
    )
    assert [play.to.seat for play in advice.plays] == [1, 2]
    assert advise_on_card(position, 1, Card.parse("8D")) is None


def test_a_card_drawn_too_soon_goes_back():
    position = played("juse", 2, "A QD own/B JD centre/B 3C own").position
    advice = advise_on_card(position, 0, Card.parse("8D"))
    assert advice.says.startswith("Put 8D back. Your QD must go to the centre before you draw")
    assert advice.rule is FoulKind.DREW_TOO_SOON


def test_a_card_turned_onto_the_own_pile_is_moved_on_only_if_it_fits():
    advice = advise_on_discard(played("juse", 2, "A JD own").position, 0)
    assert [type(play) for play in advice.plays] == [Place]
    assert advice.says.startswith("JD must go to the centre")
    assert advise_on_discard(played("juse", 2, "A 4S own").position, 0) is None
    assert "not your turn" in advise_on_discard(played("juse", 2, "B 4S own").position, 1).says


def test_a_player_waits_for_one_who_may_still_play():
    position = played("alte-jungfer", 3, "A 5S own/B 9H own/C 4S own/A AH centre").position
    assert advise(position, 0).says.startswith("Your 5S can go on C's pile")
    assert advise(position, 1).says.startswith("Wait until A has finished. ")
    assert advise(position, 1).plays == (Draw(1),)
    assert advise(position, 2).waits
    assert advise_on_card(position, 0, Card.parse("KD")) is None
