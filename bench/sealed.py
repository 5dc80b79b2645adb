"""Sealed games, beside native ones."""

import statistics

from battles import GAMES, MATCH, engine_rate
from measure import ENGINE, SCRATCH, Command, median, run, show
from tournament import write_class


def speed() -> None:
    run(MATCH)
    run([*MATCH, "--sealed"])
    sealed: Command = [*MATCH, "--sealed", "--games", GAMES, "--jobs", 1]
    rounds = [(engine_rate(1), GAMES / run(sealed).seconds) for _ in range(3)]
    native, rate = (statistics.median(rates) for rates in zip(*rounds))
    show("native, one job", f"{native:,.0f} games/s")
    show("sealed, one job", f"{rate:,.0f} games/s")
    show("  to native", f"{rate / native:.0%}")

    write_class(SCRATCH / "sealed", 200)
    build: Command = [ENGINE, "tournament", "--sealed", "--build-only"]
    build += ["--entrants", SCRATCH / "sealed" / "class"]
    show("building and compiling 200 submissions", f"{run(build).seconds / 200:.2f} s each")
    show("  again, unchanged", median(build))
