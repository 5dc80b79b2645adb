"""Tournaments of 40 and 200 entrants, and a class's builds."""

import shutil
import time
from pathlib import Path

from measure import ENGINE, RELEASE, ROOT, SCRATCH, Command, Run, median, run, show

GAMES_PER_PAIRING = 200


def write_entrants(folder: Path, entrants: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number in range(entrants):
        library = next(
            RELEASE.glob(["libred_heap.[sd][oy]*", "libblue_sorted.[sd][oy]*"][number % 2])
        )
        # Bytes after the end make each a library of its own, as a class's are.
        (folder / f"entrant-{number}{library.suffix}").write_bytes(
            library.read_bytes() + bytes(number)
        )


def play(folder: Path, out: Path, *options: str | int) -> Run:
    shutil.rmtree(out, ignore_errors=True)
    command: Command = [ENGINE, "tournament", "--native", "--entrants", folder, "--seed", 1]
    return run([*command, "--jobs", 2, "--out", out, *options])


def round_robin(entrants: int, rounds: int) -> None:
    folder, out = SCRATCH / "entrants", SCRATCH / "tournament"
    write_entrants(folder, entrants)
    # This leaves the board built and the libraries in the cache.
    play(folder, out, "--shard", "0/100000")
    runs = sorted((play(folder, out) for _ in range(rounds)), key=lambda one: one.seconds)
    played = runs[rounds // 2]

    games = entrants * (entrants - 1) // 2 * GAMES_PER_PAIRING
    show(f"{entrants} entrants, {games:,} games", played)
    show("  rate", f"{games / played.seconds:,.0f} games/s")
    show("  engine report", median([ENGINE, "report", out]))
    for file in sorted(out.glob("*.[sh][qt]*")):
        show(f"  {file.name}", f"{file.stat().st_size / 1e6:.2f} MB")


def speed() -> None:
    round_robin(40, rounds=3)
    round_robin(200, rounds=1)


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
    write_class(SCRATCH / "submissions", 200)
    build: Command = [ENGINE, "tournament", "--native", "--build-only"]
    build += ["--entrants", SCRATCH / "submissions" / "class"]
    # This leaves army-api built.
    run([ENGINE, "list"])
    show("building 200 submissions", f"{run(build).seconds / 200:.2f} s each")
    show("  again, unchanged", median(build))
