"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice, permutations, product
from random import Random

# Twelve players get twenty tries to find the best round. In a hall, each try is slow and good.
SEATS_TRIED = 240

Round = Sequence[Sequence[int]]


def table_sizes(players: int, tables: int, legal: range) -> list[int]:
    """As even as can be, at no more than `tables`. If they are too few, some players sit out."""
    tables = min(tables, players // legal[0])
    seated = min(players, tables * legal[-1])
    return [seated // tables + (table < seated % tables) for table in range(tables)]


def next_round(
    players: Sequence[int],
    sizes: Sequence[int],
    earlier: Sequence[Round],
    random: Random,
    *,
    by_standing: bool = False,
) -> list[list[int]]:
    """`players` begins with the leader. Those who have had the most rounds sit out."""
    tables = [table for each in earlier for table in each]
    rounds = Counter(player for table in tables for player in table)
    seated = sorted(random.sample(players, len(players)), key=rounds.__getitem__)[: sum(sizes)]
    if by_standing:
        return _split(sorted(seated, key=players.index), sizes)
    met = Counter(pair for table in tables for pair in permutations(table, 2))
    orders = (random.sample(seated, len(seated)) for _ in range(0, SEATS_TRIED, len(seated)))
    return min(
        (_untangled(_split(order, sizes), met) for order in orders),
        key=lambda each: sum(_repeats(table, met) for table in each),
    )


def _split(players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    rest = iter(players)
    return [[*islice(rest, size)] for size in sizes]


def _repeats(table: Sequence[int], met: Counter[tuple[int, int]]) -> int:
    """Squared, so that one third meeting is worse than two second ones."""
    return sum(met[pair] ** 2 for pair in combinations(table, 2))


def _untangled(tables: list[list[int]], met: Counter[tuple[int, int]]) -> list[list[int]]:
    """Swap players between tables for as long as that makes for fewer repeats."""
    has_swapped = True
    while has_swapped:
        has_swapped = False
        for one, other in combinations(tables, 2):
            repeats = _repeats(one, met) + _repeats(other, met)
            for a, b in product(range(len(one)), range(len(other))) if repeats else ():
                one[a], other[b] = other[b], one[a]
                if (after := _repeats(one, met) + _repeats(other, met)) < repeats:
                    repeats, has_swapped = after, True
                else:
                    one[a], other[b] = other[b], one[a]
    return tables
