"""Fields that are hard to beat, because each entry was chosen to beat an earlier field."""

import random
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from measure import SCRATCH

VALUES, UNITS = range(1, 11), 100
Field = list[list[int]]


def allocation(rng: random.Random) -> list[int]:
    cuts = sorted(rng.randint(0, UNITS) for _ in VALUES[1:])
    return [high - low for low, high in pairwise([0, *cuts, UNITS])]


def wins_against(field: Field) -> Callable[[list[int]], int]:
    """Plays the whole field at once, with a byte of one long integer for each entry."""

    def halves(at: int, count: int) -> int:
        earned = (VALUES[at] * ((count > entry[at]) + (count >= entry[at])) for entry in field)
        return int.from_bytes(bytes(earned))

    table = [[halves(at, count) for count in range(UNITS + 1)] for at in range(len(VALUES))]
    ones = int.from_bytes(bytes([1] * len(field)))
    # With this start, a byte's top bit is set by more than half of the points.
    start, top_bits = ones * (127 - sum(VALUES)), ones * 128
    return lambda ours: (sum(map(list.__getitem__, table, ours), start) & top_bits).bit_count()


def reply(wins: Callable[[list[int]], int], trials: int, rng: random.Random) -> list[int]:
    best = allocation(rng)
    most = wins(best)
    for _ in range(trials):
        tried, source = best.copy(), rng.randrange(len(best))
        moved = min(tried[source], rng.choice((1, 2, 3, 5, 8, UNITS)))
        tried[source] -= moved
        tried[rng.randrange(len(best))] += moved
        if (won := wins(tried)) >= most:
            best, most = tried, won
    return best


def hard_field(rounds: int, entries_a_round: int, trials: int) -> Path:
    """Each round's entrants look for what beats all the earlier ones, who stay in."""
    path = SCRATCH / f"replies-{rounds}x{entries_a_round}.csv"
    if not path.exists():
        rng = random.Random(rounds)
        field = [allocation(rng) for _ in range(entries_a_round)]
        for _ in range(rounds - 1):
            wins = wins_against(field)
            field += [reply(wins, trials, rng) for _ in range(entries_a_round)]
        path.write_text("".join(",".join(map(str, entry)) + "\n" for entry in field))
    return path
