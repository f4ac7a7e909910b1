"""What the tracker must be told about the shedding games."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import mean

from juse.referee import DiscardPile, Foul, FoulKind, Source
from juse.vision.geometry import Point, middle
from juse.vision.scene.observations import Showing, Site, View, Visit
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.clues import Clue, InSight
from juse.vision.tracking.hypotheses.game_model import LANDED_FOR, LONGEST_WAIT, OF_TURNS, GameTerms
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.seats import side_of
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.arrivals import PAUSED_FOR, explain_face
from juse.vision.tracking.shedding.departures import explain_back, explain_bare_table
from juse.vision.tracking.shedding.explainer import SheddingExplainer
from juse.vision.tracking.shedding.opening import (
    OWN_PLACE,
    SeatGuess,
    lone_faces,
    openings,
    places_of,
    showing,
)
from juse.vision.tracking.shedding.payments import explain_visit

FIRST_TURN = 6  # events
PAUSE = 2.0  # seconds: a dealer does not stop so long before the centre is complete
PUZZLING = 5.5  # the cost of a move from which it may have been made by somebody not yet known
PILE_IN_HAND = 8.0  # seconds for which a call waits for a discard pile to be put down
STRANGE_ARM = 0.3  # the cost from which an arm may not be a known player's
USUAL_RADIUS = 4.0  # card widths from the middle of a table to a draw pile


class SheddingModel:
    def __init__(self, terms: GameTerms) -> None:
        self._terms = terms
        self._thinking_time = (
            ThinkingTime(math.inf) if terms.game.moves_on_from_own_pile else terms.thinking_time
        )
        self._seatings = [SeatGuess()]
        self._opening: Mapping[Site, View] = {}

    def is_dealt(
        self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis | None
    ) -> bool:
        before, game = opening.get(view.site), self._terms.game
        had_back = before is not None and before.showing is Showing.BACK
        room = max(map(game.dealt_to_centre, game.players)) - len(showing(opening, Showing.FACE))
        if hypothesis and room < 0:
            return False  # More lies face up than any deal turns up: the game is under way.
        plays = hypothesis.plays(4 * FIRST_TURN) if hypothesis else []
        if hypothesis and plays:  # Was it the deck that gave those cards?
            all_from_here = {hypothesis.draws[play.seat] for play, _ in plays} == {view.site}
            return view.showing is Showing.NOTHING and all_from_here and len(plays) <= room
        if before and before.showing is Showing.FACE:
            return False
        if (view.showing is Showing.BACK) != had_back:
            return True
        if view.showing is not Showing.FACE:
            return False
        places, at = places_of(opening), view.scene.places[view.site]
        apart = (math.dist(at, places[site]) for site in showing(opening, Showing.BACK))
        is_first = not showing(opening, Showing.FACE)
        lacking = self._lacking(opening)
        is_prompt = view.time < max((v.time for v in opening.values()), default=0) + PAUSE
        is_dealing = any(each.is_new_face and each.arms for each in opening.values())
        if not is_prompt and (lacking == 0 or not (is_first or (is_dealing and lacking))):
            return False
        if lacking and lacking > 0 and is_prompt:
            return True
        return room > 0 and (is_first or min(apart, default=math.inf) > costs.CENTRE_BEYOND)

    def _lacking(self, opening: Mapping[Site, View]) -> int | None:
        """Cards still to be dealt to the centre, if the backs are a fit number of players."""
        game, seats = self._terms.game, len(showing(opening, Showing.BACK))
        faces = len(showing(opening, Showing.FACE))
        return game.dealt_to_centre(seats) - faces if seats in game.players else None

    def was_there(self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis) -> bool:
        places = view.scene.places
        taken = [
            site for site in (*hypothesis.draws, *hypothesis.discards, *hypothesis.centre) if site
        ]
        return (
            view.showing is Showing.BACK
            and not hypothesis.is_seated
            and len(hypothesis.draws) < (len(self._terms.names) or self._terms.game.players[-1])
            and not view.scene.bare & set(hypothesis.draws)
            and all(math.dist(places[view.site], places[site]) > OWN_PLACE for site in taken)
        )

    def openings(self, opening: Mapping[Site, View], early: Sequence[Clue]) -> list[Hypothesis]:
        if not early:
            lone = tuple(lone_faces(opening).values())
            guesses = [(), lone, *combinations(lone, max(0, len(lone) - 1))]
            self._seatings = [SeatGuess(holders=holders) for holders in dict.fromkeys(guesses)]
        self._opening = opening
        return [
            hypothesis
            for each in self._seatings
            for hypothesis in openings(self._terms, each, opening)
        ]

    def reseat(self, view: View, before: Sequence[Hypothesis], after: Sequence[Hypothesis]) -> bool:
        if not view.is_new_face or (after and after[0].cost - before[0].cost < PUZZLING):
            return False
        best = after[0].seating if after else self._seatings[-1]
        assert isinstance(best, SeatGuess)
        guesses = []
        played = (play for hypothesis in after[:1] for play, _ in hypothesis.plays(2))
        movers = (play.seat for play in played if (play.time or 0) >= view.hidden_from)
        if not any(after[0].draws[seat] is None for seat in movers):
            others = dict.fromkeys([best, best._replace(holders=best.holders[:-1])])
            homes = ((known, self._new_home(view, known)) for known in others)
            guesses += [known._replace(holders=(*known.holders, at)) for known, at in homes if at]
        if after and (idle := _passed_over(after[0], view)) is not None:
            draw, home = after[0].draws[idle], after[0].homes[idle]
            holders = tuple(other for other in best.holders if other != home)
            guesses.append(SeatGuess(best.spare | {draw} if draw else best.spare, holders))
        for at in _room_beside_the_offender(after[0], view) if after else ():
            guesses.append(best._replace(holders=(*best.holders, at)))
        guesses = [guess for guess in guesses if guess not in self._seatings]
        alive = {hypothesis.seating for hypothesis in after} or {best}
        self._seatings = [each for each in self._seatings if each in alive] + guesses
        return bool(guesses)

    def _new_home(self, view: View, seating: SeatGuess) -> Point | None:
        """Where the arm at a view comes from, if nobody is known to sit there."""
        places, at = places_of(self._opening), view.scene.places[view.site]
        homes = [*(places[site] for site in showing(self._opening, Showing.BACK)), *seating.holders]
        if view.arm is None or len(homes) >= self._terms.game.players[-1]:
            return None
        dealt = [places[site] for site in showing(self._opening, Showing.FACE)]
        centre = middle([*dealt, *dealt, *homes] if dealt else [*homes, at])
        radius = max(USUAL_RADIUS, mean([math.dist(centre, home) for home in homes] or [0]))
        home = complex(*centre) + radius * side_of(at, view.arm, centre, radius + costs.BODY_BEHIND)
        lone = [
            face
            for face in dealt
            if abs(home - complex(*face)) < OWN_PLACE and math.dist(face, centre) > OWN_PLACE
        ]
        new = min(lone, key=lambda face: abs(home - complex(*face)), default=(home.real, home.imag))
        is_apart = all(math.dist(new, other) > costs.CENTRE_BEYOND for other in homes)
        is_nobodys = all(cost > STRANGE_ARM for cost in costs.movers(view, (*homes, new))[:-1])
        return new if is_apart and is_nobodys else None

    def seats(self, hypothesis: Hypothesis, places: Mapping[Site, Point]) -> Sequence[Point | None]:
        return hypothesis.seats_at(places)

    def may_be_a_move(self, view: View) -> bool:
        return view.is_new_face

    def explain(self, hypothesis: Hypothesis, clue: View | Visit, shortlist: Shortlist) -> None:
        if not isinstance(clue, View):
            explain_visit(hypothesis, clue, shortlist)
            return
        explainer = SheddingExplainer(hypothesis, clue, shortlist)
        if clue.same and clue.site not in hypothesis.unchecked:
            shortlist.keep(
                hypothesis.costing(
                    weights.REPEATED * min(explainer.misfit(hypothesis), weights.LOST_A_PILE)
                )
            )
        elif clue.showing is Showing.FACE:
            explain_face(explainer, self._thinking_time)
        elif clue.showing is Showing.BACK:
            explain_back(explainer)
        else:
            explain_bare_table(explainer)

    def is_ripe(self, foul: Foul, hypothesis: Hypothesis, table: InSight, now: float) -> bool:
        made, told, hidden = foul.time or 0, acts.undecided(hypothesis), table.hidden
        site = next(
            (at.site for play, at in hypothesis.plays(FIRST_TURN) if play.time == made), None
        )
        has_gone = site is not None and hypothesis.pile_at(site)[-1:] != (foul.card,)
        if now - made < PAUSED_FOR + LANDED_FOR * has_gone and (
            has_gone or site in (*table.handled, *hidden)
        ):
            return False  # The card may only have stopped there, on its way.
        if acts.picked_up(hypothesis) and now - made < PILE_IN_HAND:
            return False
        if _may_be_moved_on(foul, hypothesis, now):
            return False
        if told and told.event.time == foul.time and foul.move:
            own, due = (
                hypothesis.discards[foul.seat],
                made + self._thinking_time.with_seat(foul.seat),
            )
            overdue, in_hand = (
                now - due,
                own in hypothesis.lifted or hidden.get(own or -1, now) < due,
            )
            if overdue <= (LONGEST_WAIT if in_hand else 0):
                return False
        is_first_turn = len({play.seat for play, _ in hypothesis.plays(FIRST_TURN)}) < 2
        if is_first_turn and hypothesis.position.index < FIRST_TURN and now - made < LONGEST_WAIT:
            return False  # The dealer may still be turning up the centre.
        is_whole_pile = (
            foul.move
            and foul.move.source is Source.DISCARD
            and not hypothesis.position.seats[foul.seat].discard
        )
        if is_whole_pile and foul.kind is FoulKind.OUT_OF_TURN and now - made < LONGEST_WAIT:
            return False  # The cards may be being gathered.
        face_up = (*hypothesis.discards, *hypothesis.centre)
        unseen = any(since < made and site in face_up for site, since in hidden.items())
        return now - made > (LONGEST_WAIT if unseen else LANDED_FOR)


def _may_be_moved_on(foul: Foul, hypothesis: Hypothesis, now: float) -> bool:
    """A card that has only just left its owner's pile may be on its way to the right place."""
    last = hypothesis.last.event.time if hypothesis.last else None
    is_latest = any(play.time == foul.time for play, _ in hypothesis.plays(FIRST_TURN)[:1])
    is_discard = foul.move is not None and foul.move.to == DiscardPile(foul.seat)
    return is_discard and is_latest and last != foul.time and now < (last or 0) + PAUSE


def _room_beside_the_offender(hypothesis: Hypothesis, view: View) -> list[Point]:
    """A second move in a row may be that of a neighbour who holds their pile, and is unknown."""
    foul = hypothesis.position.fouls[-1] if hypothesis.position.fouls else None
    if foul is None or foul.kind not in OF_TURNS or (foul.time or 0) < view.hidden_from:
        return []
    if [play.seat for play, _ in hypothesis.plays(FIRST_TURN)[:2]] != [foul.seat] * 2:
        return []
    homes = hypothesis.seats_at(view.scene.places)
    own, beside = homes[foul.seat], (homes[(foul.seat + step) % len(homes)] for step in (-1, 1))
    return [middle([own, home]) for home in beside if math.dist(own, home) > 1.5 * OWN_PLACE]


def _passed_over(hypothesis: Hypothesis, view: View) -> int | None:
    """A seat that has never moved, if this view's move has skipped it."""
    foul = hypothesis.position.fouls[-1] if hypothesis.position.fouls else None
    if foul is None or foul.kind is not FoulKind.OUT_OF_TURN or foul.due is None:
        return None
    has_moved = any(play.seat == foul.due for play, _ in hypothesis.plays(200))
    return None if has_moved or (foul.time or 0) < view.hidden_from else foul.due
