"""The things that hands do to cards. Each takes a story one act further, or gives `None`."""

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
from juse.referee.shedding import Shedding
from juse.vision.scene.observations import Site
from juse.vision.tracking import costs, weights
from juse.vision.tracking.story import Story, Told

RETOLD = 40  # events back within which an unread card is named where it was played
FEW_CARDS = 3  # a draw pile that is believed to hold no more than this may really be used up


def rules_of(story: Story) -> Shedding:
    rules = story.position.game.rules
    assert isinstance(rules, Shedding)
    return rules


def target_at(story: Story, site: Site) -> Target:
    if site in story.discards:
        return DiscardPile(story.discards.index(site))
    pile = story.pile_at(site)
    return Centre(pile[-1]) if pile else NewPile()


def site_of(story: Story, to: Target | None) -> Site | None:
    """Where a card would go. A new centre pile could be anywhere."""
    if isinstance(to, DiscardPile):
        return story.discards[to.seat]
    tops = story.position.centre_tops
    return story.centre[tops.index(to.top)] if isinstance(to, Centre) and to.top in tops else None


def place(
    story: Story, seat: int, card: Card | None, source: Source, site: Site, time: float
) -> Story | None:
    """Put a card on the pile at `site`, or begin a centre pile there."""
    to, before = target_at(story, site), story.position.centre
    origin = story.discards[seat] if source is Source.DISCARD else None
    if site in story.lifted or site == origin:
        return None
    after = story.then(Place(seat, card, to, source, time=round(time, 2)), site)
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
    if isinstance(to, NewPile) and after.has_fouled_since(story):
        cost += weights.NEW_PILE_FOUL * (after.position.fouls[-1].kind is FoulKind.DOES_NOT_FIT)
    if isinstance(to, DiscardPile) and to.seat != seat and not story.pile_at(site):
        cost += costs.OPENS_WRONGLY * (not story.has_moved)
    if to != DiscardPile(seat) and story.pile_at(site)[-1:] == (None,):
        cost += weights.WILDCARD
    after = after._replace(lifted=lifted, unchecked=unchecked, cost=cost)
    if origin and _is_paid_but_stands(story) and card == story.position.fouls[-1].card:
        after = after.costing(weights.LEFT_UNCORRECTED)
    is_bare = source is Source.DRAW or not after.position.seats[seat].discard
    if is_bare and seat in after.drawn_out:
        return count_out(after, seat, time)
    return after


def uncovered(story: Story, seat: int, card: Card | None) -> Story:
    """Name the card that a play has left on top of a discard pile, if it was not known."""
    if card is None or story.position.seats[seat].discard[-1:] != (None,) or story.last is None:
        return story
    shown = story.then(Shows(seat, card, time=story.last.event.time))
    return shown._replace(unchecked=story.unchecked) if shown else story


def emptied(story: Story, seat: int, time: float) -> Story:
    """A discard pile that held any number of unknown cards has been seen to hold none."""
    own = story.position.seats[seat]
    if not own.deep or len(own.discard) > 1 or story.discards[seat] in story.lifted:
        return story
    shown = story.then(Shows(seat, empty=True, time=time))
    return shown._replace(unchecked=story.unchecked) if shown else story


def picked_up(story: Story) -> list[int]:
    """The seats whose discard pile is off the table."""
    piles = enumerate(zip(story.discards, story.position.seats, strict=True))
    return [seat for seat, (site, own) in piles if site is None and len(own.discard) > own.deep]


def count_out(story: Story, seat: int, time: float) -> Story:
    """Tell the engine that a draw pile is used up, unless its owner must be holding it."""
    piles = story.position.seats[seat]
    if piles.drawn_out or len(piles.draw) > FEW_CARDS:
        return story
    return story.then(Recount(seat, 0, time=round(time, 2))) or story


def forfeit(story: Story, time: float) -> Story | None:
    """Ti Vitti's penalty, which moves the offender's own faces."""
    foul = story.position.fouls[-1] if story.position.fouls else None
    if foul is None or foul.givers or foul.paid or not challenge(story.position):
        return None
    return story.then(Penalty(foul.seat, time=round(time, 2)))


def turn_over(story: Story, seat: int, time: float) -> Story | None:
    site = story.discards[seat]
    if not story.position.seats[seat].discard or rules_of(story).turns_over == "never":
        return None
    seen_gone = seat in story.drawn_out
    before = count_out(story, seat, time) if seen_gone else story.costing(weights.TURNED_UNSEEN)
    if site in story.lifted and story.pile_at(site):
        before = before.costing(weights.STILL_LIFTED)
    after = before.then(TurnOver(seat, time=round(time, 2)))
    return after and after.putting_down(site)._replace(drawn_out=after.drawn_out - {seat})


def last_landing(story: Story) -> Site | None:
    """Where the card lies that a take-back would lift."""
    frame = story.position.history
    if frame is None:
        return None
    to = frame.move.to
    return site_of(story, to if isinstance(to, DiscardPile) else Centre(frame.move.card))


def take_back(story: Story, time: float) -> Story | None:
    site = last_landing(story)
    after = story.then(Undo(time=round(time, 2)))
    if after is None:
        return None
    for told in takewhile(lambda told: not isinstance(told.event, Place | Undo), story.told()):
        frame, event = story.position.history, told.event
        if isinstance(event, TurnOver) and frame and event.seat != frame.move.seat:
            after = turn_over(after, event.seat, time) or after  # An undo would turn it back.
    due = challenge(story.position) or _is_paid_but_stands(story)
    after = after.costing(weights.TAKEN_BACK if due else weights.TAKEN_BACK_FOR_NOTHING)
    return after.putting_down(site)


def _is_paid_but_stands(story: Story) -> bool:
    return any(foul.paid and not foul.put_right for foul in story.position.fouls[-1:])


def just_taken_back(story: Story) -> Place | None:
    """The play whose card may still be in its owner's hand."""
    for told in islice(story.told(), 12):
        if isinstance(told.event, Place):
            break
        if isinstance(told.event, Undo) and (frame := told.before.history) and frame.move.to:
            return Place(frame.move.seat, frame.move.card, frame.move.to, frame.move.source)
    return None


def name_top(story: Story, site: Site, card: Card) -> Story | None:
    """Tell the story again, with a name for the unread card that was last put on a pile."""
    recent = list(islice(story.told(), RETOLD))
    depth = next((n for n, told in enumerate(recent) if told.site == site), None)
    if depth is None or not isinstance(play := recent[depth].event, Place) or play.card:
        return None
    retold = story
    for told in recent[: depth + 1]:
        retold = retold.without(told)
    again = retold.then(replace(play, card=card), site)
    for told in reversed(recent[:depth]):
        again = again and again.then(told.event, told.site)
    if again is None or len(again.centre) != len(story.centre):
        return None
    return again._replace(centre=story.centre, unchecked=story.unchecked)


def undecided(story: Story) -> Told | None:
    """The last play, if it turned a card onto its owner's pile and nothing has happened since."""
    told = next((told for told in story.told() if not isinstance(told.event, Recount)), None)
    if told and isinstance(play := told.event, Place) and play.to == DiscardPile(play.seat):
        return told
    return None


def last_draw(story: Story, seat: int) -> float:
    """When `seat` last placed a card from their draw pile, if that was in the last few moves."""
    for told in islice(story.told(), 12):
        play = told.event
        if isinstance(play, Place) and (play.seat, play.source) == (seat, Source.DRAW):
            return play.time or 0.0
    return -1.0
