"""Explains a site that shows less than it did: the card beneath, bare table, or a back."""

from juse.referee import Shows, Skip, Suit
from juse.vision.scene.observations import Showing
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Hypothesis, Pile
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.explainer import IN_THE_HAND, SheddingExplainer
from juse.vision.tracking.shedding.unseen import unseen_cards


def explain_uncovering(explainer: SheddingExplainer) -> None:
    """The top card has been lifted or taken back, or one that was lifted has been put back."""
    hypothesis, site = explainer.hypothesis, explainer.site
    last_landing = acts.last_landing(hypothesis)
    if site in hypothesis.lifted:
        is_a_play_again = site == last_landing and explainer.view.brought
        is_paid_for = site == last_landing and acts.is_paid_but_stands(hypothesis)
        cost = weights.PUT_BACK * (1 + is_a_play_again) + weights.LEFT_UNCORRECTED * is_paid_for
        is_long_gone = explainer.view.time > hypothesis.lifted_at + IN_THE_HAND
        cost += weights.LONG_LIFTED * (is_paid_for and is_long_gone)
        explainer.offer_as_seen(hypothesis.putting_down(site), cost)
    elif hypothesis.pile_at(site):
        is_usual = site in hypothesis.discards or site == last_landing
        lifting = (
            hypothesis.lifting(site)
            if is_usual
            else hypothesis.lifting(site).lapsing(explainer.view.time)
        )
        is_unknown = (
            lifting.pile_at(site)[-1:] == (None,) and explainer.view.showing is Showing.FACE
        )
        cost = (
            weights.LIFTED if is_usual else weights.OVERLOOKED
        ) + weights.UNCOVERS_UNKNOWN * is_unknown
        explainer.offer_as_seen(
            lifting, cost + weights.STILL_LIFTED * len(hypothesis.lifted) * is_unknown
        )
    if (
        site in hypothesis.discards
        and site not in hypothesis.lifted
        and (pile := hypothesis.pile_at(site))
    ):
        _vanished(explainer, hypothesis.discards.index(site), pile)
    if explainer.within_reach(hypothesis, last_landing):
        undone = acts.take_back(hypothesis, explainer.view.time)
        if undone and undone.pile_at(site)[-1:] != hypothesis.pile_at(site)[-1:]:
            explainer.offer_as_seen(undone)
    paid = acts.forfeit(hypothesis.putting_down(site), explainer.view.time)
    if paid and paid.pile_at(site)[-1:] != hypothesis.pile_at(site)[-1:]:
        explainer.offer_as_seen(paid)
    if site in hypothesis.discards and len(hypothesis.pile_at(site)) > (
        site not in hypothesis.lifted
    ):
        for played in explainer.unseen_plays(hypothesis, hypothesis.discards.index(site)):
            explainer.offer_as_seen(played.lifting(site), weights.LIFTED)  # Two cards have gone.


def _vanished(explainer: SheddingExplainer, seat: int, pile: Pile) -> None:
    """A discard top has gone for good. A player with no draw pile pays a penalty so."""
    hypothesis, view = explainer.hypothesis, explainer.view
    if not explainer.admits(
        hypothesis.cost + weights.GIVEN + explainer.misfit(hypothesis.lifting(view.site))
    ):
        return
    is_bare = view.showing is not Showing.FACE
    foul = hypothesis.position.fouls[-1] if hypothesis.position.fouls else None
    may_owe = foul and foul.seat != seat and hypothesis.position.index - foul.index < COMPARED
    gone = hypothesis.then(
        Shows(seat, None if is_bare else pile[-2] if pile[1:] else None, is_bare, time=view.time)
    )
    if may_owe and is_bare:
        explainer.offer_as_seen(gone, weights.GIVEN)
    else:
        explainer.offer_as_seen(gone and gone.lapsing(view.time), weights.VANISHED)


def explain_bare_table(explainer: SheddingExplainer) -> None:
    hypothesis, view, site = explainer.hypothesis, explainer.view, explainer.site
    if site in hypothesis.draws and not hypothesis.pile_at(site):
        seat = hypothesis.draws.index(site)
        gone = hypothesis._replace(drawn_out=hypothesis.drawn_out | {seat})
        if acts.last_draw(hypothesis, seat) >= view.hidden_from:  # The last card has been placed.
            gone = acts.count_out(gone, seat, view.time)
        explainer.offer(hypothesis if view.same else gone)
        return
    explainer.offer_as_seen(hypothesis._replace(aside=hypothesis.aside - {site}))
    explain_uncovering(explainer)
    if hypothesis.pile_at(site):
        _whole_pile_gone(explainer)
        if site in hypothesis.discards:
            seat = hypothesis.discards.index(site)
            drew = (
                unseen_cards(explainer, hypothesis, seat)
                if seat == hypothesis.position.to_move
                else ()
            )
            for each in (hypothesis, *drew):
                explainer.offer(acts.turn_over(each, seat, view.time))


def _whole_pile_gone(explainer: SheddingExplainer) -> None:
    hypothesis, site = explainer.hypothesis, explainer.site
    explainer.offer_lapse(hypothesis, weights.OVERLOOKED)
    in_play = site in hypothesis.centre and not _is_finished(hypothesis, hypothesis.pile_at(site))
    explainer.offer(hypothesis.vacating(site), weights.PICKED_UP + weights.UNFINISHED * in_play)


def _is_finished(hypothesis: Hypothesis, pile: Pile) -> bool:
    position = hypothesis.position
    deck, rules = position.game.deck(position.setup.options), acts.rules_of(hypothesis)
    takes_more = not pile[-1] or any(rules.building.centre_takes(pile[-1], card) for card in deck)
    return not takes_more or (rules.building.one_pile_a_suit and len(pile) * len(Suit) >= len(deck))


def _last_card_turned_down(explainer: SheddingExplainer, seat: int, cost: float) -> None:
    """It began a discard pile, which was turned over before anyone saw it lie."""
    hypothesis, time = explainer.hypothesis, explainer.view.time
    if (
        not hypothesis.position.seats[seat].discard
        and acts.rules_of(hypothesis).turns_over == "after the turn"
    ):
        skipped = hypothesis.with_draw(seat, explainer.site).then(Skip(seat, time=time))
        explainer.offer_lapse(skipped, cost + weights.PUT_BACK)


def explain_back(explainer: SheddingExplainer) -> None:
    """It is a draw pile: as it was, moved, or made by turning the discards over."""
    hypothesis, site, scene = explainer.hypothesis, explainer.site, explainer.scene
    if hypothesis.pile_at(site):
        _whole_pile_gone(explainer)
    elif site not in hypothesis.draws:
        explainer.offer(hypothesis, weights.STRAY_BACK)
    for seat, old in enumerate(hypothesis.draws):
        if old == site:
            cost = 0.0
        elif site not in hypothesis.draws and (
            old is None or old in scene.bare or old in scene.hidden
        ):
            cost = weights.NEW_PLACE + costs.own_pile(
                scene.places[site], seat, explainer.draw_piles
            )
        else:
            continue
        if not hypothesis.pile_at(site):
            from_nowhere = seat in hypothesis.drawn_out and not hypothesis.position.seats[seat].draw
            explainer.offer(
                hypothesis.with_draw(seat, site), cost + from_nowhere * weights.STRAY_BACK
            )
            if seat in hypothesis.drawn_out and seat == hypothesis.position.to_move:
                _last_card_turned_down(explainer, seat, cost)
        if hypothesis.discards[seat] is None or explainer.within_reach(
            hypothesis, hypothesis.discards[seat]
        ):
            turned = acts.turn_over(hypothesis, seat, explainer.view.time)
            explainer.offer(turned and turned.with_draw(seat, site), cost)
