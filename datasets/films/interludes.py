"""What goes on at a table besides the moves. Each takes a time, and returns when play goes on."""

from itertools import zip_longest

import numpy as np

from juse.datasets.films.actions import FilmPile, Piles
from juse.datasets.films.cover import ARM
from juse.datasets.films.layout import CLEARANCE, Pose, free_place
from juse.datasets.films.performance import OPEN, Cards, Key, Mover, point, towards
from juse.datasets.films.stage import TOUCH, Stage
from juse.datasets.shapes import heading

DECK = FilmPile("deck")
DEALING_A_CARD = 0.22  # seconds
SHUFFLES = 4
BESIDE = 1.45  # card widths that a slid pile keeps from the others
SPREAD_TO = 0.9  # card widths between the middles of two piles that have run into each other
ROOM = 1.3  # card widths from the picture's edge within which nothing is moved


def shuffle(stage: Stage, arm: Mover, cards: Cards) -> Cards:
    """The cards end face down in the air."""
    home = cards[-1].centre
    for turn in range(SHUFFLES):
        aside = towards(home, arm.shoulder) * (0.6 + 0.4j * (-1) ** turn)
        cards = stage.lift_to(arm, cards, home + aside, face_up=False)
    return cards


def bring_deck(stage: Stage, dealer: int, deck: Cards, time: float) -> float:
    """The dealer fetches the deck from out of the picture."""
    arm, hand = stage.arms[dealer], FilmPile("hand", dealer)
    away = stage.middle(hand) - stage.middle(DECK)
    stage.change(hand, tuple(card._replace(centre=card.centre + away) for card in deck), time)
    return stage.put(arm, stage.take(arm, hand, None, time), DECK)


def deal(stage: Stage, dealer: int, dealt: Piles, time: float) -> float:
    """Shuffle the deck, and toss the cards out one at a time: the players' first."""
    arm = stage.arms[dealer]
    stage.put(arm, shuffle(stage, arm, stage.take(arm, DECK, None, time)), DECK)
    hands = [[(pile, c) for c in cards] for pile, cards in dealt.items() if pile.kind != "centre"]
    centre = [(pile, c) for pile, cards in dealt.items() if pile.kind == "centre" for c in cards]
    for pile, card in [*(each for turn in zip_longest(*hands) for each in turn if each), *centre]:
        top = stage.table[DECK][-1]._replace(card=card if pile.kind == "centre" else None)
        arm.keys.append(Key(arm.time + DEALING_A_CARD / 2, stage.grip(arm, top.centre)))
        stage.change(DECK, stage.table[DECK][:-1], arm.time)
        if pile.kind == "centre":
            stage.put(arm, (top,), pile)
        elif pile.kind == "hand":  # It stays face down until it is out of the picture.
            away = top._replace(centre=stage.middle(pile))
            stage.carry(arm, (top,), (away,), seconds=DEALING_A_CARD)
            arm.keys[-1] = arm.keys[-2]._replace(time=arm.time)
            stage.change(pile, (*stage.table[pile], away._replace(face_up=True)), arm.time)
        else:
            stage.put(arm, (top,), pile, tossed_in=DEALING_A_CARD)
    return stage.all_still() + 1


def gather(stage: Stage, seat: int, time: float, *, face_up_first: bool) -> float:
    """Some people sweep the face-up piles together, and others turn each one down."""
    arm = stage.arms[seat]
    time = max(time, stage.all_still())
    heap, *faces = sorted(
        (pile for pile, cards in stage.table.items() if cards and pile.kind != "hand"),
        key=lambda pile: (not pile.face_up, stage.rng.random()),
    )
    for pile in (pile for pile in faces if face_up_first and pile.face_up):
        stage.put(arm, stage.take(arm, pile, None, time), heap)
    for pile in (heap, *faces):
        if stage.table[pile] and pile != DECK:
            stage.put(arm, stage.take(arm, pile, None, time), DECK)
    for pile in [pile for pile in stage.table if pile.kind == "hand"]:
        stage.change(pile, (), arm.time)
    stage.places = dict(stage.layout.piles)
    return arm.time + 1


def square_up(stage: Stage, arm: Mover, pile: FilmPile, time: float) -> float:
    cards = stage.take(arm, pile, None, time)
    neat = tuple(stage.lying(c.card, pile, depth, neat=True) for depth, c in enumerate(cards))
    stage.carry(arm, cards, neat, arc=0, seconds=0.8)
    return _let_go(stage, arm, pile, neat)


def slide(stage: Stage, arm: Mover, pile: FilmPile, to: Pose, time: float) -> float:
    cards, shift = stage.take(arm, pile, None, time), point(to.centre) - stage.middle(pile)
    slid = tuple(card._replace(centre=card.centre + shift) for card in cards)
    stage.carry(arm, cards, slid, arc=0)
    stage.places[pile] = to
    return _let_go(stage, arm, pile, slid)


def somewhere_near(
    stage: Stage, pile: FilmPile, clearance: float = BESIDE, within: float = 1.8
) -> Pose | None:
    others = [pose for other, pose in stage.places.items() if other != pile]
    room = stage.layout.span / 2 - ROOM
    return free_place(stage.rng, others, room, stage.places[pile], clearance, within)


def against(stage: Stage, pile: FilmPile) -> Pose | None:
    """Where a pile would lie if it had crept into the one beside it."""
    place = stage.places[pile]
    side = heading(place.angle)
    for other, (centre, _) in stage.places.items():
        way = place.centre - centre
        is_beside = other != pile and np.hypot(*way) < CLEARANCE and abs(way @ side) > 1.1
        if is_beside and stage.table[other]:
            return Pose(centre + way / np.hypot(*way) * SPREAD_TO, place.angle)
    return None


def pick_up(stage: Stage, arm: Mover, pile: FilmPile, time: float) -> float:
    """Take a pile out of the picture for a while, and put it back."""
    cards = stage.take(arm, pile, None, time)
    cards = stage.lift_to(arm, cards, arm.keys[0].at, face_up=pile.face_up)
    stage.hold(arm, cards, stage.rng.uniform(1, 4))
    stage.put(arm, cards, pile)
    stage.withdraw(arm)
    return arm.time


def put_away(stage: Stage, arm: Mover, pile: FilmPile, time: float, *, removed: bool) -> float:
    """Turn a finished pile down where it lies, or take it off the table."""
    cards = stage.take(arm, pile, None, time)
    if removed:
        stage.lift_to(arm, cards, arm.keys[0].at, face_up=True)
        return _let_go(stage, arm, pile, ())
    down = tuple(stage.lying(c.card, pile, 0, neat=True)._replace(face_up=False) for c in cards)
    return _let_go(stage, arm, pile, stage.carry(arm, cards, down))


def rest_on(stage: Stage, arm: Mover, pile: FilmPile, begin: float, seconds: float) -> None:
    """Lay a palm on a pile."""
    middle = stage.middle(pile)
    stage.reach(arm, middle - towards(middle, arm.shoulder) * 1.5, begin)
    stage.wait(arm, seconds)


def forget_hand_on(stage: Stage, pile: FilmPile, begin: float, seconds: float) -> None:
    """It is the nearest player's. Whoever needs a pile beneath that arm waits for it."""
    arm = min(stage.other_arms, key=lambda arm: abs(arm.shoulder - stage.middle(pile)))
    rest_on(stage, arm, pile, begin, seconds)
    fingertip = arm.keys[-1].at
    stage.withdraw(arm)
    for other in stage.places:
        offset = (stage.middle(other) - fingertip) / towards(fingertip, arm.shoulder)
        if offset.real > 0 and abs(offset.imag) < ARM and other.kind != "hand":
            stage.free_at[other] = max(stage.free_at[other], arm.time)


def lean_in(stage: Stage, seat: int, time: float) -> None:
    """A head hides much of the table, and play goes on beneath it."""
    shoulder = stage.arms[seat].shoulder
    away = shoulder + towards(0, shoulder) * 4
    over = towards(0, shoulder) * stage.rng.uniform(0, 2)
    until = time + 0.8 + stage.rng.uniform(2, 5)
    keys = [Key(0, away), Key(time, away), Key(time + 0.8, over), Key(until, over + 0.3)]
    stage.show.movers.append(Mover("head", seat, away, [*keys, Key(until + 0.8, away)]))


def bring_mug(stage: Stage, seat: int, to: Pose, time: float) -> None:
    arm, place = stage.other_arms[seat], point(to.centre)
    begin, away = max(time, arm.time), arm.keys[0].at
    stage.reach(arm, place + towards(place, arm.shoulder) * 0.5, begin)
    keys = [Key(0, away), Key(begin, away), Key(arm.time, place)]
    stage.show.movers.append(Mover("mug", seat, away, keys))
    stage.wait(arm, 2 * TOUCH)
    stage.withdraw(arm)
    stage.places[FilmPile("aside", 1)] = to


def _let_go(stage: Stage, arm: Mover, pile: FilmPile, cards: Cards) -> float:
    stage.change(pile, cards, arm.time)
    stage.wait(arm, TOUCH, OPEN)
    stage.withdraw(arm)
    return arm.time
