"""Explains a face that has come into sight."""

from collections.abc import Iterator
from itertools import islice

from juse.referee import (
    Card,
    Place,
    Recount,
    Resync,
    Seen,
    SetAside,
    Shows,
    Snapshot,
    Source,
    TurnOver,
    Undo,
)
from juse.vision.scene.readings import SURER
from juse.vision.tracking import costs, weights
from juse.vision.tracking.patience import Patience
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.departures import explain_uncovering
from juse.vision.tracking.shedding.inquiry import Inquiry
from juse.vision.tracking.shedding.unseen import touch_cost, unseen_acts
from juse.vision.tracking.story import Cause, Story

LONG_HIDDEN = 2.8  # seconds after which a pile may hold a card that nobody saw
PAUSED_FOR = 2.0  # seconds from a stop in the air to the landing, at the most
CARDS_TRIED = 3  # of a reading's likeliest, beside the remembered card and "unread"


def explain_face(inquiry: Inquiry, patience: Patience) -> None:
    story, view = inquiry.story, inquiry.view
    if view.same or view.site in story.unchecked:
        inquiry.offer_as_seen(story)
    else:
        is_less_sure = (
            max(view.was.values(), default=0) > max(view.odds.values(), default=0) + SURER
        )
        is_suspect = view.brought or (is_less_sure and view.arm is not None)
        inquiry.offer_as_seen(
            story, weights.NUDGED * view.moved + weights.BROUGHT_BACK * is_suspect
        )
    if view.glimpses or view.brief or view.struck:
        inquiry.offer(story, costs.stray(view))
    else:
        inquiry.offer_lapse(story, costs.stray(view))
    if not view.glimpses:
        explain_uncovering(inquiry)
    if view.site in story.unchecked and view.site in story.discards and not view.glimpses:
        shown = Shows(story.discards.index(view.site), view.sure_card, time=view.time)
        cost = weights.HIDDEN_BENEATH + costs.UNREAD + weights.BROUGHT_BACK * view.brought
        inquiry.offer_lapse(story.then(shown), cost)
    if not (view.same or view.struck):
        _slide(inquiry)
        _joker(inquiry)
        _turned_back(inquiry)
        story = story.costing(0 if view.moved else weights.EXACTLY_ON_TOP)
        for owned in _owners(inquiry, story):
            _second_thought(inquiry, owned, patience)
            _paused(inquiry, owned)
            _plays(inquiry, owned)
        is_plain = inquiry.least <= costs.PLAIN
        for earlier in () if is_plain else unseen_acts(inquiry, story):
            for owned in _owners(inquiry, earlier):
                _plays(inquiry, owned)
    if not view.glimpses and inquiry.admits(inquiry.story.cost + weights.LOST_A_PILE):
        _pick_up_from_here(inquiry)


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
            cost = costs.own_pile(at, seat, inquiry.draw_piles) + (weights.NEW_PLACE if old else 0)
            cost += weights.STRAY_BACK * story.position.seats[seat].out
            is_placeless = story.draws[seat] is None and old is None  # Only an arm has shown it.
            if inquiry.admits(story.cost + (cost := cost / 2 if is_placeless else cost)):
                owned = story.with_discard(seat, site).costing(cost)
                yield owned.with_home(seat, at) if is_placeless else owned


def _plays(inquiry: Inquiry, story: Story) -> None:
    """A card has come from anyone's draw pile, or off the top of anyone's discard pile."""
    view, position, returned = inquiry.view, story.position, acts.just_taken_back(story)
    read = list(islice(view.odds, CARDS_TRIED))
    unlisted = costs.unlisted(view.odds, CARDS_TRIED)

    def play(seat: int, card: Card | None, source: Source, cost: float) -> None:
        if inquiry.admits(story.cost + cost):
            played = acts.place(story, seat, card, source, view.site, view.time)
            if played and arms[seat] > min(arms) + 2 * weights.HELPED:
                played = played._replace(helpers=played.helpers | {(seat, arms.index(min(arms)))})
            if (
                played
                and source is Source.DISCARD
                and (own := story.discards[seat]) in story.lifted
            ):
                played = acts.uncovered(played, seat, view.scene.faces.get(own))
                played = acts.emptied(played, seat, view.time) if own in view.scene.bare else played
            if weakness and played and played.has_fouled_since(story):
                played = played.lapsing(view.time, weakness)
            inquiry.offer(played, cost)

    weakness = _weakness(inquiry)
    arms = costs.movers(view, inquiry.draw_piles)
    # Seats are numbered from the first to move.
    for seat, piles in enumerate(position.seats if story.has_moved else position.seats[:1]):
        if view.player not in (None, seat):
            continue
        helped = (arms[helper] + weights.HELPED for child, helper in story.helpers if child == seat)
        if not inquiry.admits(story.cost + (by_arm := min([arms[seat], *helped]))):
            continue
        in_hand = returned and (returned.seat, returned.source) == (seat, Source.DISCARD)
        if piles.discard and (in_hand or inquiry.within_reach(story, story.discards[seat])):
            top = piles.discard_top
            cost = by_arm + costs.rereading(top, view.odds)
            play(seat, top or view.sure_card, Source.DISCARD, cost)
        if returned and (returned.seat, returned.source) == (seat, Source.DRAW):
            play(
                seat, returned.card, Source.DRAW, by_arm + costs.rereading(returned.card, view.odds)
            )
        drew = by_arm + touch_cost(story, seat, view.scene, view.time)
        drew += costs.far_from_source(view, inquiry.draw_piles)[seat]
        drew *= view.player is None
        if inquiry.admits(story.cost + drew):
            for card in dict.fromkeys([*read, *piles.draw[-1:], None]):
                is_known = card in piles.draw[-1:]
                cost = (
                    (costs.rereading if is_known else costs.reading)(card, view.odds)
                    if card
                    else unlisted
                )
                play(seat, card, Source.DRAW, drew + cost + costs.drawing(position, seat, card))


def _weakness(inquiry: Inquiry) -> Cause | None:
    """Why a foul with this card would not be well proven."""
    story, view = inquiry.story, inquiry.view
    pile = story.pile_at(view.site)
    if pile and view.was and costs.reading(pile[-1], view.was) > costs.MISFIT:
        return Cause.UNEXPLAINED
    if view.glimpses:
        return Cause.GLIMPSED
    spans = view.scene.hidden.items() if acts.rules_of(story).turn_lasts == "one card" else ()
    covered = [view.hidden_from, *(since for site, since in spans if story.pile_at(site))]
    return Cause.LONG_HIDDEN if min(covered) < view.time + view.late - LONG_HIDDEN else None


def _second_thought(inquiry: Inquiry, story: Story, patience: Patience) -> None:
    """A card that was turned onto its owner's pile, and soon moved on, has made one move."""
    view, told = inquiry.view, acts.undecided(story)
    if told is None or not isinstance(play := told.event, Place):
        return
    own = story.discards[play.seat]
    if own is None or own == view.site or not inquiry.within_reach(story, own):
        return
    picked_up = view.scene.hidden.get(own, view.scene.touches.get(own, (view.time,))[-1])
    if min(picked_up, view.time) - (play.time or 0) <= patience.with_seat(play.seat):
        before, card = story.without(told).putting_down(own), play.card or view.sure_card
        moved_on = acts.place(before, play.seat, card, Source.DRAW, view.site, view.time)
        inquiry.offer(moved_on, costs.rereading(play.card, view.odds))


def _paused(inquiry: Inquiry, story: Story) -> None:
    """The last card was never let go: it was held still over a place, and has now gone on."""
    view, told = inquiry.view, story.last
    if told is None or not isinstance(play := told.event, Place) or told.site == view.site:
        return
    if view.time - (play.time or 0) < PAUSED_FOR and inquiry.within_reach(story, told.site):
        before, source = story.without(told).putting_down(told.site), play.source or Source.DRAW
        moved_on = acts.place(before, play.seat, play.card, source, view.site, view.time)
        inquiry.offer(moved_on, weights.PAUSED + costs.rereading(play.card, view.odds))


def _slide(inquiry: Inquiry) -> None:
    """A whole pile has been moved to bare table, or put down there."""
    story, site, scene = inquiry.story, inquiry.site, inquiry.scene
    if story.pile_at(site) or inquiry.view.glimpses:
        return
    for number, old in enumerate(story.centre):
        if old is None or old in scene.hidden or old in scene.bare:
            slid = story.putting_down(old).with_centre(number, site)
            cost = costs.centre_pile(scene.places[site], inquiry.draw_piles)
            inquiry.offer_as_seen(slid, cost + (weights.SLID if old else weights.PUT_DOWN))
    for seat, old in enumerate(story.discards):
        if old is None or old in scene.hidden or old in scene.bare:
            cost = costs.own_pile(scene.places[site], seat, inquiry.draw_piles)
            slid = story.putting_down(old).with_discard(seat, site)
            inquiry.offer_as_seen(slid, cost + (weights.SLID if old else weights.PUT_DOWN))


def _turned_back(inquiry: Inquiry) -> None:
    """A pile that was turned over for a wrong play has been turned face up again."""
    story, view = inquiry.story, inquiry.view
    if view.site not in story.discards or story.pile_at(view.site) or view.glimpses:
        return
    seat = story.discards.index(view.site)
    events = [told.event for told in islice(story.told(), 12)]
    plays = (n for n, event in enumerate(events) if isinstance(event, Place))
    last = next(plays, len(events))
    was_turned = any(isinstance(e, TurnOver) and e.seat == seat for e in events[last : last + 3])
    if was_turned and any(isinstance(event, Undo) for event in events[:last]):
        emptied = story.then(Recount(seat, 0, time=view.time))
        shown = emptied and emptied.then(Shows(seat, view.sure_card, time=view.time))
        inquiry.offer(shown, weights.TURNED_BACK)


def _joker(inquiry: Inquiry) -> None:
    """A face that is no card of the deck has been put on bare table."""
    story, view, mover = inquiry.story, inquiry.view, inquiry.story.position.to_move
    if mover is not None and not story.pile_at(view.site) and not view.glimpses:
        cost = weights.JOKER + 2 * costs.unlisted(view.odds)
        cost += weights.STILL_LIFTED * (view.site in story.discards)
        if inquiry.admits(story.cost + cost):
            aside = story._replace(aside=story.aside | {view.site})
            inquiry.offer(aside.then(SetAside(mover, time=view.time)), cost)


def _pick_up_from_here(inquiry: Inquiry) -> None:
    """Believe what a pile shows, however it came about. Whose turn it is may have changed."""
    site, view = inquiry.site, inquiry.view
    for story in _owners(inquiry, inquiry.story.putting_down(site)):
        if site in story.discards:
            shown = story.then(Shows(story.discards.index(site), view.sure_card, time=view.time))
        else:
            tops = zip(story.centre, story.position.centre_tops, strict=True)
            centre = {each: top for each, top in tops if each} | {site: view.sure_card}
            seats = (
                Seen(own.discard_top, None if own.discard else 0, 0 if own.drawn_out else None)
                for own in story.position.seats
            )
            shown = story.then(
                Resync(Snapshot(tuple(seats), tuple(centre.values())), time=view.time)
            )
            shown = shown and shown._replace(centre=tuple(centre), unchecked=story.unchecked)
        inquiry.offer_lapse(shown, weights.LOST_A_PILE + costs.handled(view), Cause.PICKED_UP)
