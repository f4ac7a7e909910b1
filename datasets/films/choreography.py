"""From actions to timed motions of hands and cards. Times are seconds."""

from collections.abc import Sequence

from juse.datasets.films import interludes
from juse.datasets.films.actions import Action, FilmPile, Purpose
from juse.datasets.films.behaviours import Behaviour, Director
from juse.datasets.films.layout import CLEARANCE, Pose
from juse.datasets.films.performance import Cards, Mover, towards
from juse.datasets.films.stage import TOUCH, Stage
from juse.datasets.shapes import pick

THINKING = (1.0, 2.5)  # seconds over a card on one's own pile: well inside the referee's 4
NOTICING = (2.0, 3.5)  # seconds before the table acts on a foul
NOTICING_A_DISCARD = (5.5, 7.0)  # seconds: any sooner, and it would have been mere thinking
IDLING = (2.0, 5.0)  # seconds that a hasty player's hand stays on a pile
RESTING = 60.0  # seconds that a hand is forgotten on a pile
HOVERING = (0.5, 1.5)  # seconds
LOOKING = (0.4, 1.1)  # seconds for which a real hand holds a drawn card still
LOOKED_AT = (0.6, 1.6)  # card widths in front of the draw pile
TOSS = (0.35, 0.55)  # seconds in the air
STRAIGHT_ON_SHARE = 0.5  # of a player's further moves, made without drawing the arm back
FURTHEST_DISCARD = 3.2  # card widths from its draw pile, towards the next seat
NOW_AND_THEN = 0.08  # of the moves at which a behaviour could be shown
SELDOM = 0.02


class Choreographer:
    """Stages one game, which begins at `clock`. `suit` is how many cards finish a centre pile."""

    def __init__(
        self, stage: Stage, director: Director, clock: float, game: int, suit: int | None
    ) -> None:
        self.clock = clock
        """When the last card was let go."""
        self._stage, self._rng, self._does = stage, stage.rng, director.sometimes
        self._game, self._suit, self._wants = game, suit, director.wants
        self._last: Action | None = None
        self._last_arm = stage.arms[0]
        self._lifted = clock
        self._child = int(self._rng.integers(len(stage.arms)))
        self._covering: tuple[Mover, Action] | None = None

    def perform(self, actions: Sequence[Action]) -> None:
        for at, action in enumerate(actions):
            begin, last = self._cue(action), self._last
            is_calm = at > 1 and last and last.purpose is Purpose.PLAY and not last.foul
            if is_calm and action.purpose is Purpose.PLAY and not self._covering:
                begin = self._between_moves(actions[at:], begin)
            self._act(action, begin)

    def _cue(self, action: Action) -> float:
        """Send the last player's arm away, unless it goes straight on, and say when to begin."""
        stage, last, arm, uniform = self._stage, self._last, self._last_arm, self._rng.uniform
        if last is None:
            return self.clock
        if action.purpose is Purpose.COLLECT and self._does(Behaviour.BRIEF_CAPTURE, 0.6):
            return self.clock
        if last.purpose is Purpose.LOOK or action.purpose is Purpose.COLLECT:
            stage.withdraw(arm)
            reach = stage.travel(arm.keys[0].at, stage.middle(last.target))
            return self.clock + uniform(*THINKING) - reach
        moved_on = action.purpose is Purpose.PLAY and action.source == last.target
        is_called = last.foul and (moved_on or action.purpose not in (Purpose.PLAY, Purpose.LOOK))
        if is_called or (last.purpose, action.purpose) == (Purpose.PLAY, Purpose.TAKE_BACK):
            stage.withdraw(arm)
            discarded = last.target == FilmPile("discard", last.seat)
            return self.clock + uniform(*(NOTICING_A_DISCARD if discarded else NOTICING))
        if arm.seat == action.seat and self._rng.random() < STRAIGHT_ON_SHARE:
            return self.clock
        pile = FilmPile(pick(self._rng, ("draw", "discard")), arm.seat)
        if stage.table[pile] and self._rng.random() < stage.manner.rest_share:
            stage.reach(arm, stage.middle(pile) + complex(*self._rng.normal(0, 0.3, 2)))
            stage.wait(arm, uniform(*IDLING))
            stage.free_at[pile] = arm.time
        stage.withdraw(arm)
        paying = last.purpose is action.purpose is Purpose.PENALTY
        return self.clock + (0.0 if paying else uniform(*stage.manner.gap))

    def _act(self, action: Action, begin: float) -> None:
        stage, last, arm = self._stage, self._last, self._stage.arms[action.seat]
        is_play, source, target = action.purpose is Purpose.PLAY, action.source, action.target
        if is_play and action.seat == self._child and source.kind != "hand":
            arm = self._neighbour(arm) if self._does(Behaviour.PARENT, 0.7) else arm
        earliest = self.clock
        follows = last and last.purpose is Purpose.PLAY and not last.foul and arm != self._last_arm
        if is_play and follows and not source.face_up and self._does(Behaviour.EARLY_LIFT, 0.2):
            begin, earliest = self._lifted - 0.6, self._lifted
        begin = max(begin, stage.free_at[source] - 0.5, stage.free_at[target] - 1)
        if action.purpose is Purpose.SET_ASIDE:
            joker = stage.lying(None, source, len(stage.table[source]))
            stage.table[source] += (joker,)
        many = None if action.purpose is Purpose.TURN_OVER else action.cards
        cards = stage.take(arm, source, many, begin, earliest, from_bottom=action.from_bottom)
        self._lifted = arm.time
        if action.card:
            cards = (cards[0]._replace(card=action.card),)
        if action.shuffled:
            cards = interludes.shuffle(stage, arm, cards)
        tossed_in = None
        if is_play and not self._covering:
            self._choose_discard_place(action)
            arm, cards = self._on_the_way(action, arm, cards)
            if source.kind != "hand" and self._does(Behaviour.TOSS, 2 * NOW_AND_THEN):
                tossed_in = self._rng.uniform(*TOSS)
        self.clock = stage.put(
            arm,
            cards,
            target,
            under=action.to_bottom or action.purpose is Purpose.TURN_OVER,
            over=stage.table[source] * action.from_bottom,
            earliest=self.clock + 2 * TOUCH,
            tossed_in=tossed_in,
        )
        self._last, self._last_arm = action, arm
        if action.event is not None:
            stage.show.plays[self._game, action.event] = self._lifted, self.clock
        if self._covering and self._covering[1] is action:
            cover, self._covering = self._covering[0], None
            stage.wait(cover, self.clock + 0.4 - cover.time)
            stage.withdraw(cover)

    def _on_the_way(self, action: Action, arm: Mover, cards: Cards) -> tuple[Mover, Cards]:
        """A card may be looked at, hover over another pile, or change hands."""
        stage = self._stage
        if arm.stays and action.source.kind == "draw":
            ahead = complex(self._rng.uniform(*LOOKED_AT), self._rng.normal(0, 0.4))
            spot = cards[-1].centre + towards(arm.shoulder, cards[-1].centre) * ahead
            cards = stage.lift_to(arm, cards, spot, face_up=True)
            stage.hold(arm, cards, self._rng.uniform(*LOOKING))
        if (faces := self._face_up(but=action)) and self._does(Behaviour.HOVER, NOW_AND_THEN):
            cards = stage.lift_to(arm, cards, stage.middle(pick(self._rng, faces)), face_up=True)
            stage.hold(arm, cards, self._rng.uniform(*HOVERING))
        is_far = abs(stage.middle(action.target) - arm.shoulder) > 10
        if is_far and action.source.kind != "hand" and self._does(Behaviour.PASSED_ON, 0.2):
            helper = self._neighbour(arm)
            between = (arm.keys[0].at + helper.keys[0].at) / 6
            cards = stage.lift_to(arm, cards, between, face_up=True)
            stage.reach(helper, stage.grip(helper, between), self._lifted, arm.time)
            stage.hold(arm, cards, helper.time - arm.time)
            stage.withdraw(arm)
            return helper, cards
        return arm, cards

    def _choose_discard_place(self, action: Action) -> None:
        stage, own = self._stage, FilmPile("discard", action.seat)
        if action.target != own or any(pile == own and c for _, pile, c in stage.show.changes):
            return
        home = stage.places[FilmPile("draw", action.seat)]
        way = stage.places[FilmPile("draw", self._neighbour(stage.arms[action.seat]).seat)].centre
        way = (way - home.centre) * 0.45
        way *= min(1, FURTHEST_DISCARD / abs(complex(*way)))
        at = complex(*(home.centre + way))
        others = (pile for pile in stage.places if pile != own)
        is_clear = all(abs(stage.middle(pile) - at) > 1.6 for pile in others)
        if is_clear and self._does(Behaviour.BETWEEN_SEATS, 0.3):
            stage.places[own] = Pose(home.centre + way, home.angle)

    def _between_moves(self, coming: Sequence[Action], begin: float) -> float:
        """Whatever else the table does before the next move. Returns when that begins."""
        stage, does, action = self._stage, self._does, coming[0]
        seat = pick(self._rng, [arm.seat for arm in stage.arms if arm.seat != action.seat])
        idle = stage.other_arms[seat]
        if does(Behaviour.HEAD, SELDOM / 2):
            interludes.lean_in(stage, seat, begin)
        if idle.time > begin or not (faces := self._face_up()):
            return begin
        pile = pick(self._rng, faces)
        again = [later for later in coming[1:3] if later.target == action.target]
        plain = all(each.purpose is Purpose.PLAY and not each.foul for each in coming[:3])
        if again and plain and does(Behaviour.UNDER_ONE_HAND, 0.3):
            interludes.rest_on(stage, idle, action.target, begin, 0)
            self._covering = idle, again[-1]
        elif does(Behaviour.TWO_REACH, NOW_AND_THEN):
            feint = pick(self._rng, (action.target, FilmPile("draw", seat), pile))
            stage.reach(idle, stage.middle(feint if feint in stage.places else pile), begin + 0.5)
            stage.wait(idle, self._rng.uniform(0.2, 0.8))
            stage.withdraw(idle)
        elif does(Behaviour.RESTING_HAND, 0):
            pile = max(faces, key=lambda pile: _first_use(pile, coming))
            interludes.forget_hand_on(stage, pile, begin, RESTING)
        elif (spot := self._place_for_a_mug(pile)) and does(Behaviour.MUG, 0):
            interludes.bring_mug(stage, seat, spot, begin)
        else:
            return self._tidy(pile, coming, begin)
        return begin

    def _tidy(self, pile: FilmPile, coming: Sequence[Action], begin: float) -> float:
        stage, does, wanted = self._stage, self._does, self._rng.random()
        needed = {action.source for action in coming}  # A card may yet be taken back.
        finished = [p for p in self._face_up() if self._is_finished(p) and p not in needed]
        if pile.kind == "discard" and stage.table[FilmPile("draw", pile.number)] and wanted < 0.3:
            pile = FilmPile("draw", pile.number)
        arm = stage.other_arms[pile.number if pile.kind != "centre" else self._last_arm.seat]
        if max(arm.time, stage.free_at[pile]) > begin + 1 or not stage.is_in_view(pile):
            return begin
        if finished and does(Behaviour.PUT_AWAY, 1):
            return interludes.put_away(stage, arm, finished[0], begin, removed=wanted < 0.5)
        if len(stage.table[pile]) > 1 and does(Behaviour.SQUARED, NOW_AND_THEN):
            return interludes.square_up(stage, arm, pile, begin)
        if pile.kind != "centre" and does(Behaviour.PICKED_UP, SELDOM):
            return interludes.pick_up(stage, arm, pile, begin)
        for behaviour, place in (
            (Behaviour.SLID, interludes.somewhere_near),
            (Behaviour.SPREAD, interludes.against),
        ):
            if self._wants(behaviour) and (to := place(stage, pile)) and does(behaviour, SELDOM):
                return interludes.slide(stage, arm, pile, to, begin)
        return begin

    def _place_for_a_mug(self, near: FilmPile) -> Pose | None:
        if not self._wants(Behaviour.MUG):
            return None
        spot = interludes.somewhere_near(self._stage, near, CLEARANCE * 0.8, 5.0)
        return (
            spot if spot and abs(complex(*spot.centre) - self._stage.middle(near)) > 1.6 else None
        )

    def _is_finished(self, pile: FilmPile) -> bool:
        return pile.kind == "centre" and len(self._stage.table[pile]) == self._suit

    def _face_up(self, but: Action | None = None) -> list[FilmPile]:
        left_out = (but.source, but.target) if but else ()
        return [
            pile
            for pile, cards in self._stage.table.items()
            if cards and cards[-1].face_up and pile.kind in ("centre", "discard")
            if pile not in left_out
        ]

    def _neighbour(self, arm: Mover) -> Mover:
        return self._stage.arms[(arm.seat + 1) % len(self._stage.arms)]


def _first_use(pile: FilmPile, actions: Sequence[Action]) -> int:
    uses = (at for at, action in enumerate(actions) if pile in (action.source, action.target))
    return next(uses, len(actions))
