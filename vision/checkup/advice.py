"""Says in plain words whether a camera shows a dealt table well enough, and where the seats are.

Each limit leaves some room before the point at which the models begin to fail, since faults add
up. `python -m benchmarks.checkup` finds those points, and `docs/accuracy.md` lists them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from juse.referee import Direction, Game
from juse.referee.core.message import all_of, joined, tr, trn, trp
from juse.vision.checkup.findings import Fault, Finding, undealt
from juse.vision.checkup.quality import USUAL_SHAPES, Quality, measure
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reads, tinted
from juse.vision.detection.sightings import Bounds, Hand, Look, Sighting
from juse.vision.detection.survey import survey, top_cards
from juse.vision.geometry import Point, bearing, card_width, middle, overlap
from juse.vision.scene.observer import PlayArea, play_area_in
from juse.vision.sources.frames import Frame

FEWEST_PIXELS = 55  # across a card: under about 40, most are not even found
MOST_BLUR = 0.028  # card widths: from about 0.04, an index runs together
DARKEST_PAPER = 50  # grey level of a card's white: below it, a webcam smears whatever moves
MOST_WASHED = 0.8  # ink's brightness beside paper's: past about 0.95, there is nothing to read
STEEPEST_SLANT = 50  # degrees: cards are read to about 60, but one arm then hides several piles
MOST_UNREAD = 0.4  # share of faces in a good picture, beyond which the deck must be a strange one

_CARD_METRES = 0.063  # across a poker card
_SPREAD = 2 * math.tan(math.radians(70 / 2))  # a usual lens: the picture's length over its distance
_TINY_SIDE = 2400  # pixels that a picture is enlarged to, in search of cards too small to use
_TINY_PIXELS = 42  # across a card: near this size, the usual search misses some


@dataclass(frozen=True)
class Checkup:
    findings: tuple[Finding, ...]
    """What to fix, the most basic first. With none, the game can begin."""
    mounting: str
    """How high the camera should be."""
    cards: tuple[Sighting, ...]
    seats: tuple[Point, ...]
    """The draw piles in order of play, from the lowest in the picture, once they are dealt."""
    quality: Quality | None
    play_area: PlayArea


def check_up(
    frame: Frame,
    finder: Finder,
    reader: Reads,
    game: Game,
    players: int | None = None,
    shapes: tuple[float, float] = USUAL_SHAPES,
    bounds: Bounds | None = None,
) -> Checkup:
    """`players` is how many mean to play, if that is known. `shapes` is as for `measure`.

    `bounds` are in shares of the picture's width and height.
    """
    cards, hands = _cards_and_hands(frame, finder, reader)
    area = play_area_in(Look(0, tuple(cards), hands, bounds=bounds and bounds.scaled(*frame.size)))
    cards = [s for s in cards if all(overlap(s.corners, out) < 0.9 for out in area.left_out)]
    quality = measure(frame.bgr(), cards, shapes) if cards else None
    seats = _seats(cards, game)
    lowest, highest = _heights(frame.size, max(players or 0, len(seats), game.players[0]))
    findings = [*_poor_camera(frame.size, lowest, highest)]
    if quality:
        findings += _poor_picture(quality, cards)
        findings += _cut_off(cards, frame.size)
    elif np.percentile(frame.thumbnail(240), 99.9) < DARKEST_PAPER:
        remedy = tr("Turn on more light, and see that nothing covers the lens.")
        findings.append(Finding(Fault.DARK, tr("The picture is too dark."), remedy))
    faces = sum(seen.face_up for seen in cards)
    lacking = undealt(game, len(cards) - faces, faces, players)
    findings = findings or [*_unread(cards)] or ([lacking] if lacking else [])
    mounting = _mounting(_centimetres(lowest), most := _centimetres(highest))
    if quality:
        now = _centimetres(_height(frame.size, quality.card_pixels))
        room = tr("For more room, raise it to at most {most} cm.", most=most) if now < most else ""
        if findings:
            mounting = joined([mounting, tr("It is about {distance} cm away.", distance=now)])
        else:
            mounting = joined([tr("The camera is about {distance} cm away.", distance=now), room])
    return Checkup(tuple(findings), mounting, tuple(cards), seats, quality, area)


def _cards_and_hands(
    frame: Frame, finder: Finder, reader: Reads
) -> tuple[list[Sighting], tuple[Hand, ...]]:
    """Cards that are too small to follow are looked for too, so as to say that they are."""
    picture = frame.bgr()
    cards, hands = survey(picture, finder, reader)
    if not cards or min(card_width(seen.corners) for seen in cards) < _TINY_PIXELS:
        outlines = finder.find(picture, min(2.0, _TINY_SIDE / max(frame.size))).outlines
        tiny = (outline for outline in outlines if card_width(outline.corners) < _TINY_PIXELS)
        readings = ((outline.score, reader.read(picture, outline.corners)) for outline in tiny)
        more = [top.sighting(held=False) for top in top_cards(readings, cards)]
        cards += more if len(more) > len(cards) + 1 else []  # One or two may be specks.
    # With no hand in the picture, it is the picture's edge that seems to hold a card.
    lying = [replace(seen, held=False) for seen in cards if not (seen.held and hands)]
    return [tinted(picture, seen) for seen in lying], tuple(each.hand for each in hands)


def _seats(cards: Sequence[Sighting], game: Game) -> tuple[Point, ...]:
    piles = [middle(seen.corners) for seen in cards if not seen.face_up]
    if not game.rules.has_draw_piles or len(piles) not in game.players:
        return ()
    centre, way = middle(piles), 1 if game.direction is Direction.CLOCKWISE else -1
    first = bearing(centre, max(piles, key=lambda pile: pile[1]))
    return tuple(sorted(piles, key=lambda pile: way * (bearing(centre, pile) - first) % math.tau))


def _poor_camera(size: tuple[int, int], lowest: float, highest: float) -> Iterator[Finding]:
    if lowest > highest:
        yield Finding(
            Fault.FEW_PIXELS,
            tr(
                "This camera's picture is only {width} by {height} pixels.",
                width=size[0],
                height=size[1],
            ),
            tr("Set it to 1080p or use a phone. Otherwise keep the piles very close together."),
        )


def _poor_picture(quality: Quality, cards: Sequence[Sighting]) -> Iterator[Finding]:
    if quality.paper < DARKEST_PAPER:
        yield Finding(Fault.DARK, tr("The picture is too dark."), tr("Turn on more light."))
    is_slanted = quality.slant > STEEPEST_SLANT  # That shrinks cards, and has the opposite remedy.
    if quality.card_pixels < FEWEST_PIXELS and not is_slanted:
        share = math.floor(10 * quality.card_pixels / (1.3 * FEWEST_PIXELS)) * 10
        remedy = tr("Lower the camera to about {share}% of its height.", share=share)
        yield Finding(Fault.SMALL, tr("The cards are too small in the picture."), remedy)
    elif quality.blur > MOST_BLUR:
        remedy = tr("Wipe the lens, steady the camera, and let it focus on the table.")
        yield Finding(Fault.BLUR, tr("The picture is blurred."), remedy)
    washed = zip(cards, quality.washed, strict=True)
    glaring = tuple(seen.corners for seen, share in washed if share > MOST_WASHED)
    if glaring or quality.blown_out:
        what = (
            trn("Glare washes out a card.", "Glare washes out {count} cards.", len(glaring))
            if glaring
            else tr("Glare washes out part of the table.")
        )
        remedy = tr("Move the lamp or the camera to one side, or shade the window.")
        yield Finding(Fault.GLARE, what, remedy, glaring or quality.blown_out)
    if is_slanted:
        what = tr(
            "The view is too slanted, by about {degrees}°.", degrees=5 * round(quality.slant / 5)
        )
        yield Finding(Fault.SLANT, what, tr("Move the camera up and over the table."))


def _cut_off(cards: Sequence[Sighting], size: tuple[int, int]) -> Iterator[Finding]:
    edges = {
        trp("an edge of the picture", "left"): (0, 0, -1),
        trp("an edge of the picture", "right"): (0, size[0], 1),
        trp("an edge of the picture", "top"): (1, 0, -1),
        trp("an edge of the picture", "bottom"): (1, size[1], 1),
    }
    cut = {
        seen.corners: edge
        for seen in cards
        for edge, (axis, limit, outwards) in edges.items()
        if any(outwards * (corner[axis] - limit) > -1 for corner in seen.corners)
    }
    if cut:
        what = trn(
            "A pile is partly out of view, at the {edges}.",
            "Piles are partly out of view, at the {edges}.",
            len(cut),
            edges=all_of(dict.fromkeys(cut.values())),
        )
        remedy = tr("Slide the piles towards the middle, or aim or raise the camera.")
        yield Finding(Fault.OUT_OF_VIEW, what, remedy, tuple(cut))


def _unread(cards: Sequence[Sighting]) -> Iterator[Finding]:
    faces = [seen for seen in cards if seen.face_up]
    unread = tuple(seen.corners for seen in faces if seen.card is None)
    if len(unread) > MOST_UNREAD * len(faces):
        remedy = tr(
            "See that the right deck is chosen. If yours is unusual, choose “Learn my deck”."
        )
        what = trn("Juse cannot read a card.", "Juse cannot read {count} cards.", len(unread))
        yield Finding(Fault.STRANGE_DECK, what, remedy, unread)


def _heights(size: tuple[int, int], players: int) -> tuple[float, float]:
    """In metres: from where every pile fits in, to where the cards are only just large enough."""
    table = 8 + players / 2  # card widths across, with each player's two piles round the centre
    return _height(size, min(size) / table), _height(size, FEWEST_PIXELS)


def _height(size: tuple[int, int], card_pixels: float) -> float:
    return max(size) / card_pixels * _CARD_METRES / _SPREAD


def _mounting(low: int, high: int) -> str:
    if low < high:
        return tr(
            "Mount the camera {low} to {high} cm above the table, looking straight down.",
            low=low,
            high=high,
        )
    return tr("Mount the camera about {high} cm above the table, looking straight down.", high=high)


def _centimetres(metres: float) -> int:
    """To the nearest 10, since lenses differ."""
    return max(10, 10 * round(metres * 10))
