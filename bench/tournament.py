"""Tournaments of 63 and 200 entrants, which is ten times the games, beside `run --games`."""

import shutil
import statistics

from battles import engine_rate
from measure import ENGINE, RELEASE, SCRATCH, run, show

GAMES_PER_PAIRING = 200


def play(entrants: int) -> float:
    """Returns games a second."""
    folder, out = SCRATCH / "entrants", SCRATCH / "tournament"
    for old in (folder, out):
        shutil.rmtree(old, ignore_errors=True)
    folder.mkdir()
    for number in range(entrants):
        library = next(
            RELEASE.glob(["libred_heap.[sd][oy]*", "libblue_sorted.[sd][oy]*"][number % 2])
        )
        # Bytes after the end make each a library of its own, as a class's are.
        (folder / f"entrant-{number}{library.suffix}").write_bytes(
            library.read_bytes() + bytes(number)
        )

    played = run(
        [ENGINE, "tournament", "--entrants", folder, "--seed", 1, "--jobs", 2, "--out", out]
    )
    games = entrants * (entrants - 1) // 2 * GAMES_PER_PAIRING
    show(f"{entrants} entrants, {games:,} games", played, "200 MB")
    show("  engine report", run([ENGINE, "report", out]), "seconds")
    for file in sorted(out.glob("*.[sh][qt]*")):
        show(f"  {file.name}", f"{file.stat().st_size / 1e6:.2f} MB")
    return games / played.seconds


def speed() -> None:
    play(63)
    before = [engine_rate(2) for _ in range(3)]
    rate = play(200)
    reference = statistics.median(before + [engine_rate(2) for _ in range(3)])
    show("  rate", f"{rate:,.0f} games/s")
    show("  to run --games, two jobs", f"{rate / reference:.0%} of {reference:,.0f}", "80%")
