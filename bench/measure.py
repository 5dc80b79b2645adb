"""Times whole processes, and prints each figure beside what it is compared with."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASELINES = ROOT / "bench" / "baselines"
RELEASE = ROOT / "target" / "release"
ENGINE = RELEASE / "engine"
SCRATCH = ROOT / "target" / "bench"

Command = list[str | int | Path]


@dataclass
class Run:
    seconds: float
    # The peak resident memory of the largest process, workers included.
    megabytes: float
    output: Path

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
    return Run(seconds, usage.ru_maxrss / 1000, output)


def median(
    command: Command, stdin: Path | None = None, times: int = 3, output: Path | None = None
) -> Run:
    runs = sorted((run(command, stdin, output) for _ in range(times)), key=lambda one: one.seconds)
    return runs[times // 2]


def show(what: str, figure: object) -> None:
    print(f"  {what:<52} {figure}", flush=True)
