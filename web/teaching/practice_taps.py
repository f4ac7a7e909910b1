"""What a learner can tap in a practice game, and the line that says how.

The line is followed without a foul, and does not give away what the coach may be holding back.
"""

from juse.referee import FoulKind, Position
from juse.referee.advice.hints import choices, movers
from juse.referee.advice.practice import LEARNER, is_over
from juse.referee.advice.rulebook import Rulebook, reminders
from juse.referee.core.message import joined, tr
from juse.web.shapes.teaching import TapsJson


def describe_taps(position: Position) -> TapsJson:
    book = Rulebook(position.game, position.setup.options)
    if is_over(position):
        first = second = ""
    elif movers(position)[0] != LEARNER:
        first = second = tr("If a bot breaks a rule, tap “{call}”", call=book.game.call)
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
        return tr("Tap a card in your hand.")
    if not (book.plays_discards and piles.discard):
        if piles.drawn_out:
            return tr("Tap your empty draw pile to turn over.")
        return tr("Tap your face-down pile to draw.")
    now = choices(position, LEARNER)
    drew = any(turn.drew for turn in position.turns if turn.seat == LEARNER)
    if book.rule(FoulKind.EXTRA_DRAW) and (drew or piles.drawn_out) and not now.may_draw:
        return tr("Tap your top discard to pick it up.")
    if piles.drawn_out:
        return tr("Tap your top discard if it fits, or else your empty draw pile to turn over.")
    return tr("Tap your top discard if it fits, or else your face-down pile to draw.")


def _to_put_down(book: Rulebook, position: Position) -> str:
    if book.game.rules.has_captures:
        must = tr("Only if it can take none, tap the empty place to lay it down.")
        lay = must if book.must_capture else tr("Or tap the empty place to lay it down.")
        return joined([tr("Tap a centre card that yours can take."), lay])
    rank = book.starting_rank
    starts = [book.piles_start_with(rank)] if isinstance(rank, int) else reminders(position)
    return joined([tr("Tap the place where it goes."), *starts])
