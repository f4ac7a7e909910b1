"""The different ways in which people make the same moves. None changes a film's truth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from juse.datasets.films.actions import Action, FilmPile, Purpose
from juse.datasets.films.behaviours import Behaviour, Director
from juse.datasets.shapes import Rng, pick

LOOK_SHARE = 0.15  # of drawn cards that are played away: a habit, but not the usual way
STRAIGHT_SHARE = 0.6  # of cards put right: most people do not bother to turn them down again


def with_habits(rng: Rng, director: Director, actions: Sequence[Action]) -> list[Action]:
    return list(_with_draws(director, list(_with_corrections(rng, actions))))


def _with_corrections(rng: Rng, actions: Sequence[Action]) -> Iterator[Action]:
    """Vary each "take back, pay, play again": pay first or last, or move the card straight on."""
    at = 0
    while at < len(actions):
        end = at + 1
        while end < len(actions) - 1 and _is_plain_gift(actions[end]):
            end += 1
        if end == len(actions) or not _replays(actions[at], actions[end]):
            yield actions[at]
            at += 1
            continue
        back, *gifts, again = actions[at : end + 1]
        if rng.random() < STRAIGHT_SHARE:
            straight = replace(again, source=back.source)
            yield from pick(rng, ([straight, *gifts], [*gifts, straight]))
        else:
            orders = [back, *gifts, again], [back, again, *gifts], [*gifts, back, again]
            yield from pick(rng, orders)
        at = end + 1


def _is_plain_gift(action: Action) -> bool:
    """Whether a penalty card leaves every face-up pile alone, and so can be paid at any time."""
    return action.purpose is Purpose.PENALTY and action.source.kind == "draw"


def _replays(back: Action, again: Action) -> bool:
    return (
        (back.purpose, again.purpose) == (Purpose.TAKE_BACK, Purpose.PLAY)
        and back.target.kind != "hand"
        and back.card == again.card
        and back.source != again.target
        and not again.foul
    )


def _with_draws(director: Director, actions: Sequence[Action]) -> Iterator[Action]:
    """Some drawn cards are thought about, and one may turn out to be a joker."""
    for last, action in zip([None, *actions], actions, strict=False):
        own = FilmPile("discard", action.seat)
        drawn = action.purpose is Purpose.PLAY and action.source.kind == "draw"
        follows_a_play = last is not None and last.purpose is Purpose.PLAY and not last.foul
        if drawn and follows_a_play and not action.foul and director.sometimes(Behaviour.JOKER, 0):
            yield Action(Purpose.SET_ASIDE, action.seat, action.source, FilmPile("aside"))
        if drawn and action.target != own and director.sometimes(Behaviour.THINKING, LOOK_SHARE):
            yield Action(Purpose.LOOK, action.seat, action.source, own, action.card)
            yield replace(action, source=own)
        else:
            yield action
