"""A game's rules in plain words, as they are with its house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..core.cards import ACE, FULL_DECK, ITALIAN_DECK, JACK, KING, QUEEN, Card, Suit
from ..core.fouls import FoulKind
from ..core.game import Game
from ..core.position import Position
from ..games import file_of
from ..games.rule_file import RuleFile
from ..games.shedding_game import shedding_rules, with_house_rules
from ..messages.wording import listed
from ..rules import capturing
from ..rules.building import Takes
from ..rules.shedding import Shedding
from .rule_choices import QUESTIONS
from .words import a_rank, rank_word, sentence, suit_word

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

    @cached_property
    def file(self) -> RuleFile | None:
        """That of a shedding game."""
        file = file_of(self.game)
        return file and with_house_rules(file, self.options)

    def says(self, *keys: str) -> str:
        """The sentences for some lines of a shedding game's file."""
        lines: dict[str, Any] = self.file.lines if self.file else {}
        return " ".join(QUESTIONS[key].answers[lines[key]] for key in keys)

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
        """The suit that examples are taken from, in the order of the game's ranks."""
        if self.file:
            return tuple(Card(rank, Suit.HEARTS) for rank in self.file.rank_order)
        return tuple(card for card in self.kept if card.suit is Suit.HEARTS)

    @property
    def run(self) -> tuple[Card, ...]:
        """Five hearts in a row, from low to high, and if possible clear of the starting rank."""
        runs = [self.hearts[first : first + 5] for first in range(len(self.hearts) - 4)]
        return min(runs, key=lambda run: (run[2].rank == self.starting_rank, abs(run[0].rank - 3)))

    @property
    def example_players(self) -> int:
        """Three, or as near as the game allows."""
        return min(self.game.players, key=lambda count: abs(count - 3))

    @property
    def left_out(self) -> tuple[Card, ...]:
        return tuple(card for card in FULL_DECK if card not in self.deck)

    @property
    def aim(self) -> str:
        if not self.file:
            return f"Capture pairs of identical cards. {self._points} The most points win."
        if self.file.turn != "one-draw":
            return self.says("ending")
        if self.game.result == "losers":
            return f"{self.says('ending')} If nobody can play, whoever has most loses."
        return f"{self.says('ending')} If nobody can play, whoever has fewest wins."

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
        if self.file:
            return self.says("first-to-move", "direction")
        return "The player after the dealer begins. Play goes clockwise."

    @property
    def ranks(self) -> tuple[Card, ...]:
        """A suit from low to high. Where ranks run in a ring, the first card comes again."""
        if not self.file:
            return ()
        return (*self.hearts, self.hearts[0]) if self.file.centre_wraps == "yes" else self.hearts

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
        return self.file.starting_rank if self.file else None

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
        if self.game.moves_on_from_own_pile:
            steps[0] += f" {self.says('via-own-pile')}"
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
        if self.file:
            return f"{call} {self.says('time-to-call', 'false-call-pays')}"
        return f"{call} You have until the next player's turn ends. A wrong call costs nothing."

    @property
    def penalty(self) -> str:
        if self.file:
            return self.says("penalty")
        return "The move is taken back and played again. There is no penalty."

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """Every rule that can be broken, in the order in which a newcomer needs them."""
        turns = Rule(
            FoulKind.OUT_OF_TURN, "Take turns", f"{self.who_begins} Move only in your turn."
        )
        return turns, *(_shedding_rules(self, self.file) if self.file else _totit_rules(self))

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
    rules = position.game.rules
    is_dealt = isinstance(rules, Shedding) and rules.building.starting_rank == "dealt"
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


def _shedding_rules(book: Rulebook, file: RuleFile) -> Iterator[Rule]:
    building = shedding_rules(file).building
    fits = [
        book.says("centre-builds", "centre-suit"),
        *_round_the_ends(building.centre_takes),
        book.says("opponent-builds", "opponent-suit"),
        *_round_the_ends(building.opponent_takes),
    ]
    empty = "An empty discard pile takes nothing from an opponent."
    yield Rule(FoulKind.DOES_NOT_FIT, "Where a card fits", " ".join([*fits, empty]))
    starts, is_bound = book.says("centre-starts-with"), file.must_play_drawn == "always"
    if is_bound:
        text = f"{starts} A card that fits the centre must go there."
    else:
        text = f"{starts} A card that fits the centre must go there if you play it at all."
        text += f" {book.says('must-play-drawn')}"
    if file.turn == "one-draw":
        text += " Do not let your turn go by while your top discard fits the centre."
    yield Rule(FoulKind.MISSED_CENTRE, "The centre comes first", text)
    choice, is_nearest = book.says("opponent-choice"), file.opponent_choice == "nearest"
    if is_bound:
        text = "A card that you draw and an opponent's pile takes may not be discarded."
        text = text if is_nearest else f"{text} {choice}"
        yield Rule(FoulKind.MISSED_OPPONENT, "Give a card away if you can", text)
    two_may_take = file.opponent_suit != "same" or file.opponent_builds == "both"
    if is_nearest and two_may_take and file.most_players > 2:
        yield Rule(FoulKind.WRONG_OPPONENT, "The nearest opponent first", choice)
    if file.must_play_discard != "never":
        text = book.says("must-play-discard", *["touch-counts"] * file.touch_counts)
        yield Rule(FoulKind.DREW_TOO_SOON, "Check your discard first", text)
    if file.turn == "one-draw":
        text = "Draw exactly one card in each turn, even if you could play it."
        yield Rule(FoulKind.EXTRA_DRAW, "One draw a turn", text)


def _round_the_ends(takes: Takes) -> Iterator[str]:
    low, high = takes.ranks[0], takes.ranks[-1]
    for top, rank in ((high, low), (low, high)):
        if (top, rank) in takes.steps:
            yield sentence(f"{a_rank(rank)} goes on {a_rank(top)}")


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
