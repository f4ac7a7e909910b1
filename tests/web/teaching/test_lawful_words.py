"""Whatever a learner is told or offered, the engine allows: in every game, with any house rules."""

import re
from random import Random

from juse.referee import (
    Capture,
    Centre,
    Draw,
    NewPile,
    Place,
    deal,
    legal_plays,
    step,
)
from juse.referee.advice.bots import DealtGame
from juse.referee.advice.coach import advise
from juse.referee.advice.drills import DrillKind, generate, rules_drilled
from juse.referee.advice.hints import movers
from juse.referee.advice.practice import LEARNER, is_over
from juse.web.teaching.practice_taps import describe_taps
from tests.referee.advice.variants import every_book

GAMES_PLAYED = 4
LONGEST = 250  # Draws and plays.
LAY_ANY_CARD = re.compile("or lay a card down|Or lay your card|Or tap the empty place")


def turns_of_the_learner(book):
    """In games of random lawful play, each with the learner's lawful plays."""
    for seed in range(GAMES_PLAYED):
        random, players = Random(seed), book.game.players[seed % 2]
        dealt = DealtGame.of(deal(book.game.name, players, seed=seed, options=book.options))
        while not is_over(dealt.seen) and dealt.seen.index < LONGEST:
            seat = movers(dealt.seen)[0]
            plays = [p for p in legal_plays(dealt.seen, dealt.hand(seat)) if p.seat == seat]
            if seat == LEARNER:
                yield dealt, plays
            dealt, _, _ = dealt.after(random.choice(plays))


def check_a_hand(book, dealt, plays, taps):
    told = advise(dealt.seen, LEARNER).says
    may_lay_any = all(Place(LEARNER, card, Centre()) in plays for card in dealt.hand(LEARNER))
    for words in (told, taps["to_put_down"], *book.turn):
        assert may_lay_any or not LAY_ANY_CARD.search(words), words
    for card in dealt.seen.centre_tops:
        is_fair = not step(dealt.seen, Capture(LEARNER, None, card)).fouls
        assert is_fair == (str(card) not in told), told


def check_piles(dealt, plays, taps):
    piles, line = dealt.seen.seats[LEARNER], taps["to_pick_up"]
    if piles.held:
        return
    fits = any(isinstance(play, Place) for play in plays)
    if "top discard" in line and (fits or "if it fits" not in line):
        assert fits, line
    else:
        assert Draw(LEARNER) in plays, line
        assert ("face-down pile" in line) == bool(piles.draw), line


@every_book
def test_what_is_advised_or_offered_is_lawful(book):
    lifted = added = False
    lines = set()
    for dealt, plays in turns_of_the_learner(book):
        taps, top = describe_taps(dealt.seen), dealt.seen.seats[LEARNER].discard_top
        for play in advise(dealt.seen, LEARNER, dealt.hand(LEARNER)).plays:
            assert play in plays
        if book.game.rules.has_hands:
            check_a_hand(book, dealt, plays, taps)
        else:
            check_piles(dealt, plays, taps)
            lifted |= any(top and play.card == top for play in plays)
        added |= any(isinstance(p, Place) and p.to in (NewPile(), Centre()) for p in plays)
        lines |= {taps["to_pick_up"], taps["to_put_down"]}
    assert (taps["lifts_discard"], taps["has_empty_place"]) == (lifted, added)
    assert any("top discard" in line for line in lines) == lifted
    assert any(re.search("piles start|empty place", line) for line in lines) == added

    drill = generate(book, DrillKind.PLACE, rules_drilled(book, DrillKind.PLACE)[0], seed=0)
    places = [option.play.to for option in drill.options if isinstance(option.play, Place)]
    assert any(to in (NewPile(), Centre()) for to in places) == added
