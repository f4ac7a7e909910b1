"""Explains a face that has come into sight."""

import math
from collections.abc import Iterator
from itertools import islice

from juse.referee import Card, Place, Resync, Seen, Shows, Snapshot, Source
from juse.vision.tracking import acts, costs
from juse.vision.tracking.clues import Scene
from juse.vision.tracking.departures import explain_uncovering
from juse.vision.tracking.inquiry import JUST_BEFORE, Inquiry
from juse.vision.tracking.story import Story

CARDS_TRIED = 3  # of a reading's likeliest, beside the remembered card and "unread"
HELD_FOR = 10.0  # seconds that may pass between drawing a card and placing it
TWO_MOVES = 2.2  # seconds that two quick moves take


def explain_face(inquiry: Inquiry, thinking_time: float) -> None:
    story, view = inquiry.story, inquiry.view
    is_expected = view.same or not view.moved or view.site in story.unchecked
    inquiry.offer_as_seen(story, 0 if is_expected else costs.NUDGED)
    inquiry.offer(story, costs.stray(view))
    explain_uncovering(inquiry)
    if not view.same:
        _slide(inquiry)
        story = story.costing(0 if view.moved else costs.EXACTLY_ON_TOP)
        for owned in _owners(inquiry, story):
            _second_thought(inquiry, owned, thinking_time)
            _plays(inquiry, owned)
        for earlier in _unseen_acts(inquiry, story):
            for owned in _owners(inquiry, earlier):
                _plays(inquiry, owned)
    if inquiry.admits(inquiry.story.cost + costs.LOST_A_PILE):
        inquiry.offer(_picking_up(inquiry), costs.LOST_A_PILE)


def _owners(inquiry: Inquiry, story: Story) -> Iterator[Story]:
    """Whose pile a card on bare table begins: a seat's, or if nobody's, one in the centre."""
    site, at = inquiry.site, inquiry.scene.places[inquiry.site]
    if story.pile_at(site) or site in story.lifted:
        yield story
        return
    if site not in story.discards:
        yield story.costing(costs.centre_pile(at, inquiry.draw_piles))
    for seat, old in enumerate(story.discards):
        if old == site:
            yield story
        elif not story.position.seats[seat].discard:
            cost = costs.own_pile(at, seat, inquiry.draw_piles) + (costs.NEW_PLACE if old else 0)
            if inquiry.admits(story.cost + cost):
                yield story.with_discard(seat, site).costing(cost)


def _plays(inquiry: Inquiry, story: Story) -> None:
    """A card has come from anyone's draw pile, or off the top of anyone's discard pile."""
    view, position, returned = inquiry.view, story.position, acts.just_taken_back(story)
    read = list(islice(view.odds, CARDS_TRIED))
    unlisted = -math.log(max(0, 1 - sum(view.odds[card] for card in read)) + costs.MISREAD)

    def play(seat: int, card: Card | None, source: Source, cost: float) -> None:
        if inquiry.admits(story.cost + cost):
            inquiry.offer(acts.place(story, seat, card, source, view.site, view.time), cost)

    # Seats are numbered from the first to move.
    for seat, piles in enumerate(position.seats if story.last else position.seats[:1]):
        by_arm = costs.arm(view.arm, view.scene.places[view.site], seat, inquiry.draw_piles)
        if piles.discard and inquiry.within_reach(story, story.discards[seat]):
            top = piles.discard_top
            cost = by_arm + costs.reading(top, view.odds)
            play(seat, top or view.sure_card, Source.DISCARD, cost)
        if returned and (returned.seat, returned.source) == (seat, Source.DRAW):
            play(seat, returned.card, Source.DRAW, by_arm + costs.reading(returned.card, view.odds))
        drew = by_arm + _touch_cost(story, seat, view.scene, view.time)
        if inquiry.admits(story.cost + drew):
            for card in dict.fromkeys([*read, *piles.draw[-1:], None]):
                cost = costs.reading(card, view.odds) if card else unlisted
                play(seat, card, Source.DRAW, drew + cost + costs.drawing(position, seat, card))


def _touch_cost(story: Story, seat: int, scene: Scene, time: float) -> float:
    """That `seat` has taken a card off their draw pile, and not yet placed it."""
    site = story.draws[seat]
    since = max(time - HELD_FOR, acts.last_draw(story, seat))
    if seat in story.drawn_out and story.position.seats[seat].drawn_out:
        return costs.UNTOUCHED
    if scene.touched.get(site, -math.inf) > since:
        return 0.0
    if scene.stirred.get(site, -math.inf) > since:
        return costs.STIRRED_ONLY
    return costs.HELD_PILE if site in scene.bare else costs.UNTOUCHED


def _second_thought(inquiry: Inquiry, story: Story, thinking_time: float) -> None:
    """A card that was turned onto its owner's pile, and soon moved on, has made one move."""
    view, told = inquiry.view, acts.undecided(story)
    if told is None or not isinstance(play := told.event, Place):
        return
    own = story.discards[play.seat]
    if own is None or own == view.site or not inquiry.within_reach(story, own):
        return
    picked_up = view.scene.hidden.get(own, view.scene.touched.get(own, view.time))
    if min(picked_up, view.time) - (play.time or 0) <= thinking_time:
        before, card = story.without(told).putting_down(own), play.card or view.sure_card
        moved_on = acts.place(before, play.seat, card, Source.DRAW, view.site, view.time)
        inquiry.offer(moved_on, costs.reading(play.card, view.odds))


def _unseen_acts(inquiry: Inquiry, story: Story) -> Iterator[Story]:
    """What can have happened out of sight, just before the card that is now seen was played."""
    view, time = inquiry.view, inquiry.view.time - JUST_BEFORE
    if view.site in story.lifted:
        yield story.putting_down(view.site).costing(costs.PUT_BACK + costs.STILL_LIFTED)
    if inquiry.within_reach(story, acts.last_landing(story)):
        yield from filter(None, [acts.take_back(story, time)])
    for seat, piles in enumerate(story.position.seats):
        if piles.discard and inquiry.within_reach(story, story.discards[seat]):
            if len(piles.draw) <= acts.FEW_CARDS:
                yield from filter(None, [acts.turn_over(story, seat, time)])
            yield from inquiry.unseen_plays(story, seat)
    if (mover := story.position.to_move) is not None:
        drew = _touch_cost(story, mover, view.scene, view.time)
        for site, since in {**view.scene.hidden, view.site: view.hidden_from}.items():
            at_leisure = view.time - since > TWO_MOVES
            cost = drew + (costs.UNSEEN_AT_LEISURE if at_leisure else costs.UNSEEN_CARD)
            matters = site == story.discards[mover] or (site == view.site and story.pile_at(site))
            if matters and inquiry.admits(story.cost + cost):
                time = max(since, story.last.event.time or 0) if story.last else since
                unseen = acts.place(story.costing(cost), mover, None, Source.DRAW, site, time)
                yield from filter(None, [unseen])


def _slide(inquiry: Inquiry) -> None:
    """A whole pile has been moved to bare table."""
    story, site, scene = inquiry.story, inquiry.site, inquiry.scene
    if story.pile_at(site):
        return
    for number, old in enumerate(story.centre):
        if old is None or old in scene.hidden or old in scene.bare:
            inquiry.offer_as_seen(story.putting_down(old).with_centre(number, site), costs.SLID)
    for seat, old in enumerate(story.discards):
        if old in scene.hidden or old in scene.bare:
            cost = costs.SLID + costs.own_pile(scene.places[site], seat, inquiry.draw_piles)
            inquiry.offer_as_seen(story.putting_down(old).with_discard(seat, site), cost)


def _picking_up(inquiry: Inquiry) -> Story | None:
    """Believe what a pile shows, however it came about."""
    site, card, time = inquiry.site, inquiry.view.sure_card, inquiry.view.time
    story = inquiry.story.putting_down(site)
    if site in story.discards:
        return story.then(Shows(story.discards.index(site), card, time=time))
    if site not in story.centre:
        return None
    seats = tuple(
        Seen(piles.discard_top, None if piles.discard else 0) for piles in story.position.seats
    )
    tops = zip(story.centre, story.position.centre_tops, strict=True)
    centre = tuple(card if other == site else top for other, top in tops)
    return story.then(Resync(Snapshot(seats, centre), time=time))
