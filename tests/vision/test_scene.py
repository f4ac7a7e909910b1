"""The scene, from sightings alone: the table's plane, the play area, and resting fingers."""

import cmath
from dataclasses import replace

import numpy as np
import pytest

from juse.datasets.shapes import rectangle
from juse.referee import Card
from juse.vision.detection.sightings import Bounds, Hand, Look, Sighting
from juse.vision.geometry import middle, moved, projected
from juse.vision.scene.events import events_in
from juse.vision.scene.observations import Showing
from juse.vision.scene.observer import Observer, play_area_in
from juse.vision.scene.rectification import rectifying
from tests.vision.table import Pile, Table

CENTRES = [(0, 0), (4, 1), (-4, 2), (1, -3.5), (-1, 4), (2.5, 3)]


def camera(slant=0.0, turn=0.0, width=80.0, distance=14.0):
    tilt = [[1, 0, 0], [0, np.cos(slant), 0], [0, -np.sin(slant) / distance, 1]]
    cos, sin = width * np.cos(turn), width * np.sin(turn)
    return np.array([[cos, -sin, 900], [sin, cos, 700], [0, 0, 1]]) @ tilt


def card(name, at, angle=0.0, size=1.0, **more):
    corners = moved(rectangle(np.array(at), size, 1.42 * size, angle), camera())
    odds = {} if name == "back" else {Card.parse(name): 0.999}
    return Sighting(corners, name != "back", odds, 0.999, **more)


def hand(at, pointing):
    fingertip, elbow = moved([at, np.subtract(at, np.multiply(pointing, 3))], camera())
    return Hand((*fingertip, *fingertip), fingertip, elbow)


def looks(*spells):
    """Each spell is a number of seconds, and what is seen throughout it."""
    seen = [look for seconds, look in spells for _ in range(round(seconds * 8))]
    return [replace(look, time=number / 8) for number, look in enumerate(seen)]


def still(*cards, **more):
    return Look(0, cards, **more)


def under_a_hand(at, *cards):
    return still(*cards, limbs=(card("back", at, size=2).corners,))


def filmed_by(table, matrix):
    """From now on, the table's looks pass through another camera."""
    plain = Table._look
    table._look = lambda: plain(table).moved(matrix @ np.linalg.inv(camera(width=100)))


@pytest.mark.parametrize("slant", [0, 0.5, 0.95])
def test_distances_on_the_table_are_true_from_any_slant(slant):
    quads = [rectangle(np.array(at), 1, 1.42, 1.1 * n) for n, at in enumerate(CENTRES)]
    outlines = [moved(quad, camera(slant, 0.4)) for quad in quads]
    found = projected(outlines, rectifying(outlines)).mean(axis=1) @ (1, 1j)
    true = np.array(CENTRES) @ (1, 1j)
    assert abs(found - found[:, None]) == pytest.approx(abs(true - true[:, None]), abs=0.25)


@pytest.mark.parametrize(
    "then",
    [camera(turn=3.1), camera(turn=1.6, width=60), camera(0.7, 0.3), camera(width=55)],
    ids=["half a turn", "a quarter turn, higher", "slanted", "a smaller stream"],
)
def test_a_game_goes_on_when_the_camera_is_put_back_another_way(then):
    table = Table()
    filmed_by(table, camera())
    table.play("A", "2C")
    table.play("B", "KD")
    filmed_by(table, then)
    table.play("C", "QS")
    table.play("A", "8H")
    table.wait(6)
    assert table.moves == ["P1 2C own", "P2 KD own", "P3 QS own", "P1 8H own"]
    assert table.calls == ["P1 missed-centre"]


def test_a_scale_from_print_on_an_empty_table_gives_way_to_the_cards():
    printed = [card("back", (x, -6), size=2.2) for x in (-4, 0, 4)]
    observer, dealt = Observer(), [card("7H", (0, 0)), card("back", (4, 0)), card("back", (-4, 0))]
    for look in looks((3, still(*printed)), (3, still(*printed, *dealt))):
        observed = observer.observe(look)
    shown = [view for view in observed.views.values() if view.showing is not Showing.NOTHING]
    places = sorted(observed.places[view.site][0] for view in shown)
    assert np.diff(places) == pytest.approx([4, 4], abs=0.1)


def next_table(table):
    """A draw pile behind A's seat, whose owner sits with their back to the game."""
    pile = Pile(table.draws["A"].at * 2.3 * cmath.exp(0.1j), face_up=False)
    table.put(pile, "back")
    table.phantoms.append(pile)
    return pile


def test_the_next_tables_pile_seats_nobody():
    table = Table()
    next_table(table)
    for player, name in zip("ABCA", ("2C", "KD", "QS", "4D"), strict=True):
        table.play(player, name)
    assert (len(table.log.setup.players), table.calls) == (3, [])


RING = (card("7H", (0, 0)), card("back", (-5, 1)), card("back", (5, 1)), card("back", (0, -4)))


@pytest.mark.parametrize(("pointing", "is_left_out"), [((0, 1), True), ((0, -1), False)])
def test_a_far_pile_belongs_to_the_game_if_its_owner_faces_it(pointing, is_left_out):
    far = card("back", (0, 9))
    area = play_area_in(still(*RING, far, hands=(hand((1.5, 9), pointing),)))
    assert len(area.left_out) == is_left_out


def test_a_pack_with_another_back_is_left_out_until_it_is_played_from():
    ours = [replace(seen, tint=None if seen.face_up else (-0.1, 0.9)) for seen in RING]
    spare = card("back", (3, 4), tint=(0.7, -0.4))
    [left_out] = play_area_in(still(*ours, spare)).left_out
    assert middle(left_out) == pytest.approx(middle(spare.corners), abs=1)
    assert not play_area_in(still(*ours, spare, hands=(hand((3, 4), (0, -1)),))).left_out


def test_what_lay_there_before_the_deal_is_left_out():
    box, observer = card("back", (2, 4)), Observer()
    first, second = card("back", (-5, 0)), card("back", (5, 0))
    for look in looks(
        (1, still(box)),
        (0.5, under_a_hand((-5, 0), box)),
        (0.5, under_a_hand((5, 0), box, first)),
        (1, still(box, first, second)),
    ):
        observer.observe(look)
    [left_out] = observer.play_area.left_out
    assert middle(left_out) == pytest.approx(middle(box.corners), abs=1)


def test_a_pile_that_a_user_leaves_out_was_never_a_seat():
    table = Table(4)
    table.play("A", "2C")
    table.play("B", "KD")
    assert len(table.log.setup.players) == 4
    table.bounds = Bounds(left_out=(table.pixel(table.draws["D"].at),))
    table.play("C", "QS")
    table.play("A", "4D")
    assert (len(table.log.setup.players), table.calls) == (3, [])
    assert table.moves == ["P1 2C own", "P2 KD own", "P3 QS own", "P1 4D own"]


def test_a_users_outline_stays_on_the_table_when_the_camera_moves():
    observer, turned = Observer(), camera(turn=2) @ np.linalg.inv(camera())
    outline = moved([(-6, -5), (2, -5), (2, 3), (-6, 3)], camera())
    first = still(*RING, bounds=Bounds(outline))
    for look in looks((0.125, first), (1, still(*RING)), (1, still(*RING).moved(turned))):
        observer.observe(look)
    assert np.array(observer.play_area.outline) == pytest.approx(projected(outline, turned), abs=2)
    assert len(observer.play_area.left_out) == 1


def told(*spells):
    return [(event.kind, str(event.card)) for event in events_in(looks(*spells))]


def test_cards_that_come_and_go_are_events_and_those_there_at_the_start_are_not():
    old, first, second = card("7H", (0, 0)), card("KS", (3, 0)), card("2D", (3.1, 0.1), 0.2)
    reach = (0.5, under_a_hand((3, 0), old))
    spells = [(1, still(old, *top)) for top in ([], [first], [second], [first], [])]
    assert told(*(each for spell in spells for each in (spell, reach))) == [
        ("placed", "KS"),
        ("placed", "2D"),
        ("lifted", "2D"),
        ("lifted", "KS"),
    ]


def test_a_card_that_is_uncovered_nudged_or_missed_for_a_while_is_not_placed():
    one, nudged = card("7H", (0, 0)), card("7H", (0.2, 0))
    hidden = (1, under_a_hand((0, 0)))
    spells = hidden, (1, still(one)), hidden, (1, still(nudged)), (1, still()), (1, still(nudged))
    assert told(*spells) == []


@pytest.mark.parametrize(("size", "step", "events"), [(1, 0, 1), (1.1, 0, 0), (1, 0.03, 0)])
def test_a_card_under_a_resting_finger_lies_and_one_in_the_air_does_not(size, step, events):
    held = (
        under_a_hand((2, 2), *RING, card("KS", (2 + n * step, 2), 0, size, held=True))
        for n in range(24)
    )
    assert len(told((1, still(*RING)), *((0.125, look) for look in held))) == events


@pytest.mark.parametrize(("fingertip", "events"), [((2.3, 2), 0), ((2.9, 2), 1)])
def test_a_card_is_let_go_once_the_hand_that_brought_it_moves(fingertip, events):
    brought = card("KS", (2, 2), size=1.08)
    coming = under_a_hand((2, 2), *RING)
    spells = [
        (1, still(*RING)),
        (0.25, replace(coming, hands=(hand((3.5, 2), (-1, 0)),))),
        (0.5, still(*RING, brought, hands=(hand((2.3, 2), (-1, 0)),))),
        (0.75, still(*RING, brought, hands=(hand(fingertip, (-1, 0)),))),
    ]
    assert len(told(*spells)) == events


def test_print_that_seemed_a_back_under_a_resting_hand_was_never_a_pile():
    observer, left_out = Observer(), set()
    resting = under_a_hand((2, 3), *RING, card("back", (2, 3), held=True))
    for look in looks((4, resting), (1, still(*RING))):
        left_out |= observer.observe(look).left_out
    assert [middle(observer.in_picture(site)) for site in left_out] == [pytest.approx((1060, 940))]
