"""A game's rules in plain words, as they are with its house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..core.cards import ACE, FULL_DECK, ITALIAN_DECK, Card, Suit
from ..core.fouls import FoulKind
from ..core.game import Game
from ..core.message import Message, all_of, joined, one_of, tr, trn, trp, with_commas
from ..core.position import Position
from ..core.record import Direction
from ..games import file_of
from ..games.rule_file import RuleFile
from ..games.shedding_game import shedding_rules, with_house_rules
from ..rules import capturing
from ..rules.building import Takes
from ..rules.shedding import Shedding
from .rule_choices import QUESTIONS
from .words import goes_on, rank_words

_SUITS = {
    Suit.CLUBS: trp("suit", "clubs"),
    Suit.DIAMONDS: trp("suit", "diamonds"),
    Suit.HEARTS: trp("suit", "hearts"),
    Suit.SPADES: trp("suit", "spades"),
}
_HOW_TO_DEAL = {
    Direction.CLOCKWISE: tr(
        "Deal one at a time, clockwise, beginning with the player after the dealer."
    ),
    Direction.COUNTER_CLOCKWISE: tr(
        "Deal one at a time, counter-clockwise, beginning with the player after the dealer."
    ),
}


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

    def says(self, *keys: str) -> Message:
        """The sentences for some lines of a shedding game's file."""
        lines: dict[str, Any] = self.file.lines if self.file else {}
        return joined(QUESTIONS[key].answers[lines[key]] for key in keys)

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
            return joined(
                [tr("Capture pairs of identical cards."), self._points, tr("The most points win.")]
            )
        if self.file.turn != "one-draw":
            return self.says("ending")
        if self.game.result == "losers":
            return joined([self.says("ending"), tr("If nobody can play, whoever has most loses.")])
        return joined([self.says("ending"), tr("If nobody can play, whoever has fewest wins.")])

    @property
    def cards(self) -> str:
        if not self.left_out:
            return tr("Use an ordinary pack of 52 cards, without jokers.")
        if self.is_italian:
            return tr(
                "Use an Italian pack of 40, or take the 8s, 9s, 10s and jokers out of an "
                "ordinary one."
            )
        total = trn("That leaves {count} card.", "That leaves {count} cards.", len(self.deck))
        if self.packs == 1:
            ranks = all_of(dict.fromkeys(rank_words(card.rank).name for card in self.left_out))
            return joined(
                [
                    tr(
                        "Take the jokers and these ranks out of an ordinary pack: {ranks}.",
                        ranks=ranks,
                    ),
                    total,
                ]
            )
        runs: dict[tuple[int, int], list[str]] = {}
        for suit in Suit:
            ranks_kept = [card.rank for card in self.kept if card.suit is suit]
            runs.setdefault((min(ranks_kept), max(ranks_kept)), []).append(_SUITS[suit])
        # Translators: as in "ace to 9 of diamonds and hearts".
        run = tr("{low} to {high} of {suits}")
        kept = (
            run.format(low=rank_words(low).name, high=rank_words(high).name, suits=all_of(suits))
            for (low, high), suits in sorted(runs.items())
        )
        keep = trn(
            "From {count} ordinary pack keep only these: {cards}.",
            "From each of {count} ordinary packs keep only these: {cards}.",
            self.packs,
            cards=joined(kept, "; "),
        )
        return joined([keep, total])

    def dealing(self, players: int | None = None) -> list[str]:
        """The steps of the deal, for a number of players or for any."""
        game, counts = self.game, [players] if players else list(self.game.players)
        centre, how = {n: game.dealt_to_centre(n) for n in counts}, _HOW_TO_DEAL[game.direction]
        # Translators: the part is a number, or a list such as "1 if 3 play, 4 if 4 or 6 play".
        lay = tr(
            "Lay this many cards face up in the centre, side by side: {number}.",
            number=_by_count(centre),
        )
        if game.hand_size:
            hands = _by_count({count: game.hand_size(count) for count in counts})
            return [
                joined([tr("Shuffle."), how, tr("Cards for each player: {number}.", number=hands)]),
                joined([lay, tr("Put any others away.")]),
                tr("Each player picks up their hand, and keeps it secret."),
            ]
        steps: list[str] = [joined([tr("Shuffle, and deal all the cards face down."), how])]
        if self.starting_rank == "dealt":
            steps.append(tr("Do not deal the very last card: lay it face up in the centre."))
        elif any(centre.values()):
            steps = [joined([tr("Shuffle."), lay]), joined([tr("Deal the rest face down."), how])]
        return [
            *steps,
            tr("Nobody looks. Your cards stay in a face-down draw pile in front of you."),
        ]

    @property
    def who_begins(self) -> str:
        if self.file:
            return self.says("first-to-move", "direction")
        return joined([tr("The player after the dealer begins."), tr("Play goes clockwise.")])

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
        ranks = [card.rank for card in self.ranks]
        order = with_commas(rank_words(rank, ranks).name for rank in ranks)
        if ranks[0] == ranks[-1]:
            said = tr("From low to high: {ranks}, and round again.", ranks=order)
        else:
            said = tr("From low to high: {ranks}.", ranks=order)
        french = tr("In an ordinary pack the fante, cavallo and re are the jack, queen and king.")
        return joined([said, french]) if self.is_italian else said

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

    def rank_in_sentence(self, rank: int) -> str:
        return rank_words(rank, [card.rank for card in self.hearts]).in_sentence

    def piles_start_with(self, rank: int) -> str:
        # Translators: the rank is as in "an ace" or "a 7".
        return tr("Centre piles start with {rank}.", rank=self.rank_in_sentence(rank))

    @property
    def turn(self) -> list[str]:
        rules = self.game.rules
        if not isinstance(rules, Shedding):
            face_up = tr(
                "Capture one centre card of the same rank, and put the two on your stack, face up."
            )
            face_down = tr(
                "Capture one centre card of the same rank, and put the two on your stack, "
                "face down."
            )
            must = tr("Only if it can capture none, lay your card face up in the centre.")
            lay = must if self.must_capture else tr("Or lay your card face up in the centre.")
            return [
                tr("Play one card from your hand."),
                face_up if "open-captures" in self.options else face_down,
                joined([lay, tr("The game ends when all hands are played.")]),
            ]
        nearest = tr(
            "Put it in the centre if it fits, or else on the nearest opponent's discards that "
            "it fits."
        )
        any_opponent = tr(
            "Put it in the centre if it fits, or else on an opponent's discards that it fits."
        )
        steps: list[str] = [
            tr("Turn up the top card of your draw pile."),
            nearest if rules.building.nearest_opponent_first else any_opponent,
            tr(
                "A card that fits nowhere goes face up on your own discards, beside your draw pile."
            ),
        ]
        ends = {
            "until a discard": tr(
                "That ends your turn. Until then, go on: play your top discard "
                "if it fits, or else draw again."
            ),
            "one draw": tr(
                "You draw once a turn. Before and after, play your top discard as often as it fits."
            ),
            "one card": tr("One card is your whole turn. You never play from your discards."),
        }
        when_empty = {
            "to draw": tr("When you need to draw and cannot, turn your discards over, unshuffled."),
            "after the turn": tr(
                "When your draw pile is gone, turn your discards over, unshuffled."
            ),
            "never": tr("With no draw pile left, play your top discard if it fits, or else pass."),
        }
        if self.game.moves_on_from_own_pile:
            steps[0] = joined([steps[0], self.says("via-own-pile")])
        return [*steps, ends[rules.turn_lasts], when_empty[rules.turns_over]]

    @property
    def scoring(self) -> list[str]:
        """Of a deal and of a match, in a game that is played for scores."""
        if self.game.result != "scores":
            return []
        return [
            joined(
                [
                    tr(
                        "When all hands are played, count the pairs of identical cards in your "
                        "stack, whether or not you won the two together."
                    ),
                    self._points,
                    tr("The centre counts for nobody."),
                ]
            ),
            tr(
                "A match is one deal by each player, and the deal moves on one seat each time. "
                "The highest total wins."
            ),
            tr(
                "Players who tie for it cut for the deal and play once more by themselves, as "
                "often as it takes."
            ),
        ]

    @property
    def calling(self) -> str:
        call = tr(
            "When somebody breaks a rule, call “{call}” and say what was wrong.",
            call=self.game.call,
        )
        if self.file:
            return joined([call, self.says("time-to-call", "false-call-pays")])
        return joined(
            [
                call,
                tr("You have until the next player's turn ends."),
                tr("A wrong call costs nothing."),
            ]
        )

    @property
    def penalty(self) -> str:
        if self.file:
            return self.says("penalty")
        return tr("The move is taken back and played again. There is no penalty.")

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """Every rule that can be broken, in the order in which a newcomer needs them."""
        text = joined([self.who_begins, tr("Move only in your turn.")])
        turns = Rule(FoulKind.OUT_OF_TURN, tr("Take turns"), text)
        return turns, *(_shedding_rules(self, self.file) if self.file else _totit_rules(self))

    def rule(self, kind: FoulKind | None) -> Rule | None:
        return next((rule for rule in self.rules if rule.kind is kind), None)

    @property
    def _points(self) -> str:
        scores = {capturing.rank(c): capturing.score((c, c), self.options) for c in self.kept}
        if set(scores.values()) == {1}:
            return tr("Each pair scores 1.")
        return tr(
            "Each pair scores 1, but a pair of aces or picture cards {aces} and 9s {nines}.",
            aces=scores[ACE],
            nines=scores[9],
        )


def reminders(position: Position) -> list[str]:
    """What the deal has settled, and the top cards no longer show."""
    book = Rulebook(position.game, position.setup.options)
    dealt = filter(None, position.setup.centre if book.starting_rank == "dealt" else ())
    return [book.piles_start_with(card.rank) for card in dealt]


def _by_count(values: dict[int, int]) -> int | str:
    """A number that may depend on how many play."""
    groups: dict[int, list[int]] = {}
    for players, value in values.items():
        groups.setdefault(value, []).append(players)
    if len(groups) == 1:
        return min(groups)
    # Translators: a number of cards for some numbers of players, as in "4 if 4 or 6 play".
    case = tr("{cards} if {players} play")
    return with_commas(case.format(cards=n, players=one_of(each)) for n, each in groups.items())


def _shedding_rules(book: Rulebook, file: RuleFile) -> Iterator[Rule]:
    building = shedding_rules(file).building
    fits = [
        book.says("centre-builds", "centre-suit"),
        *_round_the_ends(building.centre_takes),
        book.says("opponent-builds", "opponent-suit"),
        *_round_the_ends(building.opponent_takes),
    ]
    empty = tr("An empty discard pile takes nothing from an opponent.")
    yield Rule(FoulKind.DOES_NOT_FIT, tr("Where a card fits"), joined([*fits, empty]))
    first, is_bound = [book.says("centre-starts-with")], file.must_play_drawn == "always"
    if is_bound:
        first.append(tr("A card that fits the centre must go there."))
    else:
        first.append(tr("A card that fits the centre must go there if you play it at all."))
        first.append(book.says("must-play-drawn"))
    if file.turn == "one-draw":
        first.append(tr("Do not let your turn go by while your top discard fits the centre."))
    yield Rule(FoulKind.MISSED_CENTRE, tr("The centre comes first"), joined(first))
    choice, is_nearest = book.says("opponent-choice"), file.opponent_choice == "nearest"
    if is_bound:
        text = tr("A card that you draw and an opponent's pile takes may not be discarded.")
        text = text if is_nearest else joined([text, choice])
        yield Rule(FoulKind.MISSED_OPPONENT, tr("Give a card away if you can"), text)
    two_may_take = file.opponent_suit != "same" or file.opponent_builds == "both"
    if is_nearest and two_may_take and file.most_players > 2:
        yield Rule(FoulKind.WRONG_OPPONENT, tr("The nearest opponent first"), choice)
    if file.must_play_discard != "never":
        text = book.says("must-play-discard", *["touch-counts"] * file.touch_counts)
        yield Rule(FoulKind.DREW_TOO_SOON, tr("Check your discard first"), text)
    if file.turn == "one-draw":
        text = tr("Draw exactly one card in each turn, even if you could play it.")
        yield Rule(FoulKind.EXTRA_DRAW, tr("One draw a turn"), text)


def _round_the_ends(takes: Takes) -> Iterator[str]:
    low, high = takes.ranks[0], takes.ranks[-1]
    for top, rank in ((high, low), (low, high)):
        if (top, rank) in takes.steps:
            yield goes_on(rank, top, takes.ranks)


def _totit_rules(book: Rulebook) -> Iterator[Rule]:
    text = tr(
        "A card captures one centre card of its own rank. Aces and picture cards are one rank."
    )
    yield Rule(FoulKind.DOES_NOT_FIT, tr("Capture by rank"), text)
    text = tr(
        "On your first turn a card may capture only its twin: the same rank and the same suit."
    )
    yield Rule(FoulKind.NOT_IDENTICAL, tr("Twins only, on your first turn"), text)
    text = tr(
        "Twins in the centre cannot be captured while a card of their rank lies there without "
        "its own twin. That single card can be."
    )
    yield Rule(FoulKind.PROTECTED_PAIR, tr("Protected twins"), text)
    if book.must_capture:
        text = tr("A card that is able to capture may not be laid down.")
        yield Rule(FoulKind.MISSED_CAPTURE, tr("Capture if the card can"), text)
