"""How likely it is that a foul in the likeliest story was really made."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from juse.referee import Call, DiscardPile, Foul, FoulKind, Place
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking import costs, weights
from juse.vision.tracking.calls import holds
from juse.vision.tracking.clues import InSight
from juse.vision.tracking.fit import POOR
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.arrivals import LONG_HIDDEN
from juse.vision.tracking.shortlist import MOST_STORIES
from juse.vision.tracking.story import COMPARED, Cause, Story

SURE = 0.95  # the chance from which a foul is called
LIKELY = 0.25  # and from which the table is asked about it
LAPSE_WITHIN = 4.0  # seconds round a foul in which all should be accounted for
SEEN_AGAIN = 0.5  # seconds after a gap in which what was done in it comes to light
STRAY_MATTERS = 30.0  # seconds for which a face that no move explains may be a pile unknown to us
JUST_BEFORE = 20.0  # seconds
OPENING = 60  # events, in which every player has moved
MOST_COUNTED = 3
OF_TURNS = (FoulKind.OUT_OF_TURN, FoulKind.EXTRA_DRAW, FoulKind.DREW_TOO_SOON)
UNEXPLAINED = (Cause.UNEXPLAINED, Cause.PICKED_UP)

Doubt = tuple[float, float]
"""One of `weights`, and how far it applies."""


@dataclass
class Suspicion:
    """Each share is of some stories' belief, against that of the stories which hold the foul."""

    foul: Foul
    innocent: float = 0.0
    unseen: float = 0.0
    """Those of the innocent that have a lapse nearby."""
    other_foul: float = 0.0
    pruned: float = 0.0
    once_innocent: float = 0.0
    once_unseen: float = 0.0
    mean_cost: float = 0.0
    """Of the moves before it."""
    ripe_since: float | None = None
    is_called: bool = False
    doubts: Sequence[Doubt] = ()
    factors: Sequence[Doubt] = ()

    @property
    def chance(self) -> float:
        against = sum(amount * math.exp(-weight) for weight, amount in self.doubts)
        return 1 / (1 + against * math.exp(sum(weight * amount for weight, amount in self.factors)))

    def weigh(self, stories: Sequence[Story]) -> None:
        call, made, guilty = Call.of(self.foul), self.foul.time or 0, 0.0
        innocent = unseen = other_foul = 0.0
        for story in stories:
            share = math.exp(stories[0].cost - story.cost)
            if holds(story, call):
                guilty += share
            elif any((f.seat, f.time) == (call.seat, call.time) for f in story.position.fouls[-2:]):
                other_foul += share
            else:
                innocent += share
                unseen += share * any(abs(at - made) < 2 * LAPSE_WITHIN for at, _ in story.lapses)
        self.innocent, self.unseen = innocent / guilty, unseen / guilty
        self.other_foul = other_foul / guilty
        if len(stories) >= MOST_STORIES:
            self.pruned = max(self.pruned, math.exp(stories[0].cost - stories[-1].cost) / guilty)

    def reconsider(self, story: Story, table: InSight, now: float, *, is_ambiguous: bool) -> None:
        """Nothing that is about to be seen could still explain the foul away."""
        made = self.foul.time or 0
        self.ripe_since = self.ripe_since or now
        gaps = [(start, end + SEEN_AGAIN) for start, end in table.blind]
        wrong = wrong_piles(story, table.views, table.hidden)
        is_of_turns = self.foul.kind in OF_TURNS or not self.foul.move
        near = [
            (round(at, 2), cause) for at, cause in story.lapses if abs(at - made) < LAPSE_WITHIN
        ]
        unexplained = [at for at, cause in near if cause in UNEXPLAINED]
        self.once_innocent = max(self.once_innocent, self.innocent - self.unseen)
        self.once_unseen = max(self.once_unseen, self.unseen)
        self.doubts = [
            (weights.IN_ANY_CASE, 1),
            (weights.IF_INNOCENT_STORIES, self.innocent),
            (weights.IF_OTHER_FOUL, self.other_foul),
            (weights.IF_ONCE_INNOCENT, self.once_innocent),
            (weights.IF_ONCE_UNSEEN, self.once_unseen),
            (weights.IF_PRUNED, self.pruned),
            (weights.IF_MADE_UNSEEN, any(start < made < end for start, end in gaps)),
            (weights.IF_OF_TURNS, is_of_turns),
            (weights.IF_AFTER_A_LAPSE, any(at <= made for at in unexplained)),
            (weights.IF_BEFORE_A_LAPSE, any(at > made for at in unexplained)),
            (weights.IF_NEAR_UNSEEN_MOVE, any(cause is Cause.UNSEEN_MOVE for _, cause in near)),
            (weights.IF_GLIMPSED, (made, Cause.GLIMPSED) in near),
            (weights.IF_LONG_HIDDEN, (made, Cause.LONG_HIDDEN) in near and not is_of_turns),
            (weights.IF_TURN_LONG_HIDDEN, (made, Cause.LONG_HIDDEN) in near and is_of_turns),
            (weights.IF_RESTS_ON_HIDDEN, _rests_on_hidden(self.foul, story, table.hidden)),
            (weights.IF_TURN_UNKNOWN, is_of_turns and _is_turn_unknown(made, story, gaps)),
            (weights.IF_MAY_BE_OUT, _may_be_out(self.foul.due, story)),
            (weights.IF_POOR_FIT, self.mean_cost > POOR),
            (
                weights.IF_WRONG_PILE,
                any(story.pile_at(s) or made - STRAY_MATTERS < table.views[s].time for s in wrong),
            ),
            (weights.IF_PILE_AT_A_SEAT, _has_centre_pile_at_a_seat(story, table.views)),
            (weights.IF_OTHER_READING, is_ambiguous),
        ]
        self.factors = [*self._factors(story)]

    def _factors(self, story: Story) -> Iterator[Doubt]:
        foul, position = self.foul, story.position
        made, movers = foul.time or 0, {play.seat for play, _ in story.plays(OPENING)}
        earlier = sum(0 < made - (other.time or 0) < JUST_BEFORE for other in position.fouls)
        yield weights.WHEN_UNTIDY, min(MOST_COUNTED, max(0, self.mean_cost - costs.UNREAD))
        yield weights.WHEN_AFTER_FOULS, min(MOST_COUNTED, earlier)
        yield (
            weights.WHEN_SEATS_UNPROVEN,
            position.index < OPENING and len(movers) < len(story.draws),
        )
        yield weights.WHEN_PILE_HELD, None in story.draws and not position.game.hand_size
        yield weights.WHEN_JOINED_LATE, position.setup.start is not None
        yield weights.WHEN_PUT_RIGHT, foul.put_right or foul.paid
        yield weights.WHEN_DISCARDED, bool(foul.move and foul.move.to == DiscardPile(foul.seat))


def _rests_on_hidden(foul: Foul, story: Story, hidden: Mapping[Site, float]) -> bool:
    """The pile that should have had a card, or that shows whose turn it was, is still unseen."""
    if story.position.game.hand_size:
        return False
    needed = [acts.site_of(story, play.to) for play in foul.right if isinstance(play, Place)]
    needed += [] if foul.due is None else [story.discards[foul.due]]
    made = foul.time or 0
    return bool(acts.picked_up(story)) or any(
        hidden.get(site or 0, made) < made - LONG_HIDDEN for site in needed
    )


def _has_centre_pile_at_a_seat(story: Story, views: Mapping[Site, View]) -> bool:
    scenes = ((site, views[site].scene) for site in story.centre if site and site in views)
    return any(
        math.dist(scene.places[site], scene.places[draw]) < costs.OWN_PILE_WITHIN
        for site, scene in scenes
        for draw in story.draws
        if draw and draw in scene.places
    )


def _may_be_out(seat: int | None, story: Story) -> bool:
    """Their cards are not on the table, and no count says that they have any."""
    if seat is None or story.draws[seat] is not None:
        return False
    return not story.position.seats[seat].draw


def _is_turn_unknown(made: float, story: Story, gaps: Iterable[tuple[float, float]]) -> bool:
    """After a gap or a lapse, it takes a move to tell."""
    ends = [end for start, end in gaps if start < made]
    since = max(
        [*ends, *(at for at, cause in story.lapses if at < made and cause in UNEXPLAINED)],
        default=-1,
    )
    return since >= 0 and not any(
        since < (play.time or 0) < made for play, _ in story.plays(2 * COMPARED)
    )


def wrong_piles(
    story: Story, views: Mapping[Site, View], hidden: Mapping[Site, float]
) -> set[Site]:
    """The sites in sight that do not show what the story has there."""
    wrong = set()
    for site, view in views.items():
        pile = story.pile_at(site)
        if site in hidden or site in story.aside:
            continue
        if view.showing is not Showing.FACE:
            is_deep = (
                site in story.discards and story.position.seats[story.discards.index(site)].deep
            )
            is_wrong = len(pile) > is_deep
        elif pile:
            is_wrong = bool(view.sure_card) and costs.reading(pile[-1], view.odds) > costs.MISFIT
        else:
            is_wrong = bool(view.sure_card)
        if is_wrong:
            wrong.add(site)
    return wrong
