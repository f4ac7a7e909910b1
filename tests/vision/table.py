"""A table with no camera: tests move cards about, and a tracker gets the sightings."""

import cmath
import math
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from juse.referee import GAMES, Card, GameLog
from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.pipeline.from_looks import Referee
from juse.vision.tracking.findings import findings
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.vision.tracking.tracker import Tracker

NAMES = "ABCDEFGH"
WIDTH = 100  # pixels to a card's width
LOOK_EVERY = 0.125


@dataclass(eq=False)
class Pile:
    at: complex
    face_up: bool = True
    cards: list = field(default_factory=list)
    """Each is a name, its odds, and how far off the pile's middle it lies."""


class Table:
    """Players A, B, C... sit clockwise. A pile is named by its owner, or by its top card."""

    def __init__(self, players=3, centre="7H", game="juse", *, mirrored=False, tops=None):
        self.log = GameLog()
        self.thinking, self.looks = ThinkingTime(), []
        game = GAMES[game] if isinstance(game, str) else game
        self.referee = Referee(Tracker(self.log, GameTerms(game, thinking_time=self.thinking)))
        self.time = 0.0
        self.camera = lambda point: point.conjugate() if mirrored else point
        self.phantoms = []
        self.carried = []
        """Cards in the air, each as its name and place."""
        self.blind = False
        self.bounds = None
        self._hands = []
        self.slips = (0.09 * cmath.exp(2.4j * n) for n in count())
        self._outward = {
            name: cmath.exp(2j * math.pi * (seat / players + 0.3))
            for seat, name in enumerate(NAMES[:players])
        }
        reach = max(4.5, 0.7 * players)
        self.draws = {name: Pile(way * reach, False) for name, way in self._outward.items()}
        self.discards = {name: Pile(way * (reach + 1.5j)) for name, way in self._outward.items()}
        self.centre = [Pile(complex(x, y)) for x in (-0.8, 0.8) for y in (-0.8, 0.8)]
        for pile in self.draws.values():
            self.put(pile, "back")
        for card in centre.split():
            self.put(self.pile("centre"), card)
        for name, card in (tops or {}).items():
            self.put(self.discards[name], card)

    # What players do

    def play(self, player, card, to="own", *, odds=None):
        """Draw a card and place it."""
        self.wait(0.5)
        self.reach(player, self.draws[player])
        self.place(player, card, to, odds=odds)

    def move(self, player, to):
        """Move the top of a player's discard pile."""
        self.wait(0.5)
        self.place(player, self.lift(player, player), to)

    def lift(self, player, off):
        pile = self.pile(off)
        with self.hand(player, pile):
            self.wait(0.4)
            return pile.cards.pop()[0]

    def place(self, player, card, to, *, odds=None):
        pile = self.pile(player if to == "own" else to)
        with self.hand(player, pile):
            self.wait(0.5)
            self.put(pile, card, odds)
        self.wait(0.6)

    def show(self, player, card, at, seconds=0.4):
        """Hold a card face up in the air."""
        self.carried.append((card, at))
        with self.hand(player, Pile(at)):
            self.wait(seconds)
        self.carried.clear()

    @contextmanager
    def unseen(self):
        """No frame comes."""
        self.blind = True
        yield
        self.blind = False

    @contextmanager
    def head(self, *piles):
        """Something that is no hand hides these piles."""
        self._hands += [(None, pile) for pile in piles]
        yield
        self._hands = [(player, pile) for player, pile in self._hands if player]

    def turn_over(self, player):
        with self.hand(player, self.discards[player]):
            self.wait(0.5)
            self.discards[player].cards.clear()
        with self.hand(player, self.draws[player]):
            self.wait(0.5)
            self.put(self.draws[player], "back")
        self.wait(1)

    def pay(self, giver, offender):
        self.wait(1)
        self.reach(giver, self.draws[giver])
        self.reach(giver, self.draws[offender])
        self.wait(1.5)

    def reach(self, player, pile):
        with self.hand(player, pile):
            self.wait(0.4)

    @contextmanager
    def hand(self, player, pile):
        """Hide a pile under a player's hand."""
        self._hands.append((player, pile))
        yield
        self._hands.remove((player, pile))

    def put(self, pile, card, odds=None):
        chances = {} if card == "back" else odds or {card: 0.9995}
        odds = {Card.parse(name): chance for name, chance in chances.items()}
        pile.cards.append((card, odds, next(self.slips)))

    def pile(self, name):
        """`centre` is bare table there."""
        if name in self.discards:
            return self.discards[name]
        tops = {pile.cards[-1][0] if pile.cards else "centre": pile for pile in self.centre[::-1]}
        return tops[name]

    # What the referee makes of it

    @property
    def moves(self):
        """Players are numbered from the first to move, as in "P1 7H own"."""
        moves = self.findings["moves"]
        return [f"{m['player']} {m['card']} {m.get('takes', m['to'])}" for m in moves]

    @property
    def findings(self):
        return findings([self.log])

    @property
    def calls(self):
        """Every call that was made, those that were withdrawn too."""
        calls = self.log.calls | self.log.withdrawn
        return [f"P{call.seat + 1} {call.kind}" for _, call in sorted(calls.items())]

    def wait(self, seconds):
        for _ in range(round(seconds / LOOK_EVERY)):
            self.time += LOOK_EVERY
            if not self.blind:
                self.looks.append(self._look())
                self.referee.see(self.looks[-1])

    def _look(self):
        hidden = [pile for _, pile in self._hands]
        piles = (*self.draws.values(), *self.discards.values(), *self.centre, *self.phantoms)
        sightings = tuple(
            Sighting(self._outline(pile.at + slip), pile.face_up, odds, max([*odds.values(), 0.5]))
            for pile in piles
            if pile not in hidden
            for _, odds, slip in pile.cards[-1:]
        )
        sightings += tuple(
            Sighting(self._outline(at), True, {Card.parse(card): 0.99}, 0.99, held=True)
            for card, at in self.carried
        )
        hands, limbs = [], [self._outline(pile.at) for pile in hidden]
        for player, pile in (each for each in self._hands if each[0]):
            shoulder = self.draws[player].at + 3 * self._outward[player]
            elbow = pile.at + (shoulder - pile.at) / 2
            outline = self._outline(pile.at)
            hands.append(Hand((*outline[0], *outline[2]), *map(self.pixel, (pile.at, elbow))))
        return Look(self.time, sightings, tuple(hands), tuple(limbs), bounds=self.bounds)

    def _outline(self, centre):
        x, y = self.pixel(centre)
        return (x - 50, y - 71), (x + 50, y - 71), (x + 50, y + 71), (x - 50, y + 71)

    def pixel(self, point):
        seen = self.camera(point) * WIDTH + complex(1000, 1000)
        return seen.real, seen.imag


class TotitTable(Table):
    """Hands are out of sight, and `CENTRE` lies in three rows of six."""

    CENTRE = "AS 2S 3S 4S 5S 6S AH 2H 3H 4H 5H 6H 7D 7D 7S 9D JC QC"

    def __init__(self, players=3, **more):
        super().__init__(players, "", "totit", **more)
        for pile in self.draws.values():
            pile.at *= 1.4
            pile.cards.clear()
        self.centre = [
            Pile(complex(x - 2.5, y - 1) * 1.25 + 0.4j * y) for y in range(4) for x in range(6)
        ]
        for card in self.CENTRE.split():
            self.put(self.pile("centre"), card)
        self.wait(1)

    def lay(self, player, card):
        self.wait(0.5)
        self.place(player, card, "centre")

    def capture(self, player, card, takes):
        """Lay a card on another, and then take both to the player's stack."""
        self.wait(0.5)
        pile = self.pile(takes)
        self.place(player, card, takes)
        self.collect(player, pile)

    def collect(self, player, pile):
        with self.hand(player, pile):
            self.wait(0.4)
            pile.cards.clear()
        with self.hand(player, self.draws[player]):
            self.wait(0.5)
            self.put(self.draws[player], "back")
        self.wait(0.6)
