"""How much of each card shows at a moment, judged from plain shapes. Lengths are card widths."""

from collections.abc import Iterator
from typing import NamedTuple

from juse.datasets.films.performance import FilmMoment, Lying, towards

HEAD = 3.2  # radius: it is much nearer the camera than the table is
MUG = 0.7  # radius
ARM = 0.6  # half the breadth of a hand or an arm
CARD = 0.6  # from a card's middle to its edge, on average
LEGIBLE = 0.5  # share of a card that may be hidden, and leave it readable
EDGE_ON = 0.7  # share of its width that a card must show while it is turned


class Visibility(NamedTuple):
    card: Lying
    under_arms: float
    under_things: float
    """The share that a head, a mug or a card in the air hides."""
    flying: bool = False

    @property
    def is_legible(self) -> bool:
        return self.under_arms + self.under_things <= LEGIBLE and self.card.breadth >= EDGE_ON


def showing(moment: FilmMoment, span: complex) -> Iterator[Visibility]:
    """The top card of each pile and of each flight, if it is in a picture of this `span`."""
    arms, things = [], []
    for mover, key in moment.movers:
        back = towards(key.at, mover.shoulder)
        if mover.kind == "arm":
            arms.append((key.at, back.conjugate()))
        elif mover.kind == "mug":
            things.append((key.at, MUG))
        else:
            things += [(key.at + back * HEAD * step, HEAD) for step in range(4)]
    flying = [flight.at(moment.time)[-1] for flight in moment.flights if not flight.over]
    lying = [cards[-1] for cards in moment.piles.values() if cards]
    for cards, over in ((flying, things), (lying, things + [(c.centre, CARD) for c in flying])):
        for card in cards:
            at = card.centre
            if abs(at.real) < span.real / 2 - CARD / 2 and abs(at.imag) < span.imag / 2 - CARD / 2:
                by_arms = by_things = 0.0
                for fingertip, unturn in arms:
                    offset = (at - fingertip) * unturn
                    by_arms += _share(offset.real) * _share(ARM - abs(offset.imag))
                for centre, radius in over:
                    by_things += _share(radius - abs(at - centre))
                yield Visibility(card, by_arms, by_things, cards is flying)


def _share(depth: float) -> float:
    """Of a card whose middle is `depth` inside the straight edge of something."""
    return 0.0 if depth <= -CARD else 1.0 if depth >= CARD else (depth + CARD) / (2 * CARD)
