"""Tournaments of 63 and 200 entrants, which is ten times the games, beside `run --games`."""

import shutil
import statistics
import time
from pathlib import Path

from battles import engine_rate
from measure import ENGINE, RELEASE, ROOT, SCRATCH, Command, median, released_engine, run, show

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
    show("  engine report", median([ENGINE, "report", out]), "seconds")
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


def write_class(folder: Path, students: int) -> None:
    """Crates with one package name, a tenth of them broken, and all new to the cache."""
    shutil.rmtree(folder, ignore_errors=True)
    for number in range(students):
        crate = folder / "class" / f"student-{number}" / "my-army"
        shutil.copytree(
            ROOT / "armies" / ["red-heap", "blue-sorted", "green-leftist"][number % 3], crate
        )
        with open(crate / "src" / "lib.rs", "a") as source:
            source.write(f"// {time.time_ns()}\n" + ("fn broken(" if number % 10 == 0 else ""))


def submissions() -> None:
    folder = SCRATCH / "submissions"
    write_class(folder, 200)
    options: Command = ["tournament", "--entrants", folder / "class", "--seed", 1, "--games", 2]
    options += ["--shard", "0/100000", "--out"]
    seconds = []
    for name, engine in (("released", released_engine()), ("now", ENGINE)):
        # This leaves army-api built.
        run([engine, "list"])
        built = run([engine, *options, folder / name])
        seconds.append(built.seconds)
        show(f"building and qualifying 200 submissions, {name}", built)
    show("  each", f"{seconds[1] / 200:.2f} s")
    show("  to the released rate", f"{seconds[0] / seconds[1]:.2f}x", "2.5x")
    show("  again, unchanged", median([ENGINE, *options, folder / "now"]))
