"""`engine grade` on a course system's zip, sealed, from nothing to all its files."""

import io
import json
import shutil
import time
import zipfile
from pathlib import Path

from measure import ENGINE, ROOT, SCRATCH, Command, run, show

STOCK = ["red-heap", "blue-sorted", "green-leftist"]


def hand_in(number: int, salt: int) -> bytes:
    """A zipped crate whose library no other has. A tenth do not compile, or give wrong answers."""
    is_wrong = number % 20 == 10
    crate = ROOT / "armies" / STOCK[0 if is_wrong else number % 3]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in [crate / "Cargo.toml", *sorted(crate.glob("src/*.rs"))]:
            text = file.read_text()
            if file.name == "lib.rs":
                text = text.replace("#![forbid(unsafe_code)]", "")
                text += f"#[unsafe(no_mangle)] pub fn salt() -> u64 {{ {salt + number} }}\n"
                if number % 20 == 0:
                    text += "fn broken("
                elif is_wrong:
                    text = text.replace(".is_empty()", ".len() < 2")
            archive.writestr(zipfile.ZipInfo(f"my-army/{file.relative_to(crate)}"), text)
    return packed.getvalue()


def write_download(path: Path, salts: list[int]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for number, salt in enumerate(salts):
            name = f"student_{1000 + number}_{9000 + number}_my-army.zip"
            archive.writestr(name, hand_in(number, salt))


def mark(students: int) -> None:
    download, roster, out = (SCRATCH / name for name in ("class.zip", "roster.csv", "marks"))
    rows = "".join(f"Student,{1000 + number},A,\n" for number in range(students))
    roster.write_text("Student,ID,Section,Lab (1)\nPoints Possible,,,10\n" + rows)
    command: Command = [ENGINE, "grade", "--sealed", "--entrants", download, "--roster", roster]
    command += ["--jobs", 2, "--out", out]
    # This leaves army-api and the references built.
    run([ENGINE, "grade", "--sealed", "--entrants", ROOT / "armies" / "red-heap", "--out", out])
    shutil.rmtree(out)

    salts = [time.time_ns()] * students
    write_download(download, salts)
    first = run(command)
    marks = json.loads((out / "marks.json").read_text())["students"]
    if sum(student["mark"] >= 50 for student in marks) != 0.9 * students:
        raise SystemExit("nine in ten of the submissions should be right")
    show(f"{students:,} submissions", first, "300 MB")
    show("  each", f"{first.seconds / students:.2f} s", "0.5 s")
    write_download(download, [*salts[:-1], time.time_ns()])
    show("  again, with one changed", run(command), "seconds")


def speed() -> None:
    mark(200)


def growth() -> None:
    mark(2000)
