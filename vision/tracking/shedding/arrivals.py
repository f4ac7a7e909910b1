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
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Cause, Hypothesis
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.departures import explain_uncovering
from juse.vision.tracking.shedding.explainer import SheddingExplainer
from juse.vision.tracking.shedding.unseen import touch_cost, unseen_acts

LONG_HIDDEN = 2.8  # seconds after which a pile may hold a card that nobody saw
PAUSED_FOR = 2.0  # seconds from a stop in the air to the landing, at the most
CARDS_TRIED = 3  # of a reading's likeliest, beside the remembered card and "unread"


def explain_face(explainer: SheddingExplainer, thinking_time: ThinkingTime) -> None:
    hypothesis, view = explainer.hypothesis, explainer.view
    if view.same or view.site in hypothesis.unchecked:
        explainer.offer_as_seen(hypothesis)
    else:
        is_less_sure = (
            max(view.was.values(), default=0) > max(view.odds.values(), default=0) + SURER
        )
        is_suspect = view.brought or (is_less_sure and view.arm is not None)
        cost = weights.NUDGED * view.moved + weights.BROUGHT_BACK * is_suspect
        is_misread = explainer.misfit(hypothesis) > costs.MISFIT + weights.CHANGED_READING
        explainer.offer_as_seen(hypothesis, cost + costs.handled(view) * is_misread)
    if view.glimpses or view.brief or view.struck:
        explainer.offer(hypothesis, costs.stray(view))
    else:
        explainer.offer_lapse(hypothesis, costs.stray(view))
    if not view.glimpses:
        explain_uncovering(explainer)
    if view.site in hypothesis.unchecked and view.site in hypothesis.discards and not view.glimpses:
        shown = Shows(hypothesis.discards.index(view.site), view.sure_card, time=view.time)
        cost = weights.HIDDEN_BENEATH + costs.UNREAD + weights.BROUGHT_BACK * view.brought
        explainer.offer_lapse(hypothesis.then(shown), cost)
    if not (view.same or view.struck):
        _slide(explainer)
        _joker(explainer)
        _turned_back(explainer)
        hypothesis = hypothesis.costing(0 if view.moved else weights.EXACTLY_ON_TOP)
        for owned in _owners(explainer, hypothesis):
            _second_thought(explainer, owned, thinking_time)
            _paused(explainer, owned)
            _plays(explainer, owned)
        is_plain = explainer.least <= costs.PLAIN
        for earlier in () if is_plain else unseen_acts(explainer, hypothesis):
            for owned in _owners(explainer, earlier):
                _plays(explainer, owned)
    if not view.glimpses and explainer.admits(explainer.hypothesis.cost + weights.LOST_A_PILE):
        _pick_up_from_here(explainer)


def _owners(explainer: SheddingExplainer, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """Whose pile a card on bare table begins: a seat's, or if nobody's, one in the centre."""
    site, at = explainer.site, explainer.scene.places[explainer.site]
    if hypothesis.pile_at(site) or site in hypothesis.lifted:
        yield hypothesis
        return
    if site not in hypothesis.discards:
        yield hypothesis.costing(costs.centre_pile(at, explainer.draw_piles))
    for seat, old in enumerate(hypothesis.discards):
        if old == site:
            yield hypothesis
        elif not hypothesis.position.seats[seat].discard:
            cost = costs.own_pile(at, seat, explainer.draw_piles) + (
                weights.NEW_PLACE if old else 0
            )
            cost += weights.STRAY_BACK * hypothesis.position.seats[seat].out
            is_placeless = (
                hypothesis.draws[seat] is None and old is None
            )  # Only an arm has shown it.
            if explainer.admits(hypothesis.cost + (cost := cost / 2 if is_placeless else cost)):
                owned = hypothesis.with_discard(seat, site).costing(cost)
                yield owned.with_home(seat, at) if is_placeless else owned


def _plays(explainer: SheddingExplainer, hypothesis: Hypothesis) -> None:
    """A card has come from anyone's draw pile, or off the top of anyone's discard pile."""
    view, position, returned = explainer.view, hypothesis.position, acts.just_taken_back(hypothesis)
    read = list(islice(view.odds, CARDS_TRIED))
    unlisted = costs.unlisted(view.odds, CARDS_TRIED)

    def play(seat: int, card: Card | None, source: Source, cost: float) -> None:
        if explainer.admits(at_least + cost):
            played = acts.place(hypothesis, seat, card, source, view.site, view.time)
            if played and arms[seat] > min(arms) + 2 * weights.HELPED:
                played = played._replace(helpers=played.helpers | {(seat, arms.index(min(arms)))})
            if (
                played
                and source is Source.DISCARD
                and (own := hypothesis.discards[seat]) in hypothesis.lifted
            ):
                played = acts.uncovered(played, seat, view.scene.faces.get(own))
                played = acts.emptied(played, seat, view.time) if own in view.scene.bare else played
            if weakness and played and played.has_fouled_since(hypothesis):
                played = played.lapsing(view.time, weakness)
            explainer.offer(played, cost)

    weakness = _weakness(explainer)
    arms = costs.movers(view, explainer.draw_piles)
    # Seats are numbered from the first to move.
    for seat, piles in enumerate(position.seats if hypothesis.has_moved else position.seats[:1]):
        if view.player not in (None, seat):
            continue
        helped = (
            arms[helper] + weights.HELPED for child, helper in hypothesis.helpers if child == seat
        )
        if not explainer.admits(hypothesis.cost + (by_arm := min([arms[seat], *helped]))):
            continue
        at_least = hypothesis.cost
        at_least += weights.OUT_OF_TURN * acts.is_surely_out_of_turn(hypothesis, seat)
        if view.player is None and not explainer.admits(at_least + by_arm):
            continue
        in_hand = returned and (returned.seat, returned.source) == (seat, Source.DISCARD)
        if piles.discard and (
            in_hand or explainer.within_reach(hypothesis, hypothesis.discards[seat])
        ):
            top = piles.discard_top
            cost = by_arm + costs.rereading(top, view.odds)
            play(seat, top or view.sure_card, Source.DISCARD, cost)
        if returned and (returned.seat, returned.source) == (seat, Source.DRAW):
            play(
                seat, returned.card, Source.DRAW, by_arm + costs.rereading(returned.card, view.odds)
            )
        drew = by_arm + touch_cost(hypothesis, seat, view.scene, view.time)
        drew += costs.far_from_source(view, explainer.draw_piles)[seat]
        drew *= view.player is None
        if explainer.admits(at_least + drew):
            for card in dict.fromkeys([*read, *piles.draw[-1:], None]):
                is_known = card in piles.draw[-1:]
                cost = (
                    (costs.rereading if is_known else costs.reading)(card, view.odds)
                    if card
                    else unlisted
                )
                play(seat, card, Source.DRAW, drew + cost + costs.drawing(position, seat, card))


def _weakness(explainer: SheddingExplainer) -> Cause | None:
    """Why a foul with this card would not be well proven."""
    hypothesis, view = explainer.hypothesis, explainer.view
    pile = hypothesis.pile_at(view.site)
    if pile and view.was and costs.reading(pile[-1], view.was) > costs.MISFIT:
        return Cause.UNEXPLAINED
    if view.glimpses:
        return Cause.GLIMPSED
    spans = view.scene.hidden.items() if acts.rules_of(hypothesis).turn_lasts == "one card" else ()
    covered = [view.hidden_from, *(since for site, since in spans if hypothesis.pile_at(site))]
    return Cause.LONG_HIDDEN if min(covered) < view.time + view.late - LONG_HIDDEN else None


def _second_thought(
    explainer: SheddingExplainer, hypothesis: Hypothesis, thinking_time: ThinkingTime
) -> None:
    """A card that was turned onto its owner's pile, and soon moved on, has made one move."""
    view, told = explainer.view, acts.undecided(hypothesis)
    if told is None or not isinstance(play := told.event, Place):
        return
    own = hypothesis.discards[play.seat]
    if own is None or own == view.site or not explainer.within_reach(hypothesis, own):
        return
    picked_up = view.scene.hidden.get(own, view.scene.touches.get(own, (view.time,))[-1])
    if min(picked_up, view.time) - (play.time or 0) <= thinking_time.with_seat(play.seat):
        before, card = hypothesis.without(told).putting_down(own), play.card or view.sure_card
        moved_on = acts.place(before, play.seat, card, Source.DRAW, view.site, view.time)
        explainer.offer(moved_on, costs.rereading(play.card, view.odds))


def _paused(explainer: SheddingExplainer, hypothesis: Hypothesis) -> None:
    """The last card was never let go: it was held still over a place, and has now gone on."""
    view, told = explainer.view, hypothesis.last
    if told is None or not isinstance(play := told.event, Place) or told.site == view.site:
        return
    if view.time - (play.time or 0) < PAUSED_FOR and explainer.within_reach(hypothesis, told.site):
        before, source = (
            hypothesis.without(told).putting_down(told.site),
            play.source or Source.DRAW,
        )
        moved_on = acts.place(before, play.seat, play.card, source, view.site, view.time)
        explainer.offer(moved_on, weights.PAUSED + costs.rereading(play.card, view.odds))


def _slide(explainer: SheddingExplainer) -> None:
    """A whole pile has been moved to bare table, or put down there."""
    hypothesis, site, scene = explainer.hypothesis, explainer.site, explainer.scene
    if hypothesis.pile_at(site) or explainer.view.glimpses:
        return
    for number, old in enumerate(hypothesis.centre):
        if old is None or old in scene.hidden or old in scene.bare:
            slid = hypothesis.putting_down(old).with_centre(number, site)
            cost = costs.centre_pile(scene.places[site], explainer.draw_piles)
            explainer.offer_as_seen(slid, cost + (weights.SLID if old else weights.PUT_DOWN))
    for seat, old in enumerate(hypothesis.discards):
        if old is None or old in scene.hidden or old in scene.bare:
            cost = costs.own_pile(scene.places[site], seat, explainer.draw_piles)
            slid = hypothesis.putting_down(old).with_discard(seat, site)
            explainer.offer_as_seen(slid, cost + (weights.SLID if old else weights.PUT_DOWN))


def _turned_back(explainer: SheddingExplainer) -> None:
    """A pile that was turned over for a wrong play has been turned face up again."""
    hypothesis, view = explainer.hypothesis, explainer.view
    if view.site not in hypothesis.discards or hypothesis.pile_at(view.site) or view.glimpses:
        return
    seat = hypothesis.discards.index(view.site)
    events = [told.event for told in islice(hypothesis.told(), 12)]
    plays = (n for n, event in enumerate(events) if isinstance(event, Place))
    last = next(plays, len(events))
    was_turned = any(isinstance(e, TurnOver) and e.seat == seat for e in events[last : last + 3])
    if was_turned and any(isinstance(event, Undo) for event in events[:last]):
        emptied = hypothesis.then(Recount(seat, 0, time=view.time))
        shown = emptied and emptied.then(Shows(seat, view.sure_card, time=view.time))
        explainer.offer(shown, weights.TURNED_BACK)


def _joker(explainer: SheddingExplainer) -> None:
    """A face that is no card of the deck has been put on bare table."""
    hypothesis, view, mover = (
        explainer.hypothesis,
        explainer.view,
        explainer.hypothesis.position.to_move,
    )
    if mover is not None and not hypothesis.pile_at(view.site) and not view.glimpses:
        cost = weights.JOKER + 2 * costs.unlisted(view.odds)
        cost += weights.STILL_LIFTED * (view.site in hypothesis.discards)
        if explainer.admits(hypothesis.cost + cost):
            aside = hypothesis._replace(aside=hypothesis.aside | {view.site})
            explainer.offer(aside.then(SetAside(mover, time=view.time)), cost)


def _pick_up_from_here(explainer: SheddingExplainer) -> None:
    """Believe what a pile shows, however it came about. Whose turn it is may have changed."""
    site, view = explainer.site, explainer.view
    for hypothesis in _owners(explainer, explainer.hypothesis.putting_down(site)):
        if site in hypothesis.discards:
            shown = hypothesis.then(
                Shows(hypothesis.discards.index(site), view.sure_card, time=view.time)
            )
        else:
            tops = zip(hypothesis.centre, hypothesis.position.centre_tops, strict=True)
            centre = {each: top for each, top in tops if each} | {site: view.sure_card}
            seats = (
                Seen(own.discard_top, None if own.discard else 0, 0 if own.drawn_out else None)
                for own in hypothesis.position.seats
            )
            shown = hypothesis.then(
                Resync(Snapshot(tuple(seats), tuple(centre.values())), time=view.time)
            )
            shown = shown and shown._replace(centre=tuple(centre), unchecked=hypothesis.unchecked)
        explainer.offer_lapse(shown, weights.LOST_A_PILE + costs.handled(view), Cause.PICKED_UP)
