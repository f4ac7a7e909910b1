"""Explains a site that shows less than it did: the card beneath, bare table, or a back."""

from juse.referee import Shows, Skip, Suit
from juse.vision.scene.observations import Showing
from juse.vision.tracking import costs, weights
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.inquiry import Inquiry
from juse.vision.tracking.shedding.unseen import unseen_cards
from juse.vision.tracking.story import COMPARED, Pile, Story


def explain_uncovering(inquiry: Inquiry) -> None:
    """The top card has been lifted or taken back, or one that was lifted has been put back."""
    story, site = inquiry.story, inquiry.site
    last_landing = acts.last_landing(story)
    if site in story.lifted:
        is_a_play_again = site == last_landing and inquiry.view.brought
        inquiry.offer_as_seen(story.putting_down(site), weights.PUT_BACK * (1 + is_a_play_again))
    elif story.pile_at(site):
        is_usual = site in story.discards or site == last_landing
        lifting = (
            story.lifting(site) if is_usual else story.lifting(site).lapsing(inquiry.view.time)
        )
        is_unknown = lifting.pile_at(site)[-1:] == (None,) and inquiry.view.showing is Showing.FACE
        cost = (
            weights.LIFTED if is_usual else weights.OVERLOOKED
        ) + weights.UNCOVERS_UNKNOWN * is_unknown
        inquiry.offer_as_seen(lifting, cost + weights.STILL_LIFTED * len(story.lifted) * is_unknown)
    if site in story.discards and site not in story.lifted and (pile := story.pile_at(site)):
        _vanished(inquiry, story.discards.index(site), pile)
    if inquiry.within_reach(story, last_landing):
        undone = acts.take_back(story, inquiry.view.time)
        if undone and undone.pile_at(site)[-1:] != story.pile_at(site)[-1:]:
            inquiry.offer_as_seen(undone)
    paid = acts.forfeit(story.putting_down(site), inquiry.view.time)
    if paid and paid.pile_at(site)[-1:] != story.pile_at(site)[-1:]:
        inquiry.offer_as_seen(paid)
    if site in story.discards and len(story.pile_at(site)) > (site not in story.lifted):
        for played in inquiry.unseen_plays(story, story.discards.index(site)):
            inquiry.offer_as_seen(played.lifting(site), weights.LIFTED)  # Two cards have gone.


def _vanished(inquiry: Inquiry, seat: int, pile: Pile) -> None:
    """A discard top has gone for good. A player with no draw pile pays a penalty so."""
    story, view = inquiry.story, inquiry.view
    if not inquiry.admits(story.cost + weights.GIVEN + inquiry.misfit(story.lifting(view.site))):
        return
    is_bare = view.showing is not Showing.FACE
    foul = story.position.fouls[-1] if story.position.fouls else None
    may_owe = foul and foul.seat != seat and story.position.index - foul.index < COMPARED
    gone = story.then(
        Shows(seat, None if is_bare else pile[-2] if pile[1:] else None, is_bare, time=view.time)
    )
    if may_owe and is_bare:
        inquiry.offer_as_seen(gone, weights.GIVEN)
    else:
        inquiry.offer_as_seen(gone and gone.lapsing(view.time), weights.VANISHED)


def explain_bare_table(inquiry: Inquiry) -> None:
    story, view, site = inquiry.story, inquiry.view, inquiry.site
    if site in story.draws and not story.pile_at(site):
        seat = story.draws.index(site)
        gone = story._replace(drawn_out=story.drawn_out | {seat})
        if acts.last_draw(story, seat) >= view.hidden_from:  # The last card has been placed.
            gone = acts.count_out(gone, seat, view.time)
        inquiry.offer(story if view.same else gone)
        return
    inquiry.offer_as_seen(story._replace(aside=story.aside - {site}))
    explain_uncovering(inquiry)
    if story.pile_at(site):
        _whole_pile_gone(inquiry)
        if site in story.discards:
            seat = story.discards.index(site)
            drew = unseen_cards(inquiry, story, seat) if seat == story.position.to_move else ()
            for each in (story, *drew):
                inquiry.offer(acts.turn_over(each, seat, view.time))


def _whole_pile_gone(inquiry: Inquiry) -> None:
    story, site = inquiry.story, inquiry.site
    inquiry.offer_lapse(story, weights.OVERLOOKED)
    in_play = site in story.centre and not _is_finished(story, story.pile_at(site))
    inquiry.offer(story.vacating(site), weights.PICKED_UP + weights.UNFINISHED * in_play)


def _is_finished(story: Story, pile: Pile) -> bool:
    position = story.position
    deck, rules = position.game.deck(position.setup.options), acts.rules_of(story)
    takes_more = not pile[-1] or any(rules.building.centre_takes(pile[-1], card) for card in deck)
    return not takes_more or (rules.building.one_pile_a_suit and len(pile) * len(Suit) >= len(deck))


def _last_card_turned_down(inquiry: Inquiry, seat: int, cost: float) -> None:
    """It began a discard pile, which was turned over before anyone saw it lie."""
    story, time = inquiry.story, inquiry.view.time
    if (
        not story.position.seats[seat].discard
        and acts.rules_of(story).turns_over == "after the turn"
    ):
        skipped = story.with_draw(seat, inquiry.site).then(Skip(seat, time=time))
        inquiry.offer_lapse(skipped, cost + weights.PUT_BACK)


def explain_back(inquiry: Inquiry) -> None:
    """It is a draw pile: as it was, moved, or made by turning the discards over."""
    story, site, scene = inquiry.story, inquiry.site, inquiry.scene
    if story.pile_at(site):
        _whole_pile_gone(inquiry)
    elif site not in story.draws:
        inquiry.offer(story, weights.STRAY_BACK)
    for seat, old in enumerate(story.draws):
        if old == site:
            cost = 0.0
        elif site not in story.draws and (old is None or old in scene.bare or old in scene.hidden):
            cost = weights.NEW_PLACE + costs.own_pile(scene.places[site], seat, inquiry.draw_piles)
        else:
            continue
        if not story.pile_at(site):
            from_nowhere = seat in story.drawn_out and not story.position.seats[seat].draw
            inquiry.offer(story.with_draw(seat, site), cost + from_nowhere * weights.STRAY_BACK)
            if seat in story.drawn_out and seat == story.position.to_move:
                _last_card_turned_down(inquiry, seat, cost)
        if story.discards[seat] is None or inquiry.within_reach(story, story.discards[seat]):
            turned = acts.turn_over(story, seat, inquiry.view.time)
            inquiry.offer(turned and turned.with_draw(seat, site), cost)
