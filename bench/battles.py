"""Battles, beside the Java baseline."""

import os
import random
import statistics
import subprocess
from pathlib import Path

from measure import BASELINES, ENGINE, ROOT, SCRATCH, Command, median, run, show

MATCH: Command = [ENGINE, "run", "configs/match.toml"]
GAMES = 40_000


def java_rate() -> float:
    """The baseline times itself, after a warm-up, so the JVM's start is not held against it."""
    output = run(["java", BASELINES / "LabBaseline.java", GAMES]).output
    return float(output.read_text().split()[-1])


def engine_rate(jobs: int) -> float:
    return GAMES / run([*MATCH, "--games", GAMES, "--jobs", jobs]).seconds


def speed() -> None:
    run(MATCH)
    # Taking turns spreads any drift in the machine's speed over all three.
    rounds = [(java_rate(), engine_rate(1), engine_rate(2)) for _ in range(3)]
    java, one_job, two_jobs = (statistics.median(rates) for rates in zip(*rounds))
    show("LabBaseline.java", f"{java:,.0f} games/s")
    show("engine, one job", f"{one_job:,.0f} games/s")
    show("  to Java", f"{one_job / java:.2f}x")
    show("engine, two jobs", f"{two_jobs:,.0f} games/s")
    show("  to one job", f"{two_jobs / one_job:.2f}x")
    show("one game, whole process", f"{1000 * median(MATCH, times=31).seconds:.1f} ms")


def config(size: int, armies: int, max_turns: int) -> Path:
    """A board of the values 1 to 10, inline, which is the larger of the two formats in memory."""
    chance = random.Random(1)
    layout = [[chance.randint(1, 10) for _ in range(size)] for _ in range(size)]
    values = ", ".join(f"{value} = {value}" for value in range(1, 11))
    line_up = [["red-heap", "blue-sorted"][seat % 2] for seat in range(armies)]
    path = SCRATCH / "large.toml"
    path.write_text(
        f"seed = 1\narmies = {line_up}\nrules.max_turns = {max_turns}\n"
        f"[board]\nmap = {{ {values} }}\nlayout = {layout}\n"
    )
    return path


def growth() -> None:
    for games in (10_000, 100_000):
        show(f"{games:,} games, two jobs", median([*MATCH, "--games", games, "--jobs", 2]))
    for size, armies, max_turns in (
        (316, 2, 10_000),
        (1000, 2, 10_000),
        (32, 10, 10**6),
        (100, 100, 10**6),
    ):
        result = median([ENGINE, "run", config(size, armies, max_turns)])
        show(f"{size} by {size}, {armies} armies, at most {max_turns:,} turns", result)


def viewer() -> None:
    web = ROOT / "engine/crates/report/web"
    subprocess.run(["npm", "ci", "--silent"], cwd=web, check=True)
    subprocess.run(
        ["node", "tests/speed.js"], cwd=web, check=True, env=os.environ | {"PROFILE": "release"}
    )
