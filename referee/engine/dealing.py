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
from ..core.message import tr, trn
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
        raise SetupError(
            tr("there is no game {name}: {hint}", name=quoted(name), hint=suggest(name, GAMES)),
            "game",
        )
    return GAMES[name]


@lru_cache(maxsize=256)
def copies_in_deck(game: Game, options: frozenset[str]) -> Counter[Card]:
    return Counter(game.deck(options))


def card_fault(game: Game, options: frozenset[str], cards: Iterable[Card | None]) -> str | None:
    """Why these cards cannot all lie on one table, if they cannot."""
    deck = copies_in_deck(game, options)
    for card, copies in Counter(filter(None, cards)).items():
        if card not in deck:
            cause = tr("{card} is not in the {game} deck", card=card, game=game.title)
            return tr("{cause}: check the card and the options", cause=cause)
        if copies > deck[card]:
            cause = trn(
                "{card} appears {count} time, and the deck has {most}",
                "{card} appears {count} times, and the deck has {most}",
                copies,
                card=card,
                most=deck[card],
            )
            return tr("{cause}: check the cards", cause=cause)
    return None


def snapshot_fault(setup: Setup, game: Game, snapshot: Snapshot) -> str | None:
    """Why no table can look like `snapshot`, if none can."""
    players, deck_size = len(setup.players), len(game.deck(setup.options)) + setup.jokers
    counts = [count or 0 for seen in snapshot.seats for count in (seen.discards, seen.draw)]
    if len(snapshot.seats) != players or snapshot.to_move not in (None, *range(players)):
        return tr("the table must list each of the {players} players once", players=players)
    if min(counts) < 0 or sum(counts) + len(snapshot.centre) > deck_size:
        return tr("the piles cannot hold that many cards: the deck has {count}", count=deck_size)
    if any(seen.top and seen.discards == 0 for seen in snapshot.seats):
        return tr("an empty discard pile cannot show a card")
    tops = [*snapshot.centre, *(seen.top for seen in snapshot.seats)]
    return None if setup.camera else card_fault(game, setup.options, tops)


def check_players(game: Game, players: int) -> None:
    if players not in game.players:
        fewest, most = game.players[0], game.players[-1]
        raise SetupError(
            tr(
                "{game} is for {fewest} to {most} players, not {players}",
                game=game.title,
                fewest=fewest,
                most=most,
                players=players,
            ),
            "players",
        )


def _check(setup: Setup, game: Game) -> None:
    players = len(setup.players)
    check_players(game, players)
    for name, times in Counter(setup.players).items():
        if times > 1 or not name.strip():
            raise SetupError(
                tr("each player needs a name of their own: {name}", name=quoted(name)), "players"
            )
    for option in sorted(setup.options - game.options.keys()):
        # Translators: After "Juse has no option 'x':".
        hint = suggest(option, game.options) if game.options else tr("it has none")
        raise SetupError(
            tr(
                "{game} has no option {text}: {hint}",
                game=game.title,
                text=quoted(option),
                hint=hint,
            ),
            "options",
        )
    dealt = game.dealt_to_centre(players)
    if setup.centre and len(setup.centre) != dealt and not (setup.camera and dealt):
        cause = tr(
            "{game} for {players} deals {dealt} to the centre, not {listed}",
            game=game.title,
            players=players,
            dealt=dealt,
            listed=len(setup.centre),
        )
        raise SetupError(
            tr("{cause}: list the cards as dealt, with ? for an unread one", cause=cause), "centre"
        )
    if not setup.camera and (fault := card_fault(game, setup.options, setup.centre)):
        raise SetupError(fault, "centre")
    if setup.first not in (None, *range(players)):
        raise SetupError(tr("there is no seat {seat} to move first", seat=setup.first), "first")
    if not 0 <= setup.jokers <= MAX_JOKERS:
        raise SetupError(
            tr(
                "a deck has 0 to {limit} jokers, not {jokers}",
                limit=MAX_JOKERS,
                jokers=setup.jokers,
            ),
            "jokers",
        )
    if setup.start and (fault := snapshot_fault(setup, game, setup.start)):
        raise SetupError(fault, "start")
