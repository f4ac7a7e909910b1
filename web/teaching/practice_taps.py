"""What a learner can tap in a practice game, and the line that says how.

The line is followed without a foul, and does not give away what the coach may be holding back.
"""

from juse.referee import FoulKind, Position
from juse.referee.advice.hints import choices, movers
from juse.referee.advice.practice import LEARNER, is_over
from juse.referee.advice.rulebook import Rulebook, reminders
from juse.referee.advice.words import a_rank
from juse.web.shapes.teaching import TapsJson


def describe_taps(position: Position) -> TapsJson:
    book = Rulebook(position.game, position.setup.options)
    if is_over(position):
        first = second = ""
    elif movers(position)[0] != LEARNER:
        first = second = f"If a bot breaks a rule, tap “{book.game.call}”"
    else:
        first, second = _to_pick_up(book, position), _to_put_down(book, position)
    return {
        "to_pick_up": first,
        "to_put_down": second,
        "lifts_discard": book.plays_discards,
        "has_empty_place": book.adds_to_centre,
    }


def _to_pick_up(book: Rulebook, position: Position) -> str:
    piles = position.seats[LEARNER]
    if book.game.rules.has_hands:
        return "Tap a card in your hand."
    draw = "your empty draw pile to turn over" if piles.drawn_out else "your face-down pile to draw"
    if not (book.plays_discards and piles.discard):
        return f"Tap {draw}."
    now = choices(position, LEARNER)
    drew = any(turn.drew for turn in position.turns if turn.seat == LEARNER)
    if book.rule(FoulKind.EXTRA_DRAW) and (drew or piles.drawn_out) and not now.may_draw:
        return "Tap your top discard to pick it up."
    return f"Tap your top discard if it fits, or else {draw}."


def _to_put_down(book: Rulebook, position: Position) -> str:
    if book.game.rules.has_captures:
        lay = "Only if it can take none, tap" if book.must_capture else "Or tap"
        return f"Tap a centre card that yours can take. {lay} the empty place to lay it down."
    rank = book.starting_rank
    starts = [f"Centre piles start with {a_rank(rank)}."] if isinstance(rank, int) else []
    return " ".join(["Tap the place where it goes.", *starts, *reminders(position)])
