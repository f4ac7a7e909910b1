"""Checking a setup, and the position that it starts from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..core.cards import Card
from ..core.errors import SetupError, quoted, suggest
from ..core.events import Snapshot
from ..core.game import Game
from ..core.piles import Piles, Tally
from ..core.position import Position, Turn
from ..core.record import Setup
from ..games import GAMES, read_game
from ..rules.kind import rules_of
from ..rules.table import Table, unread

MAX_JOKERS = 6


def start(setup: Setup) -> Position:
    """The position before the first event. Raises `SetupError` if there can be none."""
    game, players = game_of(setup), len(setup.players)
    _check(setup, game)
    game = game.under(setup.options)
    shares = game.shares(players, len(game.deck(setup.options)) + setup.jokers)
    tally = Tally.ASSUMED if setup.camera else Tally.EXACT
    if setup.first is not None:
        movers: Iterable[int] = [setup.first]
    else:
        movers = range(players) if setup.camera else [game.first_mover(players)]
    position = Position(
        setup,
        game,
        seats=tuple(Piles(unread(share), tally=tally) for share in shares),
        centre=tuple((card,) for card in setup.centre or unread(game.dealt_to_centre(players))),
        turns=tuple(Turn(seat) for seat in movers),
    )
    if setup.start is None:
        return position
    table = Table(position)
    table.resync(setup.start)
    return replace(table.freeze(rules_of(game).settle(table)), index=0)


def game_of(setup: Setup) -> Game:
    return game_named(setup.game, setup.rule_file)


def game_named(name: str, rule_file: str = "") -> Game:
    """A built-in game, or the user's game whose rules are given."""
    if rule_file:
        return read_game(rule_file)
    if name not in GAMES:
        raise SetupError(f"there is no game {quoted(name)}: {suggest(name, GAMES)}", "game")
    return GAMES[name]


@lru_cache(maxsize=256)
def copies_in_deck(game: Game, options: frozenset[str]) -> Counter[Card]:
    return Counter(game.deck(options))


def card_fault(game: Game, options: frozenset[str], cards: Iterable[Card | None]) -> str | None:
    """Why these cards cannot all lie on one table, if they cannot."""
    deck = copies_in_deck(game, options)
    for card, copies in Counter(filter(None, cards)).items():
        if card not in deck:
            return f"{card} is not in the {game.title} deck: check the card and the options"
        if copies > deck[card]:
            return f"{card} appears {copies} times, and the deck has {deck[card]}: check the cards"
    return None


def snapshot_fault(setup: Setup, game: Game, snapshot: Snapshot) -> str | None:
    """Why no table can look like `snapshot`, if none can."""
    players, deck_size = len(setup.players), len(game.deck(setup.options)) + setup.jokers
    counts = [count or 0 for seen in snapshot.seats for count in (seen.discards, seen.draw)]
    if len(snapshot.seats) != players or snapshot.to_move not in (None, *range(players)):
        return f"the table must list each of the {players} players once"
    if min(counts) < 0 or sum(counts) + len(snapshot.centre) > deck_size:
        return f"the piles cannot hold that many cards: the deck has {deck_size}"
    if any(seen.top and seen.discards == 0 for seen in snapshot.seats):
        return "an empty discard pile cannot show a card"
    tops = [*snapshot.centre, *(seen.top for seen in snapshot.seats)]
    return None if setup.camera else card_fault(game, setup.options, tops)


def check_players(game: Game, players: int) -> None:
    if players not in game.players:
        allowed = f"{game.players[0]} to {game.players[-1]}"
        raise SetupError(f"{game.title} is for {allowed} players, not {players}", "players")


def _check(setup: Setup, game: Game) -> None:
    players = len(setup.players)
    check_players(game, players)
    for name, times in Counter(setup.players).items():
        if times > 1 or not name.strip():
            raise SetupError(f"each player needs a name of their own: {quoted(name)}", "players")
    for option in sorted(setup.options - game.options.keys()):
        hint = suggest(option, game.options) if game.options else "it has none"
        raise SetupError(f"{game.title} has no option {quoted(option)}: {hint}", "options")
    dealt = game.dealt_to_centre(players)
    if setup.centre and len(setup.centre) != dealt and not (setup.camera and dealt):
        cause = f"{game.title} for {players} deals {dealt} to the centre, not {len(setup.centre)}"
        raise SetupError(f"{cause}: list the cards as dealt, with ? for an unread one", "centre")
    if not setup.camera and (fault := card_fault(game, setup.options, setup.centre)):
        raise SetupError(fault, "centre")
    if setup.first not in (None, *range(players)):
        raise SetupError(f"there is no seat {setup.first} to move first", "first")
    if not 0 <= setup.jokers <= MAX_JOKERS:
        raise SetupError(f"a deck has 0 to {MAX_JOKERS} jokers, not {setup.jokers}", "jokers")
    if setup.start and (fault := snapshot_fault(setup, game, setup.start)):
        raise SetupError(fault, "start")
