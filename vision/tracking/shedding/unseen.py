"""What can have happened out of sight, and how much opportunity there was for it."""

import math
from collections.abc import Iterator
from itertools import islice

from juse.referee import Card, Event, Penalty, Recount, Skip, Source
from juse.vision.scene.observations import Scene, View
from juse.vision.tracking import costs, weights
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.inquiry import JUST_BEFORE, Inquiry
from juse.vision.tracking.story import Cause, Story

HELD_FOR = 10.0  # seconds that may pass between drawing a card and placing it
ONE_MOVE = 1.3  # seconds that a quick move takes
AT_ONCE = 0.4  # seconds, in which nobody places a card
GOING_HOME = 0.8  # seconds after letting go in which a hand leaves the table
RECENT_EVENTS = 8  # among which a touch is accounted for
MANY_CARDS = 6  # by which a count is so far out that more make no difference
EARLY_LIFT = 2.0  # seconds before one card lands at which the next may already be drawn


def touch_cost(story: Story, seat: int, scene: Scene, time: float) -> float:
    """That `seat` has taken a card off their draw pile, and not yet placed it."""
    if (site := story.draws[seat]) is None:
        return weights.ALWAYS_HELD
    since = max(time - HELD_FOR, acts.last_draw(story, seat))
    if seat in story.drawn_out and story.position.seats[seat].drawn_out:
        last = story.last.event if story.last else None
        may_be_in_hand = (
            isinstance(last, Recount) and last.seat == seat and scene.touched(site) > since
        )
        return weights.STALE_TOUCH if may_be_in_hand else weights.UNTOUCHED
    if (waiting := scene.waiting.get(site, math.inf)) < time - JUST_BEFORE:
        earlier = [touch for touch in scene.touches.get(site, ()) if since < touch < waiting]
        return _staleness(story, seat, earlier[-1]) if earlier else weights.STIRRED_ONLY
    touched, buried = scene.touched(site), scene.buried.get(site, -math.inf) > since
    if touched > since:
        return min(_staleness(story, seat, touched), weights.BURIED if buried else math.inf)
    if buried:
        return weights.BURIED
    if site in scene.bare:
        return weights.HELD_PILE
    return weights.STIRRED_ONLY if scene.stirred.get(site, -math.inf) > since else weights.UNTOUCHED


def _staleness(story: Story, seat: int, touched: float) -> float:
    """A hand that goes home after a play brushes its draw pile, and few draw before their turn."""
    if any(_is_party(seat, told.event, touched) for told in islice(story.told(), RECENT_EVENTS)):
        return weights.PAYING_TOUCH
    plays = story.plays(RECENT_EVENTS)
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


def unseen_acts(inquiry: Inquiry, story: Story) -> Iterator[Story]:
    """What can have happened out of sight, just before the card that is now seen was played."""
    view, time = inquiry.view, inquiry.view.time - JUST_BEFORE
    if view.site in story.lifted:
        yield story.putting_down(view.site).costing(weights.PUT_BACK + weights.STILL_LIFTED)
    if inquiry.within_reach(story, acts.last_landing(story)):
        yield from filter(None, [acts.take_back(story, time)])
    yield from _passes(inquiry, story, time)
    yield from _going_round(inquiry, story)
    if paid := acts.forfeit(story._replace(lifted=frozenset()), time):
        yield paid.costing(weights.TAKEN_BACK)
    for seat in acts.picked_up(story):
        yield from filter(None, [acts.turn_over(story, seat, time)])
    for seat, piles in enumerate(story.position.seats):
        if piles.discard and inquiry.within_reach(story, story.discards[seat]):
            draw = story.draws[seat]
            may_be_gone = draw is None or draw in view.scene.bare or draw in view.scene.hidden
            if seat in story.drawn_out or (may_be_gone and len(piles.draw) <= acts.FEW_CARDS):
                yield from filter(None, [acts.turn_over(story, seat, time)])
            yield from inquiry.unseen_plays(story, seat)
    yield from unseen_cards(inquiry, story, story.position.to_move)


def _passes(inquiry: Inquiry, story: Story, time: float) -> Iterator[Story]:
    """Those to move have let the turn by, their draw piles being used up out of sight."""
    mover, scene, seats = story.position.to_move, inquiry.scene, len(story.draws)
    for step in range(seats if mover is not None else 0):
        seat = ((mover or 0) + step) % seats
        own, site = story.position.seats[seat], story.draws[seat]
        if own.drawn_out:
            continue
        is_bare = site in scene.bare
        if not (site is None or is_bare or site in scene.hidden):
            if step:
                return
            continue
        cost = weights.RAN_OUT_EARLY * min(MANY_CARDS, max(0, len(own.draw) - acts.FEW_CARDS))
        cost += 0 if is_bare else weights.RAN_OUT_HIDDEN if site else weights.RAN_OUT
        if counted := story.costing(cost).then(Recount(seat, 0, time=round(time, 2))):
            yield counted
            story = (
                counted
                if step or is_bare or acts.rules_of(story).turn_lasts != "one draw"
                else story
            )


def _going_round(inquiry: Inquiry, story: Story) -> Iterator[Story]:
    """A player's only card was turned over, drawn and discarded again, all under one hand."""
    seat = story.position.to_move
    if seat is None or (site := story.discards[seat]) is None or story.last is None:
        return
    own, time = story.position.seats[seat], inquiry.scene.touched(site)
    if (
        len(own.discard) == 1
        and seat in story.drawn_out
        and time > (story.last.event.time or 0) + 1
    ):
        turned = acts.turn_over(story.costing(weights.PUT_BACK), seat, time - JUST_BEFORE)
        if played := turned and acts.place(turned, seat, own.discard_top, Source.DRAW, site, time):
            yield played


def unseen_cards(inquiry: Inquiry, story: Story, mover: int | None) -> Iterator[Story]:
    """The player to move has drawn a card, and put it on their own pile or under this one."""
    if not story.has_moved:
        story = story.costing(weights.FIRST_UNSEEN)
    if mover is None or not inquiry.admits(story.cost + weights.UNSEEN_AT_LEISURE):
        return
    view, position = inquiry.view, story.position
    spans = {**view.scene.hidden, view.site: view.hidden_from}
    remembered = position.seats[mover].draw[-1:]
    for site, since in spans.items():
        before = story
        if site == view.site and not (story.pile_at(site) or position.seats[mover].discard):
            before = story if story.discards[mover] else _begun_by(inquiry, story, mover)
        if site != before.discards[mover] and not (site == view.site and story.pile_at(site)):
            continue
        if site == view.site and _came_at_once(view):
            continue
        time, cost = _opportunity(story, mover, view, since)
        cost += weights.COVERED_UNSEEN * (site == view.site)
        inferred = _between(story, view) if site == view.site else []
        for card in dict.fromkeys([*remembered, *inferred, None]):
            naming = (
                max(0, costs.drawing(position, mover, card) - costs.UNREAD)
                if card
                else weights.UNSEEN_UNNAMED
            )
            if inquiry.admits(before.cost + cost + naming):
                unseen = before.costing(cost + naming).lapsing(time, Cause.UNSEEN_MOVE)
                yield from filter(None, [acts.place(unseen, mover, card, Source.DRAW, site, time)])
    yield from _unseen_turn(inquiry, story, mover)


def _begun_by(inquiry: Inquiry, story: Story, seat: int) -> Story:
    cost = costs.own_pile(inquiry.scene.places[inquiry.site], seat, inquiry.draw_piles)
    return story.with_discard(seat, inquiry.site).costing(cost)


def _unseen_turn(inquiry: Inquiry, story: Story, mover: int) -> Iterator[Story]:
    """Its card may have begun a pile, though not under a hand that only covers a draw pile."""
    view, has_discards = inquiry.view, bool(story.position.seats[mover].discard)
    spans = view.scene.hidden.items()
    others = (at for site, at in spans if not (has_discards and site in story.draws))
    since = min([view.hidden_from, *others])
    time, cost = _opportunity(story, mover, view, since)
    if inquiry.admits(story.cost + (cost := cost + weights.TURN_UNSEEN)):
        skipped = story.costing(cost).lapsing(view.time - JUST_BEFORE, Cause.UNSEEN_MOVE)
        yield from filter(None, [skipped.then(Skip(mover, time=round(time, 2)))])


def _came_at_once(view: View) -> bool:
    """Whether a card was on its way as soon as its pile was hidden, so that none came before it."""
    first_seen = view.came_from[0] if view.came_from else view.time + view.late
    return first_seen < view.hidden_from + AT_ONCE


def _opportunity(story: Story, mover: int, view: View, hidden_from: float) -> tuple[float, float]:
    """When `mover` could have placed a card where it has been hidden since, and at what cost."""
    scene, draw = view.scene, story.draws[mover]
    last = (story.last.event.time if story.last else None) or 0
    earliest = max(hidden_from, last)
    if view.time - earliest < ONE_MOVE:
        return earliest, weights.UNSEEN_IN_NO_TIME + touch_cost(story, mover, scene, view.time)
    drawn_from = max(acts.last_draw(story, mover), earliest - EARLY_LIFT)
    for touch in scene.touches.get(draw or 0, ()):
        if drawn_from < touch < view.time - ONE_MOVE:
            return max(earliest, touch + 0.01), weights.UNSEEN_AT_LEISURE
    if draw is None or draw in scene.bare or scene.buried.get(draw, 0) > earliest:
        return earliest, weights.UNSEEN_AT_LEISURE + weights.BURIED
    return earliest, weights.UNSEEN_CARD + touch_cost(story, mover, scene, view.time)


def _between(story: Story, view: View) -> list[Card]:
    """The card that a suit's pile must have taken, if only one lies between its top and this."""
    top, card = story.pile_at(view.site)[-1:], view.card
    if not (top and top[0] and card):
        return []
    building = acts.rules_of(story).building
    takes = building.centre_takes if view.site in story.centre else building.opponent_takes
    deck = story.position.game.deck(story.position.setup.options)
    fitting = [other for other in deck if takes(top[0], other) and takes(other, card)]
    return fitting if len(fitting) == 1 else []
