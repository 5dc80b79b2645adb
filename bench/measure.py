"""Times whole processes, and prints each figure beside what it is compared with."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASELINES = ROOT / "bench" / "baselines"
RELEASE = ROOT / "target" / "release"
ENGINE = RELEASE / "engine"
SCRATCH = ROOT / "target" / "bench"
RELEASED_COMMIT = "816dad5"
RELEASED_SOURCE = SCRATCH / "released"

Command = list[str | int | Path]


@dataclass
class Run:
    seconds: float
    # The peak resident memory of the largest process, workers included.
    megabytes: float
    output: Path
    # User and system time, workers included.
    processor_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(command: Command, stdin: Path | None = None, output: Path | None = None) -> Run:
    output = output or SCRATCH / "output"
    with open(stdin or os.devnull, "rb") as source, open(output, "wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen(
            [str(word) for word in command], stdin=source, stdout=sink, cwd=ROOT
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise SystemExit(f"{command} exited with {child.returncode}")
    return Run(seconds, usage.ru_maxrss / 1000, output, usage.ru_utime + usage.ru_stime)


def median(
    command: Command, stdin: Path | None = None, times: int = 3, output: Path | None = None
) -> Run:
    runs = sorted((run(command, stdin, output) for _ in range(times)), key=lambda one: one.seconds)
    return runs[times // 2]


def released_engine() -> Path:
    """Release 1.0.0, built from this repository's history."""
    folder = RELEASED_SOURCE
    engine = folder / "target" / "release" / "engine"
    if not engine.exists():
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASED_COMMIT], cwd=folder, check=True)
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=folder, check=True)
    return engine


def to_released(turns: list[list[Run]]) -> str:
    """Each turn is the released engine's run, then this one's. Processor time is the steadier."""
    ratios = (released.processor_seconds / now.processor_seconds for released, now in turns)
    return f"{statistics.median(ratios):.2f}x"


def show(what: str, figure: object, target: str = "") -> None:
    print(f"  {what:<52} {figure!s:<28} {target and 'target: ' + target}".rstrip(), flush=True)
