"""A game of any length, logged as a camera logs it, and what a review does with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from random import Random

from juse.referee import (
    Author,
    Call,
    Event,
    GameLog,
    Gap,
    Grounds,
    Place,
    Question,
    Resync,
    Seen,
    Setup,
    Snapshot,
    Withdrawal,
    simulate,
)
from juse.web.editing import corrections
from juse.web.editing.editor import Editor
from juse.web.library.games import Games, StoredGame
from juse.web.library.review import ReviewView

PLAYERS = ("Asha", "Bimal", "Chami")
SECONDS_AN_EVENT = 3.0
# Shares of the moves: logged again as the camera grows surer, asked about, and followed by a gap.
REVISED, ASKED, UNSEEN = 0.5, 0.05, 0.02
# Shares of the fouls: called, and of those answered with "You saw it wrong".
CALLED, DISMISSED = 0.8, 0.2


def long_game(moves: int) -> StoredGame:
    random, log = Random(0), GameLog()
    log.append(Setup("dozdakaan", PLAYERS, camera=True), 0.0, Author.TRACKER)
    for index, untimed in enumerate(_events()):
        event = replace(untimed, time=(now := SECONDS_AN_EVENT * index))
        entry = log.append(event, now, Author.TRACKER, grounds=Grounds(0.6, (now - 1, now)))
        if not isinstance(event, Place):
            continue
        if random.random() < REVISED:
            surer = Grounds(1.0, (now - 1, now))
            log.append(event, now, Author.TRACKER, supersedes=[entry.id], grounds=surer)
        if random.random() < ASKED:
            log.append(Question(now, (event, replace(event, card=None))), now, Author.TRACKER)
        if random.random() < UNSEEN:
            log.append(Gap(now + 1, now + 2), now, Author.TRACKER)
        if not (moves := moves - 1):
            break
    for foul in log.verdict.fouls:
        if random.random() < CALLED:
            call = log.append(Call.of(foul), now, Author.TRACKER)
            if random.random() < DISMISSED:
                log.append(Withdrawal(), now, supersedes=[call.id])
    return StoredGame(log, "", "camera", "Camera 0", "french", "2024-03-01T20:00:00Z")


def review_tasks(games: Games, game: int) -> dict[str, Callable[[], object]]:
    """Opening the review, and correcting its first move and opening it again."""

    def opening() -> object:
        return ReviewView(games, games.open(game)).to_json()

    def editing() -> object:
        log = games.open(game).log
        entry, event = log.event_entries[0].id, log.record.events[0]
        Editor(games, game, log).make(lambda draft: corrections.correct(draft, entry, event))
        return opening()

    return {"opening": opening, "editing": editing}


def _events() -> Iterator[Event]:
    """No simulated game is long enough, so each is cut off and the next is picked up."""
    for seed in count():
        game = simulate("dozdakaan", PLAYERS, seed=seed, slip_rate=0.05, unnoticed=0.3)
        seats = tuple(Seen(None, 0, len(hand)) for hand in game.deal.hands)
        if seed:
            yield Resync(Snapshot(seats, (), game.deal.position().to_move))
        yield from game.record.events[:-10]
