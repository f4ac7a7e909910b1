"""The things that hands do to cards. Each takes a hypothesis one act further, or gives `None`."""

from dataclasses import replace
from itertools import islice, takewhile

from juse.referee import (
    Card,
    Centre,
    DiscardPile,
    FoulKind,
    NewPile,
    Penalty,
    Place,
    Recount,
    Shows,
    Source,
    Target,
    TurnOver,
    Undo,
    challenge,
)
from juse.referee.rules.shedding import Shedding
from juse.referee.rules.table import Table
from juse.vision.scene.observations import Site
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis, Told

RETOLD = 40  # events back within which an unread card is named where it was played
FEW_CARDS = 3  # a draw pile that is believed to hold no more than this may really be used up


def rules_of(hypothesis: Hypothesis) -> Shedding:
    rules = hypothesis.position.game.rules
    assert isinstance(rules, Shedding)
    return rules


def is_surely_out_of_turn(hypothesis: Hypothesis, seat: int) -> bool:
    """Whatever card `seat` played now. Most such plays are not worth asking the engine about."""
    position = hypothesis.position
    last = position.history
    may_move_on = position.game.moves_on_from_own_pile and last and last.move.seat == seat
    if position.outcome or may_move_on or position.turns[0].seat == seat:
        return False
    return not rules_of(hypothesis).may_move(Table(position), seat)


def target_at(hypothesis: Hypothesis, site: Site) -> Target:
    if site in hypothesis.discards:
        return DiscardPile(hypothesis.discards.index(site))
    pile = hypothesis.pile_at(site)
    return Centre(pile[-1]) if pile else NewPile()


def site_of(hypothesis: Hypothesis, to: Target | None) -> Site | None:
    """Where a card would go. A new centre pile could be anywhere."""
    if isinstance(to, DiscardPile):
        return hypothesis.discards[to.seat]
    tops = hypothesis.position.centre_tops
    return (
        hypothesis.centre[tops.index(to.top)] if isinstance(to, Centre) and to.top in tops else None
    )


def place(
    hypothesis: Hypothesis, seat: int, card: Card | None, source: Source, site: Site, time: float
) -> Hypothesis | None:
    """Put a card on the pile at `site`, or begin a centre pile there."""
    to, before = target_at(hypothesis, site), hypothesis.position.centre
    origin = hypothesis.discards[seat] if source is Source.DISCARD else None
    if site in hypothesis.lifted or site == origin:
        return None
    after = hypothesis.then(Place(seat, card, to, source, time=round(time, 2)), site)
    if after is None:
        return None
    if not isinstance(to, DiscardPile):
        sizes = zip(after.position.centre, (*before, ()), strict=False)
        number = next(n for n, (now, was) in enumerate(sizes) if len(now) > len(was))
        if after.centre[number] not in (None, site):
            return None  # With the top unread, the engine has taken it for another pile.
        after = after.with_centre(number, site)
    lifted = after.lifted - {origin}
    unchecked = after.unchecked | {site}
    cost = after.cost + weights.STILL_LIFTED * len(lifted)
    cost += weights.STILL_PICKED_UP * len(picked_up(after))
    if isinstance(to, NewPile) and after.has_fouled_since(hypothesis):
        cost += weights.NEW_PILE_FOUL * (after.position.fouls[-1].kind is FoulKind.DOES_NOT_FIT)
    if isinstance(to, DiscardPile) and to.seat != seat and not hypothesis.pile_at(site):
        cost += costs.OPENS_WRONGLY * (not hypothesis.has_moved)
    if to != DiscardPile(seat) and hypothesis.pile_at(site)[-1:] == (None,):
        cost += weights.WILDCARD
    after = after._replace(lifted=lifted, unchecked=unchecked, cost=cost)
    if origin and is_paid_but_stands(hypothesis) and card == hypothesis.position.fouls[-1].card:
        after = after.costing(weights.LEFT_UNCORRECTED)
    is_bare = source is Source.DRAW or not after.position.seats[seat].discard
    if is_bare and seat in after.drawn_out:
        return count_out(after, seat, time)
    return after


def uncovered(hypothesis: Hypothesis, seat: int, card: Card | None) -> Hypothesis:
    """Name the card that a play has left on top of a discard pile, if it was not known."""
    if (
        card is None
        or hypothesis.position.seats[seat].discard[-1:] != (None,)
        or hypothesis.last is None
    ):
        return hypothesis
    shown = hypothesis.then(Shows(seat, card, time=hypothesis.last.event.time))
    return shown._replace(unchecked=hypothesis.unchecked) if shown else hypothesis


def emptied(hypothesis: Hypothesis, seat: int, time: float) -> Hypothesis:
    """A discard pile that held any number of unknown cards has been seen to hold none."""
    own = hypothesis.position.seats[seat]
    if not own.deep or len(own.discard) > 1 or hypothesis.discards[seat] in hypothesis.lifted:
        return hypothesis
    shown = hypothesis.then(Shows(seat, empty=True, time=time))
    return shown._replace(unchecked=hypothesis.unchecked) if shown else hypothesis


def picked_up(hypothesis: Hypothesis) -> list[int]:
    """The seats whose discard pile is off the table."""
    piles = enumerate(zip(hypothesis.discards, hypothesis.position.seats, strict=True))
    return [seat for seat, (site, own) in piles if site is None and len(own.discard) > own.deep]


def count_out(hypothesis: Hypothesis, seat: int, time: float) -> Hypothesis:
    """Tell the engine that a draw pile is used up, unless its owner must be holding it."""
    piles = hypothesis.position.seats[seat]
    if piles.drawn_out or len(piles.draw) > FEW_CARDS:
        return hypothesis
    return hypothesis.then(Recount(seat, 0, time=round(time, 2))) or hypothesis


def forfeit(hypothesis: Hypothesis, time: float) -> Hypothesis | None:
    """Ti Vitti's penalty, which moves the offender's own faces."""
    foul = hypothesis.position.fouls[-1] if hypothesis.position.fouls else None
    if foul is None or foul.givers or foul.paid or not challenge(hypothesis.position):
        return None
    return hypothesis.then(Penalty(foul.seat, time=round(time, 2)))


def turn_over(hypothesis: Hypothesis, seat: int, time: float) -> Hypothesis | None:
    site = hypothesis.discards[seat]
    if not hypothesis.position.seats[seat].discard or rules_of(hypothesis).turns_over == "never":
        return None
    seen_gone = seat in hypothesis.drawn_out
    before = (
        count_out(hypothesis, seat, time)
        if seen_gone
        else hypothesis.costing(weights.TURNED_UNSEEN)
    )
    if site in hypothesis.lifted and hypothesis.pile_at(site):
        before = before.costing(weights.STILL_LIFTED)
    after = before.then(TurnOver(seat, time=round(time, 2)))
    return after and after.putting_down(site)._replace(drawn_out=after.drawn_out - {seat})


def last_landing(hypothesis: Hypothesis) -> Site | None:
    """Where the card lies that a take-back would lift."""
    frame = hypothesis.position.history
    if frame is None:
        return None
    to = frame.move.to
    return site_of(hypothesis, to if isinstance(to, DiscardPile) else Centre(frame.move.card))


def take_back(hypothesis: Hypothesis, time: float) -> Hypothesis | None:
    site = last_landing(hypothesis)
    after = hypothesis.then(Undo(time=round(time, 2)))
    if after is None:
        return None
    for told in takewhile(lambda told: not isinstance(told.event, Place | Undo), hypothesis.told()):
        frame, event = hypothesis.position.history, told.event
        if isinstance(event, TurnOver) and frame and event.seat != frame.move.seat:
            after = turn_over(after, event.seat, time) or after  # An undo would turn it back.
    due = challenge(hypothesis.position) or is_paid_but_stands(hypothesis)
    after = after.costing(weights.TAKEN_BACK if due else weights.TAKEN_BACK_FOR_NOTHING)
    return after.putting_down(site)


def is_paid_but_stands(hypothesis: Hypothesis) -> bool:
    return any(foul.paid and not foul.put_right for foul in hypothesis.position.fouls[-1:])


def just_taken_back(hypothesis: Hypothesis) -> Place | None:
    """The play whose card may still be in its owner's hand."""
    for told in islice(hypothesis.told(), 12):
        if isinstance(told.event, Place):
            break
        if isinstance(told.event, Undo) and (frame := told.before.history) and frame.move.to:
            return Place(frame.move.seat, frame.move.card, frame.move.to, frame.move.source)
    return None


def name_top(hypothesis: Hypothesis, site: Site, card: Card) -> Hypothesis | None:
    """Tell the hypothesis again, with a name for the unread card that was last put on a pile."""
    recent = list(islice(hypothesis.told(), RETOLD))
    depth = next((n for n, told in enumerate(recent) if told.site == site), None)
    if depth is None or not isinstance(play := recent[depth].event, Place) or play.card:
        return None
    retold = hypothesis
    for told in recent[: depth + 1]:
        retold = retold.without(told)
    again = retold.then(replace(play, card=card), site)
    for told in reversed(recent[:depth]):
        again = again and again.then(told.event, told.site)
    if again is None or len(again.centre) != len(hypothesis.centre):
        return None
    return again._replace(centre=hypothesis.centre, unchecked=hypothesis.unchecked)


def undecided(hypothesis: Hypothesis) -> Told | None:
    """The last play, if it turned a card onto its owner's pile and nothing has happened since."""
    told = next((told for told in hypothesis.told() if not isinstance(told.event, Recount)), None)
    if told and isinstance(play := told.event, Place) and play.to == DiscardPile(play.seat):
        return told
    return None


def last_draw(hypothesis: Hypothesis, seat: int) -> float:
    """When `seat` last placed a card from their draw pile, if that was in the last few moves."""
    for told in islice(hypothesis.told(), 12):
        play = told.event
        if isinstance(play, Place) and (play.seat, play.source) == (seat, Source.DRAW):
            return play.time or 0.0
    return -1.0
