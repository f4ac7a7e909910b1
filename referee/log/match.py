"""Several games among the same players: the draw for seats, the moving deal, the standings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ..core.cards import ACE, KING, Card
from ..core.errors import JuseError
from ..core.game import Game
from ..core.message import tr, with_commas
from ..core.position import Outcome
from ..core.record import Setup
from ..core.ring import turned
from ..engine.dealing import game_named, start
from ..engine.verdict import Verdict


class MatchError(JuseError):
    """A draw, a deal or a result does not belong at this point of a match."""


def must_draw_again(drawn: Mapping[str, Card]) -> tuple[str, ...]:
    """The players whose card has the same rank as another's."""
    ranks = Counter(card.rank for card in drawn.values())
    return tuple(name for name, card in drawn.items() if ranks[card.rank] > 1)


def seating(drawn: Mapping[str, Card]) -> tuple[str, ...]:
    """The players from the highest card to the lowest, ace high. The first of them deals."""
    if tied := must_draw_again(drawn):
        raise MatchError(
            tr("{players} drew equal ranks, and must draw again", players=with_commas(tied))
        )
    heights = {name: KING + 1 if card.rank == ACE else card.rank for name, card in drawn.items()}
    return tuple(sorted(drawn, key=heights.__getitem__, reverse=True))


def draw_for_seats(game: str | Game, players: Sequence[str], *, seed: int) -> dict[str, Card]:
    """Draw a card for each player, again and again for equal ranks."""
    game = game_named(game) if isinstance(game, str) else game
    start(game.setup(players))
    random, drawn, drawing = Random(seed), dict[str, Card](), tuple(players)
    while drawing:
        deck = Counter(game.deck(frozenset())) - Counter(drawn.values())
        drawn.update(zip(drawing, random.sample([*deck.elements()], len(drawing)), strict=True))
        drawing = must_draw_again(drawn)
    return drawn


class Result(NamedTuple):
    players: tuple[str, ...]
    """In that game's order of play, which the outcome's seats refer to."""
    outcome: Outcome
    left: tuple[str, ...] = ()

    @property
    def scores(self) -> Counter[str]:
        scored = zip(self.players, self.outcome.scores, strict=False)
        return Counter({name: score or 0 for name, score in scored})


class Standing(NamedTuple):
    player: str
    played: int
    won: int
    lost: int
    points: int
    """Totit: the total of the regular deals. A tie-break orders players and adds nothing."""


@dataclass(frozen=True, slots=True)
class Match:
    """Immutable: `after` returns the match with one more game in it."""

    game: str
    seating: tuple[str, ...]
    """In order of play, from the first dealer."""
    options: frozenset[str] = frozenset()
    results: tuple[Result, ...] = ()
    rule_file: str = ""
    """As in a `Setup`."""

    def __post_init__(self) -> None:
        start(self._game.setup(self.seating, options=self.options))

    @property
    def _game(self) -> Game:
        return game_named(self.game, self.rule_file)

    @property
    def needs_cut(self) -> bool:
        """The next deal breaks a tie, so its players cut for who deals."""
        return self._regular_deals_played and not self.winner

    @property
    def contenders(self) -> tuple[str, ...]:
        """Who can still win, and so plays the next deal."""
        gone = {name for result in self.results for name in result.left}
        left = tuple(name for name in self.seating if name not in gone)
        if len(left) not in self._game.players:  # No deal could do without them.
            left = self.seating
        for scores in self._rounds() if self._regular_deals_played else ():
            best = max(scores[name] for name in left)
            left = tuple(name for name in left if scores[name] == best)
        return left

    @property
    def winner(self) -> str | None:
        """Only a match played for scores has an end. Others go on as long as the table likes."""
        return self.contenders[0] if len(self.contenders) == 1 else None

    @property
    def leaders(self) -> tuple[str, ...]:
        """Whoever would win if the match stopped now. Nobody, before the first result."""
        if self.winner or not self.results:
            return (self.winner,) if self.winner else ()
        merits = {each.player: (each.points, each.won, -each.lost) for each in self.standings}
        best = max(merits[name] for name in self.contenders)
        return tuple(name for name in self.contenders if merits[name] == best)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The leader first."""
        rounds = self._rounds()
        played = Counter(name for result in self.results for name in result.players)
        won = Counter(r.players[seat] for r in self.results for seat in r.outcome.winners)
        lost = Counter(r.players[seat] for r in self.results for seat in r.outcome.losers)

        def merit(name: str) -> tuple[int, ...]:
            return *(scores.get(name, -1) for scores in rounds), won[name], -lost[name]

        order = sorted(self.seating, key=merit, reverse=True)
        return tuple(Standing(n, played[n], won[n], lost[n], rounds[0][n]) for n in order)

    def next_setup(self, centre: Sequence[Card | None] = (), dealer: str | None = None) -> Setup:
        """The next game. Its last player deals, and the one before them cuts the deck."""
        self._refuse_if_over()
        players = self.contenders
        if dealer is None and not self.needs_cut:
            dealer = players[len(self.results) % len(players)]
        if dealer not in players:
            raise MatchError(
                tr(
                    "name the dealer from among {players}, who cut for it",
                    players=with_commas(players),
                )
            )
        order = turned(players, players.index(dealer) + 1)
        return self._game.setup(order, centre, self.options)

    def order_after(self, players: Sequence[str], dealer: str | None = None) -> tuple[str, ...]:
        """The next game's order of play, given the last one's: the deal moves on one seat.

        Unlike `next_setup` it goes by how the table sits, so a game may have been left unfinished.
        """
        order = tuple(name for name in players if name in self.contenders)
        return turned(order, order.index(dealer) + 1 if dealer in order else 1)

    def after(self, verdict: Verdict) -> Match:
        """The match with a finished game added."""
        self._refuse_if_over()
        setup, outcome = verdict.record.setup, verdict.outcome
        if setup.game != self.game or set(setup.players) != set(self.contenders):
            game, players = self._game.title, with_commas(self.contenders)
            raise MatchError(
                tr("the next game is {game}, among {players}", game=game, players=players)
            )
        if outcome is None:
            raise MatchError(tr("that game is not finished"))
        if None in outcome.scores:
            raise MatchError(tr("a score is unknown: name the captured cards that were not read"))
        left = tuple(setup.players[seat] for seat in verdict.position.leavers)
        return replace(self, results=(*self.results, Result(setup.players, outcome, left)))

    def _refuse_if_over(self) -> None:
        if self.winner:
            raise MatchError(tr("the match is over: {who} has won", who=self.winner))

    @property
    def _regular_deals_played(self) -> bool:
        for_scores = self._game.result == "scores"
        return for_scores and len(self.results) >= len(self.seating)

    def _rounds(self) -> list[Counter[str]]:
        """The totals of the regular deals, and then the scores of each tie-break."""
        regular = len(self.seating) if self._regular_deals_played else len(self.results)
        totals = Counter(dict.fromkeys(self.seating, 0))
        for result in self.results[:regular]:
            totals.update(result.scores)
        return [totals, *(result.scores for result in self.results[regular:])]


def match_of(first: Setup, verdicts: Iterable[Verdict]) -> Match:
    """A game that was left unfinished, or had other players, counts for nothing."""
    match = Match(first.game, first.players, first.options, rule_file=first.rule_file)
    for verdict in verdicts:
        with suppress(MatchError):
            match = match.after(verdict)
    return match
