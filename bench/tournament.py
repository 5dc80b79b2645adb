"""Tournaments of 40 and 200 entrants, and a class's builds, beside the released engine."""

import shutil
import time
from pathlib import Path

from measure import (
    ENGINE,
    RELEASE,
    RELEASED_SOURCE,
    SCRATCH,
    Command,
    Run,
    median,
    released_engine,
    run,
    show,
    to_released,
)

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


def play(engine: Path, folder: Path, out: Path, *options: str | int) -> Run:
    shutil.rmtree(out, ignore_errors=True)
    command: Command = [engine, "tournament", "--entrants", folder, "--seed", 1, "--jobs", 2]
    return run([*command, "--out", out, *options])


def round_robin(entrants: int, rounds: int) -> None:
    folder, out = SCRATCH / "entrants", SCRATCH / "tournament"
    write_entrants(folder, entrants)
    engines = (released_engine(), ENGINE)
    for engine in engines:
        # This leaves the board built and the libraries in the cache.
        play(engine, folder, out, "--shard", "0/100000")
    # Taking turns spreads any drift in the machine's speed over both.
    turns = [[play(engine, folder, out) for engine in engines] for _ in range(rounds)]
    played = sorted((now for _, now in turns), key=lambda one: one.seconds)[rounds // 2]

    games = entrants * (entrants - 1) // 2 * GAMES_PER_PAIRING
    show(f"{entrants} entrants, {games:,} games", played, "200 MB")
    show("  rate", f"{games / played.seconds:,.0f} games/s")
    show("  to the released rate", to_released(turns), "1.3x")
    show("  engine report", median([ENGINE, "report", out]), "seconds")
    for file in sorted(out.glob("*.[sh][qt]*")):
        show(f"  {file.name}", f"{file.stat().st_size / 1e6:.2f} MB")


def speed() -> None:
    round_robin(40, rounds=3)
    round_robin(200, rounds=1)


def write_class(folder: Path, students: int, checkout: Path) -> None:
    """Crates with one package name, a tenth of them broken, and all new to the cache."""
    shutil.rmtree(folder, ignore_errors=True)
    for number in range(students):
        crate = folder / "class" / f"student-{number}" / "my-army"
        shutil.copytree(
            checkout / "armies" / ["red-heap", "blue-sorted", "green-leftist"][number % 3], crate
        )
        with open(crate / "src" / "lib.rs", "a") as source:
            source.write(f"// {time.time_ns()}\n" + ("fn broken(" if number % 10 == 0 else ""))


def submissions() -> None:
    folder = SCRATCH / "submissions"
    engines = {"released": released_engine(), "now": ENGINE}
    write_class(folder, 200, RELEASED_SOURCE)
    options: Command = ["tournament", "--entrants", folder / "class", "--seed", 1, "--games", 2]
    options += ["--shard", "0/100000", "--out"]
    seconds = []
    for name, engine in engines.items():
        # This leaves army-api built.
        run([engine, "list"])
        built = run([engine, *options, folder / name])
        seconds.append(built.seconds)
        show(f"building and qualifying 200 submissions, {name}", built)
    show("  each", f"{seconds[1] / 200:.2f} s")
    show("  to the released rate", f"{seconds[0] / seconds[1]:.2f}x", "2.5x")
    show("  again, unchanged", median([ENGINE, *options, folder / "now"]))
