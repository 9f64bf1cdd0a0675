"""Measure retracelint beside ruff, and print the tables of docs/performance.md. A missed target fails."""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure.growth import DIMENSIONS, long_file
from support import BINARY, Project, site_packages

Command = Sequence[str | Path]

RUFF = [str(Path(sys.executable).with_name("ruff")), "check", "--no-cache", "--select", "F", "--isolated"]
OURS = [str(BINARY), "check", "--isolated"]
CHANGED_FILE = "keras/src/backend/tensorflow/trainer.py"
MOST_GROWTH = 12
MOST_MEGABYTES = 200


@dataclass(frozen=True)
class Work:
    title: str
    ours: str  # the path that each tool is given
    ruff: str
    most_of_ruff: float  # of its CPU time
    most_megabytes: float | None = None


WORKS = {
    "keras": Work("`keras`, whole", "keras", "keras", 1.0),
    "tensorflow": Work("`tensorflow`, whole", "tensorflow", "tensorflow", 1.0, MOST_MEGABYTES),
    "stdlib": Work("the standard library", "../stdlib", "../stdlib", 0.2),
    "one-file": Work("one file of Keras; ruff on all of it", CHANGED_FILE, "keras", 0.25),
    "small": Work("a 100-line file alone", "../small/main.py", "../small/main.py", 1.0),
}


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu * 1000:.1f} / {self.wall * 1000:.1f} / {self.megabytes:.0f}"


def run_once(command: Command, folder: Path) -> tuple[float, float]:
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(map(str, command))} ended with {process.returncode}")
    return usage.ru_utime + usage.ru_stime, wall


def peak_megabytes(command: Command, folder: Path) -> float:
    """Through GNU time, because the peak of a child of this process would be at least Python's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        run_once([shutil.which("gtime") or "time", "-f", "%M", "-o", report.name, *command], folder)
        return int(report.read().split()[-1]) * 1024 / 1e6


def measure(commands: Sequence[Command], folder: Path, runs: int) -> list[Cost]:
    """Medians. The commands take turns, so that a change in the machine's load falls on all of them."""
    peaks = [peak_megabytes(command, folder) for command in commands]  # also fills the page cache
    rounds = [[run_once(command, folder) for command in commands] for _ in range(runs)]
    return [
        Cost(statistics.median(cpu for cpu, _ in times), statistics.median(wall for _, wall in times), peak)
        for times, peak in zip(zip(*rounds, strict=True), peaks, strict=True)
    ]


def copy_sources(source: Path, target: Path) -> None:
    """Away from any repository or ignore file, both tools see the same files."""
    for file in source.rglob("*.py"):
        if "site-packages" not in (relative := file.relative_to(source)).parts:
            (target / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target / relative)


def prepare(work: Work, packages: Path) -> None:
    target = packages / work.ruff
    if target.exists():
        return
    if work is WORKS["small"]:
        Project(target.parent).write(long_file(100))
    elif work is WORKS["stdlib"]:
        copy_sources(Path(sysconfig.get_path("stdlib")), target)
    else:
        copy_sources(site_packages() / work.ruff, target)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def beside_ruff(works: list[Work], scratch: Path, runs: int) -> bool:
    packages = scratch / "site-packages"
    packages.mkdir()
    print_heading("Work", "Files", "retracelint", "ruff", "CPU against ruff", "Target", "Met")
    all_met = True
    for work in works:
        prepare(work, packages)
        files = Project(packages).report("--isolated", work.ours)["summary"]["files"]
        # A run of milliseconds is noisy, and cheap to repeat.
        repeats = runs * 10 if work is WORKS["small"] else runs
        ours, ruff = measure([[*OURS, work.ours], [*RUFF, work.ruff]], packages, repeats)
        ratio = ours.cpu / ruff.cpu
        is_met = files > 0 and ratio <= work.most_of_ruff
        target = f"{work.most_of_ruff}"
        if work.most_megabytes:
            is_met &= ours.megabytes < work.most_megabytes
            target += f", {work.most_megabytes} MB"
        print_row(work.title, files, ours, ruff, f"{ratio:.2f}", target, "yes" if is_met else "NO")
        all_met &= is_met
    return all_met


def growth(scratch: Path, runs: int) -> bool:
    print_heading("Ten times the", "From", "Smaller", "Larger", "CPU", "Memory", f"Met ({MOST_GROWTH} times)")
    all_met = True
    for title, (make, size) in DIMENSIONS.items():
        projects = [Project(scratch / f"{make.__name__}_{count}") for count in (size, size * 10)]
        is_complete = True
        for project, count in zip(projects, (size, size * 10), strict=True):
            project.write(make(count))
            report = project.report("--isolated")
            # Giving up early would look like scaling well.
            is_complete &= report["summary"]["warnings"] == 1 and not report["problems"]
        small, large = measure([[*OURS, project.root] for project in projects], scratch, runs)
        ratios = (large.cpu / small.cpu, large.megabytes / small.megabytes)
        verdict = (
            "NO: not analysed to the end" if not is_complete else "NO" if max(ratios) > MOST_GROWTH else "yes"
        )
        print_row(title, size, small, large, *(f"{ratio:.1f}" for ratio in ratios), verdict)
        all_met &= verdict == "yes"
    return all_met


def processor() -> str:
    if not Path("/proc/cpuinfo").exists():
        return platform.processor()
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next(
        (line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine()
    )


def main() -> int:
    names = [*WORKS, "growth"]
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(names)} (default: all)")
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each command (default: 7)")
    options = parser.parse_args()
    rows = options.rows or names
    if unknown := set(rows) - set(names):
        parser.error(f"no row named {', '.join(sorted(unknown))}: choose from {', '.join(names)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    tools = [subprocess.check_output([tool[0], "--version"], text=True).strip() for tool in (OURS, RUFF)]
    print(f"{' and '.join(tools)} on {os.cpu_count()} cores of {processor()}, {platform.system()}.")
    print(f"Costs are CPU ms / wall ms / peak MB; times are medians of {options.runs} runs.")
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        if works := [WORKS[name] for name in rows if name in WORKS]:
            all_met &= beside_ruff(works, Path(scratch), options.runs)
        if "growth" in rows:
            all_met &= growth(Path(scratch), options.runs)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
