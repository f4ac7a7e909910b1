"""A game's rules in plain words, worked out from what the engine does with its house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..core.cards import ACE, FULL_DECK, ITALIAN_DECK, JACK, KING, QUEEN, Card, Suit
from ..core.fouls import FoulKind, Part
from ..core.game import Game
from ..core.position import Position, Turn
from ..core.record import Setup
from ..messages.wording import listed
from ..rules import capturing
from ..rules.building import Takes
from ..rules.penalties import OneCardEach
from ..rules.shedding import Owed, Shedding
from .words import a_rank, needs_suit, rank_word, suit_word

_ITALIAN_COURTS = {JACK: "fante (knave)", QUEEN: "cavallo (knight)", KING: "re (king)"}


class Rule(NamedTuple):
    kind: FoulKind
    """The foul that breaks it."""
    title: str
    text: str


@dataclass(frozen=True)
class Rulebook:
    """One game, as played with some house rules."""

    game: Game
    options: frozenset[str]

    @property
    def deck(self) -> tuple[Card, ...]:
        return self.game.deck(self.options)

    @property
    def packs(self) -> int:
        """How many ordinary packs the deck is made from."""
        return len(self.deck) // len(set(self.deck))

    @property
    def kept(self) -> tuple[Card, ...]:
        """The cards of each ordinary pack that are used."""
        return tuple(card for card in FULL_DECK if card in self.deck)

    @property
    def is_italian(self) -> bool:
        return self.kept == ITALIAN_DECK

    @property
    def hearts(self) -> tuple[Card, ...]:
        """The suit that examples are taken from, ace first."""
        return tuple(card for card in self.kept if card.suit is Suit.HEARTS)

    @property
    def run(self) -> tuple[Card, ...]:
        """Five hearts in a row, from low to high, and if possible clear of the ace and the two."""
        return self.hearts[:7][-5:]

    @property
    def left_out(self) -> tuple[Card, ...]:
        return tuple(card for card in FULL_DECK if card not in self.deck)

    @property
    def aim(self) -> str:
        rules = self.game.rules
        if not isinstance(rules, Shedding):
            return f"Capture pairs of identical cards. {self._points} The most points win."
        if self.game.result == "winners":
            return "Be the first to get rid of all your cards."
        jam = " If nobody can play, whoever has most loses." if rules.turns_over == "never" else ""
        return f"Get rid of all your cards: the last player left with any loses.{jam}"

    @property
    def cards(self) -> str:
        if not self.left_out:
            return f"Use an ordinary pack of {len(self.deck)} cards, without jokers."
        if self.packs == 1:
            ranks = [*dict.fromkeys(f"{rank_word(card.rank)}s" for card in self.left_out)]
            out = f"take the {listed([*ranks, 'jokers'], 'and')} out of an ordinary one"
            pack = "an Italian pack" if self.is_italian else "a pack"
            return f"Use {pack} of {len(self.deck)}, or {out}."
        runs: dict[tuple[int, int], list[str]] = {}
        for suit in Suit:
            ranks_kept = [card.rank for card in self.kept if card.suit is suit]
            runs.setdefault((min(ranks_kept), max(ranks_kept)), []).append(suit_word(suit))
        kept = ", and ".join(
            f"the {rank_word(low)} to {rank_word(high)} of {listed(suits, 'and')}"
            for (low, high), suits in sorted(runs.items())
        )
        return f"From each of {self.packs} ordinary packs keep only {kept}: {len(self.deck)} cards."

    def dealing(self, players: int | None = None) -> list[str]:
        """The steps of the deal, for a number of players or for any."""
        game, counts = self.game, [players] if players else list(self.game.players)
        centre = _by_count({count: game.dealt_to_centre(count) for count in counts})
        way = f"one at a time, {game.direction}, beginning with the player after the dealer"
        if game.hand_size:
            hands = _by_count({count: game.hand_size(count) for count in counts})
            return [
                f"Shuffle, and deal {way}. Cards for each player: {hands}.",
                f"Lay {centre} cards face up in the centre, side by side. Put any others away.",
                "Each player picks up their hand, and keeps it secret.",
            ]
        steps = [f"Shuffle, and deal all the cards face down, {way}."]
        if centre != "0" and self.starting_rank == "dealt":
            steps.append("Do not deal the very last card: lay it face up in the centre.")
        elif centre != "0":
            steps = [
                f"Shuffle, and lay cards face up in the centre, side by side: {centre}.",
                f"Deal the rest face down, {way}.",
            ]
        return [*steps, "Nobody looks. Your cards stay in a face-down draw pile in front of you."]

    @property
    def who_begins(self) -> str:
        is_next = not any(map(self.game.first_mover, self.game.players))
        who = "The player after the dealer" if is_next else "Whoever got the last card"
        return f"{who} begins, and play goes {self.game.direction}."

    @property
    def ranks(self) -> tuple[Card, ...]:
        """A suit from low to high. Where ranks run in a ring, the first card comes again."""
        rules, suit = self.game.rules, self.hearts
        if not isinstance(rules, Shedding):
            return ()
        ace, lowest, highest, takes = suit[0], suit[1], suit[-1], rules.building.centre_takes
        if not (takes(highest, ace) or takes(ace, highest)):
            return suit
        return (*suit, ace) if takes(ace, lowest) or takes(lowest, ace) else (*suit[1:], ace)

    @property
    def rank_order(self) -> str:
        """`ranks` in words."""
        if not self.ranks:
            return ""
        courts = _ITALIAN_COURTS if self.is_italian else {}
        order = ", ".join(courts.get(card.rank) or rank_word(card.rank) for card in self.ranks)
        ring = ", and round again" * (self.ranks[0] == self.ranks[-1])
        french = " In an ordinary pack the last three are the jack, queen and king." * bool(courts)
        return f"From low to high: {order}{ring}.{french}"

    @property
    def must_capture(self) -> bool:
        return "must-capture" in self.options

    @property
    def plays_discards(self) -> bool:
        """Whether a top discard may ever be played."""
        rules = self.game.rules
        return isinstance(rules, Shedding) and rules.turn_lasts != "one card"

    @property
    def adds_to_centre(self) -> bool:
        """Whether a card may ever go to the centre by itself, on no other."""
        return self.game.rules.has_captures or self.starting_rank is not None

    @property
    def starting_rank(self) -> int | str | None:
        """The rank that starts a centre pile: "dealt" where the deal decides it."""
        rules, setup = self.game.rules, Setup(self.game.name, (), options=self.options)
        if not isinstance(rules, Shedding):
            return None
        starts = {rules.building.starts_pile(setup, card): card.rank for card in self.kept}
        return "dealt" if None in starts else starts.get(True)

    @property
    def turn(self) -> list[str]:
        rules = self.game.rules
        if not isinstance(rules, Shedding):
            return [
                "Play one card from your hand.",
                "Capture one centre card of the same rank, and put the two on your stack, face "
                + ("up." if "open-captures" in self.options else "down."),
                f"{'Only if it can capture none,' if self.must_capture else 'Or'} lay your card "
                "face up in the centre. The game ends when all hands are played.",
            ]
        opponent = "the nearest" if rules.building.nearest_opponent_first else "an"
        steps = [
            "Turn up the top card of your draw pile.",
            f"Put it in the centre if it fits, or else on {opponent} opponent's discards that "
            "it fits.",
            "A card that fits nowhere goes face up on your own discards, beside your draw pile.",
        ]
        ends = {
            "until a discard": "That ends your turn. Until then, go on: play your top discard "
            "if it fits, or else draw again.",
            "one draw": "You draw once a turn. Before and after, play your top discard as often "
            "as it fits.",
            "one card": "One card is your whole turn. You never play from your discards.",
        }
        when_empty = {
            "to draw": "When you need to draw and cannot, turn your discards over, unshuffled.",
            "after the turn": "When your draw pile is gone, turn your discards over, unshuffled.",
            "never": "With no draw pile left, play your top discard if it fits, or else pass.",
        }
        return [*steps, ends[rules.turn_lasts], when_empty[rules.turns_over]]

    @property
    def scoring(self) -> list[str]:
        """Of a deal and of a match, in a game that is played for scores."""
        if self.game.result != "scores":
            return []
        return [
            "When all hands are played, count the pairs of identical cards in your stack, whether "
            f"or not you won the two together. {self._points} The centre counts for nobody.",
            "A match is one deal by each player, and the deal moves on one seat each time. "
            "The highest total wins.",
            "Players who tie for it cut for the deal and play once more by themselves, as often "
            "as it takes.",
        ]

    @property
    def calling(self) -> str:
        call = f"When somebody breaks a rule, call “{self.game.call}” and say what was wrong."
        return f"{call} You have until the next player's turn ends. A wrong call costs nothing."

    @property
    def penalty(self) -> str:
        rules = self.game.rules
        if not isinstance(rules, Shedding):
            return "The move is taken back and played again. There is no penalty."
        if isinstance(rules.penalty, OneCardEach):
            end = "top" if rules.penalty.gives is Part.DRAW_TOP else "bottom"
            return (
                f"The play is put right. Each other player gives the {end} card of their draw "
                "pile, and the offender puts these under their own."
            )
        return (
            "A misplayed card goes back on top of the offender's draw pile. After a wrong discard "
            "or an early draw, their top two discards go there instead. Their turn is over."
        )

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Every rule that can be broken, in the order in which a newcomer needs them."""
        return _rules_of(self)

    def rule(self, kind: FoulKind | None) -> Rule | None:
        return next((rule for rule in self.rules if rule.kind is kind), None)

    @property
    def _points(self) -> str:
        scores = {capturing.rank(c): capturing.score((c, c), self.options) for c in self.kept}
        extra = [
            f"{'aces or picture cards' if rank == ACE else f'{rank}s'} {points}"
            for rank, points in scores.items()
            if points != 1
        ]
        return "Each pair scores 1" + (f", but a pair of {listed(extra, 'and')}." if extra else ".")


def reminders(position: Position) -> list[str]:
    """What the deal has settled, and the top cards no longer show."""
    is_dealt = Rulebook(position.game, position.setup.options).starting_rank == "dealt"
    dealt = filter(None, position.setup.centre if is_dealt else ())
    return [f"Centre piles start with {a_rank(card.rank)}." for card in dealt]


def _by_count(values: dict[int, int]) -> str:
    """A number that may depend on how many play."""
    groups: dict[int, list[str]] = {}
    for players, value in values.items():
        groups.setdefault(value, []).append(str(players))
    if len(groups) == 1:
        return str(*groups)
    return ", ".join(f"{n} if {listed(counts, 'or')} play" for n, counts in groups.items())


@cache
def _rules_of(book: Rulebook) -> tuple[Rule, ...]:
    rules = book.game.rules
    turns = Rule(FoulKind.OUT_OF_TURN, "Take turns", book.who_begins + " Move only in your turn.")
    if isinstance(rules, Shedding):
        return (turns, *_shedding_rules(book, rules))
    return (turns, *_totit_rules(book))


def _shedding_rules(book: Rulebook, rules: Shedding) -> Iterator[Rule]:
    building, rank = rules.building, book.starting_rank
    centre, opponent = _taken(book, building.centre_takes), _taken(book, building.opponent_takes)
    yield Rule(
        FoulKind.DOES_NOT_FIT,
        "Where a card fits",
        f"A centre pile takes {centre}. An opponent's discards take {opponent}. "
        "An empty discard pile takes nothing from an opponent.",
    )
    if rank is None:
        starts = "There are never more centre piles than were dealt."
    else:
        starter = (
            a_rank(rank) if isinstance(rank, int) else "a card of the rank dealt to the centre"
        )
        starts = f"So must {starter}: it starts a new centre pile."
    if rules.may_discard_playable:
        must = "A card that fits the centre must go there if you play it at all."
        starts += " Discarding a card that fits is no foul, but it ends your turn."
    else:
        must = "A card that fits the centre must go there."
    if rules.turn_lasts == "one draw":
        starts += " Do not let your turn go by while your top discard fits the centre."
    yield Rule(FoulKind.MISSED_CENTRE, "The centre comes first", f"{must} {starts}")
    if not rules.may_discard_playable:
        choice = "" if building.nearest_opponent_first else " If several take it, you choose."
        text = f"A card that you draw and an opponent's pile takes may not be discarded.{choice}"
        yield Rule(FoulKind.MISSED_OPPONENT, "Give a card away if you can", text)
    if building.nearest_opponent_first:
        text = "If several opponents take your card, it goes to the first of them after you."
        yield Rule(FoulKind.WRONG_OPPONENT, "The nearest opponent first", text)
    setup = Setup(book.game.name, (), options=book.options)
    opening, later = (rules.owed_before_draw(setup, Turn(0, played)) for played in (False, True))
    if later != "none":
        yield Rule(FoulKind.DREW_TOO_SOON, "Check your discard first", _owed(opening, later))
    if rules.turn_lasts == "one draw":
        text = "Draw exactly one card in each turn, even if you could play it."
        yield Rule(FoulKind.EXTRA_DRAW, "One draw a turn", text)


def _taken(book: Rulebook, takes: Takes) -> str:
    low, high = book.run[1:3]
    ways = {"higher": (low, high), "lower": (high, low)}
    taken = {way: pair for way, pair in ways.items() if takes(*pair)}
    step = f"one {' or '.join(taken)}"
    is_by_suit = any(needs_suit(takes, *pair) for pair in taken.values())
    suit = "in the same suit" if is_by_suit else "in any suit"
    ace, king = Card(ACE, Suit.HEARTS), Card(KING, Suit.HEARTS)
    pairs = [(top, card) for top, card in ((king, ace), (ace, king)) if takes(top, card)]
    extra = "".join(f" ({a_rank(card.rank)} goes on {a_rank(top.rank)})" for top, card in pairs)
    return f"a card {step} {suit}{extra}"


def _owed(opening: Owed, later: Owed) -> str:
    when = "Before every draw" if opening == later else "Once you have played a card in your turn"
    if later == "centre":
        must = "if the centre takes it, play it. If only an opponent does, you may"
    else:
        must = "if it fits the centre or an opponent, play it before you draw"
    return f"{when}, look at your top discard: {must}."


def _totit_rules(book: Rulebook) -> Iterator[Rule]:
    text = "A card captures one centre card of its own rank. Aces and picture cards are one rank."
    yield Rule(FoulKind.DOES_NOT_FIT, "Capture by rank", text)
    text = "On your first turn a card may capture only its twin: the same rank and the same suit."
    yield Rule(FoulKind.NOT_IDENTICAL, "Twins only, on your first turn", text)
    text = (
        "Twins in the centre cannot be captured while a card of their rank lies there without "
        "its own twin. That single card can be."
    )
    yield Rule(FoulKind.PROTECTED_PAIR, "Protected twins", text)
    if book.must_capture:
        text = "A card that is able to capture may not be laid down."
        yield Rule(FoulKind.MISSED_CAPTURE, "Capture if the card can", text)
