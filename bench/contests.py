"""The Blotto contest commands."""

import json
import os
from itertools import product
from pathlib import Path
from typing import Any

from hard_fields import hard_field
from measure import ENGINE, Run, median, run, show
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
    show("  to C", f"{pairs_a_second / matchups_a_second:,.0f}x")


def beat_by(file: Path, rank: str, *flags: str | int) -> tuple[Run, dict[str, Any]]:
    timed = run([ENGINE, "blotto", "beat", file, "--rank", rank, "--json", *flags])
    return timed, json.loads(timed.output.read_text())


def beat() -> None:
    """On generated fields, and on each CSV in the folder that CONTEST_FILES names, if it is set."""
    folder = os.environ.get("CONTEST_FILES")
    hardest = hard_field(rounds=40, entries_a_round=30, trials=100)
    files = [generated(1000, 0), hard_field(rounds=13, entries_a_round=100, trials=300)]
    files += sorted(Path(folder).glob("*.csv")) if folder else []
    for file, rank in [*product(files, ("wins", "score")), (hardest, "score")]:
        ours, best = beat_by(file, rank)
        show(f"{file.name} by {rank}: {best['wins']} wins, proven {best['proven']}", ours)
    for seconds in (1, 2, 4):
        _, stopped = beat_by(hardest, "score", "--time-limit", seconds)
        figures = f"{stopped['bound']:.1%} over {stopped['score']:.1%}"
        show(f"  its bound after {seconds} s", figures)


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
        show(f"{values} with {units} for {objective}", f"{ours}, gap {gap:.0e}")
