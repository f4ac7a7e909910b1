"""Every way in which a story could go on so as to explain one clue."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from juse.referee import (
    Card,
    DiscardPile,
    Penalty,
    Place,
    Resync,
    Seen,
    Shows,
    Snapshot,
    Source,
    legal_plays,
)
from juse.vision.geometry import Point
from juse.vision.tracking import acts, costs
from juse.vision.tracking.clues import Clue, Scene, Showing, Site, View, Visit
from juse.vision.tracking.story import Story

CARDS_TRIED = 3  # of a reading's likeliest, beside the remembered card and "unread"
TWO_MOVES = 2.2  # seconds that two quick moves take
HELD_FOR = 10.0  # seconds that may pass between drawing a card and placing it


class Idea(NamedTuple):
    """A next story, which is worked out only if it could be among the likeliest."""

    least_cost: float
    story: Callable[[], Story | None]


def ideas(story: Story, clue: Clue, thinking_time: float) -> Iterator[Idea]:
    if isinstance(clue, Visit):
        yield from _of_visit(story, clue)
    elif clue.same and clue.site not in story.unchecked:
        yield _ready(story.costing(costs.REPEATED * min(_misfit(story, clue), costs.STRAY_FACE)))
    else:
        for least_cost, work_out in _OF_SHOWING[clue.showing](story, clue, thinking_time):
            yield Idea(least_cost, partial(_checked, work_out, story, clue))


def _ready(story: Story) -> Idea:
    return Idea(story.cost, lambda: story)


def _checked(work_out: Callable[[], Story | None], before: Story, view: View) -> Story | None:
    """Cards hardly ever move at a site that stayed in sight."""
    story = work_out()
    if story is None:
        return None
    for site in story.unchecked - {view.site} - view.scene.hidden.keys():
        if story.pile_at(site)[-1:] != before.pile_at(site)[-1:]:
            story = story.costing(costs.UNNOTICED)
    unchecked = story.unchecked & (view.scene.hidden.keys() | before.unchecked) - {view.site}
    return replace(story, unchecked=unchecked)


def _misfit(story: Story, view: View) -> float:
    """The cost of the view, if the story has the table right."""
    pile = story.pile_at(view.site)
    if view.showing is Showing.FACE:
        return costs.reading(pile[-1], view.odds) if pile else math.inf
    if view.site in story.discards and story.position.seats[story.discards.index(view.site)].deep:
        pile = pile[1:]
    return math.inf if pile else 0.0


def _fitting(story: Story | None, view: View) -> Iterator[Idea]:
    if story and (cost := _misfit(story, view)) < math.inf:
        yield Idea(story.cost + cost, partial(_naming_the_top, story.costing(cost), view))


def _naming_the_top(story: Story, view: View) -> Story | None:
    """An unread discard top gets its name once it has been read beyond doubt."""
    card = next((card for card, chance in view.odds.items() if chance > 0.99), None)
    if card and view.site in story.discards and story.pile_at(view.site)[-1] is None:
        seat = story.discards.index(view.site)
        if view.site not in story.lifted:
            named = story.then(Shows(seat, card, time=round(view.time, 2)))
            return named and named.costing(costs.UNREAD)
    return story


def _draw_piles(story: Story, scene: Scene) -> list[Point]:
    return [scene.places[site] for site in story.draws]


def _within_reach(story: Story, view: View, site: Site | None) -> bool:
    """Whether the top card of a site can have been taken without that being seen only now."""
    return site == view.site or site in view.scene.hidden or site in story.lifted


# A card has left


def _of_leaving(story: Story, view: View) -> Iterator[Idea]:
    site = view.site
    if site in story.lifted:
        put_back = replace(story, lifted=story.lifted - {site})
        yield from _fitting(put_back.costing(costs.PUT_BACK), view)
    elif story.pile_at(site):
        lifted = replace(story, lifted=story.lifted | {site})
        is_usual = site in story.discards or site == acts.last_landing(story)
        yield from _fitting(lifted.costing(costs.LIFTED if is_usual else costs.OVERLOOKED), view)
    if _within_reach(story, view, acts.last_landing(story)):
        undone = acts.take_back(story, view.time)
        if undone and undone.pile_at(site)[-1:] != story.pile_at(site)[-1:]:
            yield from _fitting(undone, view)
    if site in story.discards:
        seat = story.discards.index(site)
        for played in _unseen_plays(story, view, seat):
            if played.pile_at(site):  # Two cards have gone under one hand.
                lifted = replace(played, lifted=played.lifted | {site})
                yield from _fitting(lifted.costing(costs.LIFTED), view)


def _of_nothing(story: Story, view: View, thinking_time: float) -> Iterator[Idea]:
    site = view.site
    if site in story.draws and site not in story.discards:
        seat = story.draws.index(site)
        gone = replace(story, drawn_out=story.drawn_out | {seat})
        if acts.last_draw(story, seat) >= view.hidden_from:  # The last card has been placed.
            gone = acts.count_out(gone, seat, view.time)
        yield _ready(story if view.same else gone)
        return
    yield from _fitting(story, view)
    yield from _of_leaving(story, view)
    if story.pile_at(site):
        yield _ready(story.costing(costs.OVERLOOKED))
        if site in story.discards:
            seat = story.discards.index(site)
            yield Idea(story.cost, partial(acts.turn_over, story, seat, view.time))


# A back has come


def _of_back(story: Story, view: View, thinking_time: float) -> Iterator[Idea]:
    site, scene = view.site, view.scene
    if story.pile_at(site):
        yield _ready(story.costing(costs.OVERLOOKED))
    elif site not in story.draws:
        yield _ready(story.costing(costs.STRAY_BACK))
    for seat, old in enumerate(story.draws):
        if old == site:
            cost = 0.0
        elif site not in story.draws and (old in scene.bare or old in scene.hidden):
            cost = costs.NEW_PLACE + costs.own_pile(
                scene.places[site], seat, _draw_piles(story, scene)
            )
        else:
            continue
        moved = story.costing(cost)
        if not story.pile_at(site):
            refilled = seat in story.drawn_out and not story.position.seats[seat].draw
            yield _ready(moved.with_draw(seat, site).costing(costs.STRAY_BACK if refilled else 0))
        if _within_reach(story, view, story.discards[seat]):
            yield Idea(moved.cost, partial(_turned_onto, moved, seat, view))


def _turned_onto(story: Story, seat: int, view: View) -> Story | None:
    turned = acts.turn_over(story, seat, view.time)
    return turned and turned.with_draw(seat, view.site)


# A face has come


def _of_face(story: Story, view: View, thinking_time: float) -> Iterator[Idea]:
    expected = view.same or not view.moved or view.site in story.unchecked
    yield from _fitting(story.costing(0 if expected else costs.NUDGED), view)
    yield from _of_leaving(story, view)
    yield _ready(story.costing(costs.stray(view)))
    yield Idea(story.cost + costs.LOST_A_PILE, partial(_picking_up, story, view))
    if view.same:
        return
    yield from _slides(story, view)
    story = story.costing(0 if view.moved else costs.EXACTLY_ON_TOP)
    for owned in _owners(story, view):
        yield from _second_thoughts(owned, view, thinking_time)
        yield from _plays(owned, view)
    for earlier in _unseen_acts(story, view):
        for owned in _owners(earlier, view):
            yield from _plays(owned, view)


def _owners(story: Story, view: View) -> Iterator[Story]:
    """Whose pile a card on bare table begins: a seat's, or if nobody's, one in the centre."""
    site, scene = view.site, view.scene
    if story.pile_at(site) or site in story.lifted:
        yield story
        return
    at, draw_piles = scene.places[site], _draw_piles(story, scene)
    if site not in story.discards:
        yield story.costing(costs.centre_pile(at, draw_piles))
    for seat, old in enumerate(story.discards):
        if old == site:
            yield story
        elif not story.position.seats[seat].discard:
            cost = costs.own_pile(at, seat, draw_piles) + (0 if old is None else costs.NEW_PLACE)
            if cost < costs.STRAY_FACE:
                yield story.with_discard(seat, site).costing(cost)


def _plays(story: Story, view: View) -> Iterator[Idea]:
    """A card comes from anyone's draw pile, or off the top of anyone's discard pile."""
    scene, position = view.scene, story.position
    draw_piles, returned = _draw_piles(story, scene), acts.just_taken_back(story)
    read = list(islice(view.odds, CARDS_TRIED))
    unlisted = -math.log(max(0, 1 - sum(view.odds[card] for card in read)) + costs.MISREAD)
    # Seats are numbered from the first to move.
    for seat, piles in enumerate(position.seats if story.last else position.seats[:1]):
        by_arm = costs.arm(view.arm, scene.places[view.site], seat, draw_piles)
        by_touch = _touch_cost(story, seat, scene, view.time)
        for card in dict.fromkeys([*read, *piles.draw[-1:], None]):
            in_hand = returned and (returned.seat, returned.card) == (seat, card)
            cost = by_arm + (0 if in_hand else by_touch) + costs.drawing(position, seat, card)
            cost += costs.reading(card, view.odds) if card else unlisted
            yield _placing(story.costing(cost), seat, card, Source.DRAW, view)
        if piles.discard and _within_reach(story, view, story.discards[seat]):
            card = piles.discard_top
            cost = by_arm + costs.reading(card, view.odds)
            card = card or next((card for card in read if view.odds[card] > 0.99), None)
            yield _placing(story.costing(cost), seat, card, Source.DISCARD, view)


def _placing(story: Story, seat: int, card: Card | None, source: Source, view: View) -> Idea:
    return Idea(story.cost, partial(acts.place, story, seat, card, source, view.site, view.time))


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


def _second_thoughts(story: Story, view: View, thinking_time: float) -> Iterator[Idea]:
    """A card that was turned onto its owner's pile, and soon moved on, has made one move."""
    told = acts.undecided(story)
    if told is None or not isinstance(play := told.event, Place):
        return
    own = story.discards[play.seat]
    if own is None or own == view.site or not _within_reach(story, view, own):
        return
    picked_up = view.scene.hidden.get(own, view.scene.touched.get(own, view.time))
    if min(picked_up, view.time) - (play.time or 0) > thinking_time:
        return
    before = story.without(told)
    before = replace(before, lifted=before.lifted - {own})
    before = before.costing(costs.reading(play.card, view.odds))
    yield _placing(before, play.seat, play.card, Source.DRAW, view)


def _unseen_acts(story: Story, view: View) -> Iterator[Story]:
    """What can have happened out of sight, just before the card that is now seen was played."""
    time, hidden = view.time - 0.5, view.scene.hidden
    if _within_reach(story, view, acts.last_landing(story)) and (
        undone := acts.take_back(story, time)
    ):
        yield undone
    for seat, piles in enumerate(story.position.seats):
        if piles.discard and _within_reach(story, view, story.discards[seat]):
            if len(piles.draw) <= acts.FEW_CARDS and (turned := acts.turn_over(story, seat, time)):
                yield turned
            yield from _unseen_plays(story, view, seat)
    seat = story.position.to_move
    if seat is not None:
        drawing = story.costing(_touch_cost(story, seat, view.scene, view.time))
        own = story.discards[seat]
        for site, since in {**hidden, view.site: view.hidden_from}.items():
            if site == own or (site == view.site and story.pile_at(site)):
                at_leisure = view.time - since > TWO_MOVES
                unseen = drawing.costing(costs.UNSEEN_AT_LEISURE if at_leisure else costs.UNSEEN_CARD)
                yield from filter(None, [acts.place(unseen, seat, None, Source.DRAW, site, time)])


def _unseen_plays(story: Story, view: View, seat: int) -> Iterator[Story]:
    """A discard top has gone where the rules allow, onto a pile that was hidden."""
    for play in legal_plays(story.position):
        if isinstance(play, Place) and play.seat == seat and play.to != DiscardPile(seat):
            site = acts.site_of(story, play.to)
            has_gone = story.discards[seat] in story.lifted
            if site is not None and (has_gone or site == view.site or site in view.scene.hidden):
                unseen = story.costing(costs.UNSEEN_PLAY)
                played = acts.place(unseen, seat, play.card, Source.DISCARD, site, view.time - 0.5)
                yield from filter(None, [played])


def _slides(story: Story, view: View) -> Iterator[Idea]:
    """A whole pile has been moved to bare table."""
    if story.pile_at(view.site):
        return
    scene, whole = view.scene, replace(story, cost=story.cost + costs.SLID, lifted=frozenset())
    for number, old in enumerate(story.centre):
        if old in scene.hidden or old in scene.bare:
            yield from _fitting(whole.with_centre(number, view.site), view)
    for seat, old in enumerate(story.discards):
        if old in scene.hidden or old in scene.bare:
            cost = costs.own_pile(scene.places[view.site], seat, _draw_piles(story, scene))
            yield from _fitting(whole.with_discard(seat, view.site).costing(cost), view)


def _picking_up(story: Story, view: View) -> Story | None:
    """Believe what a pile shows, however it came about."""
    site, time = view.site, round(view.time, 2)
    card = next((card for card, chance in view.odds.items() if chance > 0.9), None)
    story = replace(story, cost=story.cost + costs.LOST_A_PILE, lifted=story.lifted - {site})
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


_OF_SHOWING = {Showing.FACE: _of_face, Showing.BACK: _of_back, Showing.NOTHING: _of_nothing}


# A hand has been to a draw pile


def _of_visit(story: Story, visit: Visit) -> Iterator[Idea]:
    """An opponent's hand at an offender's draw pile is paying the penalty."""
    offender = story.draws.index(visit.site) if visit.site in story.draws else None
    foul = next((foul for foul in story.position.fouls[:-3:-1] if foul.seat == offender), None)
    if offender is None or foul is None or foul.waived or visit.time < (foul.time or 0):
        yield _ready(story)
        return
    at, draw_piles = visit.scene.places[visit.site], _draw_piles(story, visit.scene)
    by_owner = costs.arm(visit.arm, at, offender, draw_piles)
    yield _ready(story.costing(min(by_owner, costs.UNPAID_VISIT) if foul.givers else 0))
    if by_owner < costs.WRONG_ARM / 2:
        return
    for giver in foul.givers:
        piles = (story.draws[giver], story.discards[giver])
        fetched = max(visit.scene.stirred.get(site, -math.inf) for site in piles if site)
        if fetched > max(foul.time or 0, visit.time - HELD_FOR):
            paying = story.costing(costs.arm(visit.arm, at, giver, draw_piles))
            penalty = Penalty(offender, (giver,), time=round(visit.time, 2))
            yield Idea(paying.cost, partial(paying.then, penalty))
