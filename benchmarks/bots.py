"""One strong bot against three others, in each game, with 95% confidence intervals.

python -m benchmarks.bots [--games 2000] [--against easy|keen] [--game GAME]
"""

import argparse
import statistics
from collections import Counter
from random import Random

from juse.referee import GAMES, Capture, DiscardPile, Outcome, Place, Play, deal
from juse.referee.advice.bots import DealtGame, Level, choose
from juse.referee.advice.hints import movers, open_plays
from juse.referee.engine.verdict import CycleWatch

PLAYERS = 4  # All six can be played by four. With three, Muggins never offers a choice.
LONGEST = 4_000  # Draws and plays, after which a game counts as drawn.
Z_95 = 1.96


def keen(dealt: DealtGame, plays: list[Play], random: Random) -> Play:
    """Never passes a play or a capture up, and otherwise chooses by chance."""

    def sheds(play: Play) -> bool:
        if dealt.seen.game.rules.has_captures:
            return isinstance(play, Capture)
        return isinstance(play, Place) and play.to != DiscardPile(play.seat)

    return random.choice([play for play in plays if sheds(play)] or plays)


def play(name: str, seed: int, against: str, counts: Counter[str]) -> float:
    """The strong bot's share of the win, or of the loss where a game names only its losers."""
    dealt, random, cycle = DealtGame.of(deal(name, PLAYERS, seed=seed)), Random(seed), CycleWatch()
    strong = seed % PLAYERS
    while not (dealt.seen.outcome or cycle.locked) and dealt.seen.index < LONGEST:
        seat = movers(dealt.seen)[0]
        plays = open_plays(dealt.seen, seat, dealt.hand(seat))
        if len(plays) == 1:
            chosen = plays[0]
        elif seat != strong and against == "keen":
            chosen = keen(dealt, plays, random)
        else:
            level = Level.STRONG if seat == strong else Level.EASY
            chosen = choose(level, dealt.seen, seat, dealt.hand(seat), random)
        if seat == strong:
            counts.update(cards=isinstance(chosen, Place | Capture), choices=len(plays) > 1)
        dealt, _, result = dealt.after(chosen)
        if dealt.seen.game.can_lock:
            cycle.closes(result)
    counts["drawn"] += dealt.seen.outcome is None
    named = _named(dealt.seen.outcome)
    return (strong in named) / len(named)


def _named(outcome: Outcome | None) -> tuple[int, ...]:
    if outcome and outcome.scores:
        best = max(score or 0 for score in outcome.scores)
        return tuple(seat for seat, score in enumerate(outcome.scores) if score == best)
    return (outcome and (outcome.winners or outcome.losers)) or tuple(range(PLAYERS))


def wilson(share: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which holds near 0 too. Shared results make it a little too wide."""
    pull = Z_95**2 / games
    margin = Z_95 * (share * (1 - share) / games + pull / 4 / games) ** 0.5
    return (share + pull / 2 - margin) / (1 + pull), (share + pull / 2 + margin) / (1 + pull)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--against", choices=("easy", "keen"), default="easy")
    parser.add_argument("--game", choices=GAMES, action="append")
    args = parser.parse_args()
    print(f"{args.games:,} games each, against three {args.against} bots. Chance gives 25%.")
    for name in args.game or GAMES:
        counts = Counter[str]()
        shares = [play(name, seed, args.against, counts) for seed in range(args.games)]
        mean = statistics.fmean(shares)
        low, high = wilson(mean, args.games)
        print(
            f"{GAMES[name].title:13} {'loses' if GAMES[name].result == 'losers' else 'wins':5} "
            f"{mean:5.1%} ({low:.1%} to {high:.1%}), {counts['drawn']} drawn, "
            f"{counts['choices'] / args.games:.1f} choices in {counts['cards'] / args.games:.0f} "
            "cards played",
            flush=True,
        )


if __name__ == "__main__":
    main()
