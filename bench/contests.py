"""The Blotto contest commands."""

import json
import os
from pathlib import Path

from measure import ENGINE, median, run, show
from scorer import MATCHUPS, baseline, generated

TEN = "1,2,3,4,5,6,7,8,9,10"


def contest() -> None:
    matchups_a_second = MATCHUPS / baseline().seconds
    show("blotto_stdio.c", f"{matchups_a_second:,.0f} matchups/s")
    for entries in (10_000, 100_000):
        ours = median([ENGINE, "blotto", "contest", generated(entries, 0)])
        show(f"all pairs of {entries:,} entries", ours)
    pairs_a_second = entries * (entries - 1) / 2 / ours.seconds
    show("  rate", f"{pairs_a_second / 1e9:.1f} billion pairs/s")
    show("  to C", f"{pairs_a_second / matchups_a_second:,.0f}x", "1,000x")


def beat() -> None:
    """On a random field, and on each CSV in the folder that CONTEST_FILES names, if it is set."""
    folder = os.environ.get("CONTEST_FILES")
    for file in [generated(1000, 0), *(sorted(Path(folder).glob("*.csv")) if folder else [])]:
        for rank in ("wins", "score"):
            ours = run(
                [ENGINE, "blotto", "beat", file, "--rank", rank, "--time-limit", 60, "--json"]
            )
            best = json.loads(ours.output.read_text())
            show(
                f"{file.name} by {rank}: {best['wins']} wins, proven {best['proven']}", ours, "5 s"
            )


def solve() -> None:
    for values, units, objective in (
        (TEN, "100", "points"),
        (TEN, "100,90", "points"),
        ("1,2,3", "10,8", "wins"),
    ):
        ours = median(
            [
                ENGINE,
                "blotto",
                "solve",
                "--values",
                values,
                "--units",
                units,
                "--objective",
                objective,
                "--json",
            ]
        )
        gap = json.loads(ours.output.read_text())["gap"]
        show(f"{values} with {units} for {objective}", f"{ours}, gap {gap:.0e}", "2 s")
