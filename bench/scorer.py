"""The Blotto scorer beside the C baseline, and gmap beside Rust's HashMap."""

import filecmp
import subprocess
import sys
from pathlib import Path

from measure import BASELINES, RELEASE, ROOT, SCRATCH, Command, Run, median, run, show

VALUES: Command = list(range(1, 11))
PLAYERS, MATCHUPS = 100_000, 2_000_000


def generated(players: int, matchups: int) -> Path:
    path = SCRATCH / f"blotto-{players}-{matchups}.txt"
    if not path.exists():
        run([sys.executable, BASELINES / "make_blotto_input.py", players, matchups]).output.rename(
            path
        )
    return path


def baseline() -> Run:
    program = SCRATCH / "blotto_stdio"
    run(["cc", "-O2", BASELINES / "blotto_stdio.c", "-o", program])
    return median([program, *VALUES], generated(PLAYERS, MATCHUPS), output=SCRATCH / "expected")


def score(players: int, matchups: int, times: int) -> Run:
    return median([RELEASE / "Blotto", *VALUES], generated(players, matchups), times)


def speed() -> None:
    theirs, ours = baseline(), score(PLAYERS, MATCHUPS, 9)
    if not filecmp.cmp(theirs.output, ours.output, shallow=False):
        raise SystemExit("Blotto and blotto_stdio.c disagree")
    show("blotto_stdio.c, 100,000 players, 2 million matchups", theirs)
    show("Blotto", ours)
    show("  to C", f"{theirs.seconds / ours.seconds:.1f}x")
    for what, players in (
        ("the matchups", PLAYERS),
        ("the players and the matchups", 10 * PLAYERS),
    ):
        larger = score(players, 10 * MATCHUPS, 3)
        show(f"ten times {what}", larger)
        show("  time taken", f"{larger.seconds / ours.seconds:.1f}x")


def gmap() -> None:
    command = ["cargo", "bench", "--quiet", "--package", "gmap", "--bench", "beside_hash_map"]
    subprocess.run(command, cwd=ROOT, check=True)
