"""What can have happened out of sight, and how much opportunity there was for it."""

import math
from collections.abc import Iterator
from itertools import islice

from juse.referee import Card, Event, Penalty, Recount, Skip, Source
from juse.vision.scene.observations import Scene, View
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Cause, Hypothesis
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.explainer import JUST_BEFORE, SheddingExplainer

HELD_FOR = 10.0  # seconds that may pass between drawing a card and placing it
ONE_MOVE = 1.3  # seconds that a quick move takes
AT_ONCE = 0.4  # seconds, in which nobody places a card
GOING_HOME = 0.8  # seconds after letting go in which a hand leaves the table
RECENT_EVENTS = 8  # among which a touch is accounted for
MANY_CARDS = 6  # by which a count is so far out that more make no difference
EARLY_LIFT = 2.0  # seconds before one card lands at which the next may already be drawn


def touch_cost(hypothesis: Hypothesis, seat: int, scene: Scene, time: float) -> float:
    """That `seat` has taken a card off their draw pile, and not yet placed it."""
    if (site := hypothesis.draws[seat]) is None:
        return weights.ALWAYS_HELD
    since = max(time - HELD_FOR, acts.last_draw(hypothesis, seat))
    if seat in hypothesis.drawn_out and hypothesis.position.seats[seat].drawn_out:
        last = hypothesis.last.event if hypothesis.last else None
        may_be_in_hand = (
            isinstance(last, Recount) and last.seat == seat and scene.touched(site) > since
        )
        return weights.STALE_TOUCH if may_be_in_hand else weights.UNTOUCHED
    if (waiting := scene.waiting.get(site, math.inf)) < time - JUST_BEFORE:
        earlier = [touch for touch in scene.touches.get(site, ()) if since < touch < waiting]
        return _staleness(hypothesis, seat, earlier[-1]) if earlier else weights.STIRRED_ONLY
    touched, buried = scene.touched(site), scene.buried.get(site, -math.inf) > since
    if touched > since:
        return min(_staleness(hypothesis, seat, touched), weights.BURIED if buried else math.inf)
    if buried:
        return weights.BURIED
    if site in scene.bare:
        return weights.HELD_PILE
    return weights.STIRRED_ONLY if scene.stirred.get(site, -math.inf) > since else weights.UNTOUCHED


def _staleness(hypothesis: Hypothesis, seat: int, touched: float) -> float:
    """A hand that goes home after a play brushes its draw pile, and few draw before their turn."""
    if any(
        _is_party(seat, told.event, touched) for told in islice(hypothesis.told(), RECENT_EVENTS)
    ):
        return weights.PAYING_TOUCH
    plays = hypothesis.plays(RECENT_EVENTS)
    if not plays:
        return 0.0
    last, own = plays[0][0], next((play for play, _ in plays if play.seat == seat), None)
    if last.seat == seat:
        return 0.0 if touched > (last.time or 0) else weights.STALE_TOUCH
    is_brush = own is not None and touched < (own.time or 0) + GOING_HOME
    if is_brush or touched < (last.time or 0) - EARLY_LIFT:
        return weights.STALE_TOUCH
    return weights.EARLY_TOUCH if touched < (last.time or 0) - JUST_BEFORE else 0.0


def _is_party(seat: int, event: Event, since: float) -> bool:
    """Whether the event is a penalty that `seat` gave or took, at or after that time."""
    if not isinstance(event, Penalty) or (event.time or 0) < since:
        return False
    return seat in (event.seat, *(event.givers or ()))


def unseen_acts(explainer: SheddingExplainer, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """What can have happened out of sight, just before the card that is now seen was played."""
    view, time = explainer.view, explainer.view.time - JUST_BEFORE
    if view.site in hypothesis.lifted:
        yield hypothesis.putting_down(view.site).costing(weights.PUT_BACK + weights.STILL_LIFTED)
    if explainer.within_reach(hypothesis, landing := acts.last_landing(hypothesis)):
        is_swap = landing == view.site and landing not in hypothesis.lifted
        in_no_time = is_swap and view.time + view.late - view.hidden_from < ONE_MOVE
        before = hypothesis.costing(weights.UNSEEN_IN_NO_TIME * in_no_time)
        yield from filter(None, [acts.take_back(before, time)])
    yield from _passes(explainer, hypothesis, time)
    yield from _going_round(explainer, hypothesis)
    if paid := acts.forfeit(hypothesis._replace(lifted=frozenset()), time):
        yield paid.costing(weights.TAKEN_BACK)
    for seat in acts.picked_up(hypothesis):
        yield from filter(None, [acts.turn_over(hypothesis, seat, time)])
    for seat, piles in enumerate(hypothesis.position.seats):
        if piles.discard and explainer.within_reach(hypothesis, hypothesis.discards[seat]):
            draw = hypothesis.draws[seat]
            may_be_gone = draw is None or draw in view.scene.bare or draw in view.scene.hidden
            if seat in hypothesis.drawn_out or (may_be_gone and len(piles.draw) <= acts.FEW_CARDS):
                yield from filter(None, [acts.turn_over(hypothesis, seat, time)])
            yield from explainer.unseen_plays(hypothesis, seat)
    yield from unseen_cards(explainer, hypothesis, hypothesis.position.to_move)


def _passes(
    explainer: SheddingExplainer, hypothesis: Hypothesis, time: float
) -> Iterator[Hypothesis]:
    """Those to move have let the turn by, their draw piles being used up out of sight."""
    mover, scene, seats = hypothesis.position.to_move, explainer.scene, len(hypothesis.draws)
    for step in range(seats if mover is not None else 0):
        seat = ((mover or 0) + step) % seats
        own, site = hypothesis.position.seats[seat], hypothesis.draws[seat]
        if own.drawn_out:
            continue
        is_bare = site in scene.bare
        if not (site is None or is_bare or site in scene.hidden):
            if step:
                return
            continue
        cost = weights.RAN_OUT_EARLY * min(MANY_CARDS, max(0, len(own.draw) - acts.FEW_CARDS))
        cost += 0 if is_bare else weights.RAN_OUT_HIDDEN if site else weights.RAN_OUT
        if counted := hypothesis.costing(cost).then(Recount(seat, 0, time=round(time, 2))):
            yield counted
            hypothesis = (
                counted
                if step or is_bare or acts.rules_of(hypothesis).turn_lasts != "one draw"
                else hypothesis
            )


def _going_round(explainer: SheddingExplainer, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """A player's only card was turned over, drawn and discarded again, all under one hand."""
    seat = hypothesis.position.to_move
    if seat is None or (site := hypothesis.discards[seat]) is None or hypothesis.last is None:
        return
    own, time = hypothesis.position.seats[seat], explainer.scene.touched(site)
    if (
        len(own.discard) == 1
        and seat in hypothesis.drawn_out
        and time > (hypothesis.last.event.time or 0) + 1
    ):
        turned = acts.turn_over(hypothesis.costing(weights.PUT_BACK), seat, time - JUST_BEFORE)
        if played := turned and acts.place(turned, seat, own.discard_top, Source.DRAW, site, time):
            yield played


def unseen_cards(
    explainer: SheddingExplainer, hypothesis: Hypothesis, mover: int | None
) -> Iterator[Hypothesis]:
    """The player to move has drawn a card, and put it on their own pile or under this one."""
    if not hypothesis.has_moved:
        hypothesis = hypothesis.costing(weights.FIRST_UNSEEN)
    if mover is None or not explainer.admits(hypothesis.cost + weights.UNSEEN_AT_LEISURE):
        return
    view, position = explainer.view, hypothesis.position
    spans = {**view.scene.hidden, view.site: view.hidden_from}
    remembered = position.seats[mover].draw[-1:]
    for site, since in spans.items():
        before = hypothesis
        if site == view.site and not (hypothesis.pile_at(site) or position.seats[mover].discard):
            before = (
                hypothesis
                if hypothesis.discards[mover]
                else _begun_by(explainer, hypothesis, mover)
            )
        if site != before.discards[mover] and not (site == view.site and hypothesis.pile_at(site)):
            continue
        if site == view.site and _came_at_once(view):
            continue
        time, cost = _opportunity(hypothesis, mover, view, since)
        cost += weights.COVERED_UNSEEN * (site == view.site)
        inferred = _between(hypothesis, view) if site == view.site else []
        for card in dict.fromkeys([*remembered, *inferred, None]):
            naming = (
                max(0, costs.drawing(position, mover, card) - costs.UNREAD)
                if card
                else weights.UNSEEN_UNNAMED
            )
            if explainer.admits(before.cost + cost + naming):
                unseen = before.costing(cost + naming).lapsing(time, Cause.UNSEEN_MOVE)
                yield from filter(None, [acts.place(unseen, mover, card, Source.DRAW, site, time)])
    yield from _unseen_turn(explainer, hypothesis, mover)


def _begun_by(explainer: SheddingExplainer, hypothesis: Hypothesis, seat: int) -> Hypothesis:
    cost = costs.own_pile(explainer.scene.places[explainer.site], seat, explainer.draw_piles)
    return hypothesis.with_discard(seat, explainer.site).costing(cost)


def _unseen_turn(
    explainer: SheddingExplainer, hypothesis: Hypothesis, mover: int
) -> Iterator[Hypothesis]:
    """Its card may have begun a pile, though not under a hand that only covers a draw pile."""
    view, has_discards = explainer.view, bool(hypothesis.position.seats[mover].discard)
    spans = view.scene.hidden.items()
    others = (at for site, at in spans if not (has_discards and site in hypothesis.draws))
    since = min([view.hidden_from, *others])
    time, cost = _opportunity(hypothesis, mover, view, since)
    if has_discards and (own := hypothesis.discards[mover]):  # Most turns end with a card there.
        cost += weights.UNNOTICED * (not explainer.within_reach(hypothesis, own))
    if explainer.admits(hypothesis.cost + (cost := cost + weights.TURN_UNSEEN)):
        skipped = hypothesis.costing(cost).lapsing(view.time - JUST_BEFORE, Cause.UNSEEN_MOVE)
        yield from filter(None, [skipped.then(Skip(mover, time=round(time, 2)))])


def _came_at_once(view: View) -> bool:
    """Whether a card was on its way as soon as its pile was hidden, so that none came before it."""
    first_seen = view.came_from[0] if view.came_from else view.time + view.late
    return first_seen < view.hidden_from + AT_ONCE


def _opportunity(
    hypothesis: Hypothesis, mover: int, view: View, hidden_from: float
) -> tuple[float, float]:
    """When `mover` could have placed a card where it has been hidden since, and at what cost."""
    scene, draw = view.scene, hypothesis.draws[mover]
    last = (hypothesis.last.event.time if hypothesis.last else None) or 0
    earliest = max(hidden_from, last)
    if view.time - earliest < ONE_MOVE:
        return earliest, weights.UNSEEN_IN_NO_TIME + touch_cost(hypothesis, mover, scene, view.time)
    drawn_from = max(acts.last_draw(hypothesis, mover), earliest - EARLY_LIFT)
    for touch in scene.touches.get(draw or 0, ()):
        if drawn_from < touch < view.time - ONE_MOVE:
            return max(earliest, touch + 0.01), weights.UNSEEN_AT_LEISURE
    if draw is None or draw in scene.bare or scene.buried.get(draw, 0) > earliest:
        return earliest, weights.UNSEEN_AT_LEISURE + weights.BURIED
    return earliest, weights.UNSEEN_CARD + touch_cost(hypothesis, mover, scene, view.time)


def _between(hypothesis: Hypothesis, view: View) -> list[Card]:
    """The card that a suit's pile must have taken, if only one lies between its top and this."""
    top, card = hypothesis.pile_at(view.site)[-1:], view.card
    if not (top and top[0] and card):
        return []
    building = acts.rules_of(hypothesis).building
    takes = building.centre_takes if view.site in hypothesis.centre else building.opponent_takes
    deck = hypothesis.position.game.deck(hypothesis.position.setup.options)
    fitting = [other for other in deck if takes(top[0], other) and takes(other, card)]
    return fitting if len(fitting) == 1 else []
