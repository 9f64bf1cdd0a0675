"""Measure how fast records load and how fast `triage` reads a log: python3 tests/measure/records.py BINARY"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
RECORDS = 3000
RUNS = 5
LOAD_SECONDS_TARGET = 0.5
MEGABYTES_PER_SECOND_TARGET = 200
WORDS = (DATA / "logs" / "plain_function" / "run.log").read_text().split()


def write_records(folder: Path) -> None:
    """One file each, taking turns among the three layouts, with patterns made of a real log's words."""
    rng = random.Random(0)
    words = sorted({word for word in WORDS if word.isalpha()})
    samples = [path.read_text("utf-8") for path in sorted((DATA / "records").glob("*/*.json"))]
    folder.mkdir()
    for index in range(RECORDS):
        document = json.loads(samples[index % len(samples)])
        record = document.get("record", document)
        record["id"] = f"team/{index}"
        first, second = (" ".join(rng.sample(words, 4)) for _ in range(2))
        field = "messagePattern" if "record" in document else "regex"
        record.get("error", record)[field] = f"({first}.*E{index}|{second})"
        (folder / f"{index}.json").write_text(json.dumps(document, indent=2))


def logger_line(step: int) -> str:
    return (
        f"I0301 10:{step // 60 % 60:02}:{step % 60:02}.{step % 999983:06} 139794199025472 train.py:88] "
        f"step {step}: loss = {1 / step:.6f}, accuracy = {1 - 1 / step:.4f}, 812.4 examples/sec\n"
    )


def progress_bar(step: int) -> str:
    done = step % 20
    bar = f"\x1b[32m{'━' * done}\x1b[0m\x1b[37m{'━' * (20 - done)}\x1b[0m"
    text = f"\r\x1b[1m{step % 500:3}/500\x1b[0m {bar} \x1b[1m4s\x1b[0m 12ms/step - loss: {1 / step:.4f}"
    return text + ("\b" * 55 if step % 500 else "\n")


def short_line(step: int) -> str:
    return f"epoch {step}: loss {1 / step:.4f}\n"


def write_log(path: Path, line: Callable[[int], str], megabytes: int) -> None:
    """Each megabyte ends with a real run, so that there are events to group."""
    block = "".join(map(line, range(1, 50_000))).encode()[:1_000_000]
    block += b"\n" + (DATA / "logs" / "plain_function" / "run.log").read_bytes()
    with path.open("wb") as log:
        for _ in range(megabytes):
            log.write(block)


def median_seconds(command: list[str | Path], folder: Path, exit_code: int) -> tuple[float, float]:
    """On the clock, and on the processor: the second is what a busy machine can still measure."""
    clock, processor = [], []
    for _ in range(RUNS):
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        clock.append(time.perf_counter() - start)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        processor.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
        if done.returncode != exit_code or done.stderr:
            sys.exit(f"{command} ended with {done.returncode}: {done.stderr}")
    return statistics.median(clock), statistics.median(processor)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of retracelint")
    parser.add_argument("--megabytes", type=int, default=200, help="the size of each log")
    options = parser.parse_args()
    binary = options.binary.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_records(folder / "team")
        clock, processor = median_seconds([binary, "records", "--isolated", "--records", "team"], folder, 0)
        print(f"load {RECORDS} records and compile every pattern: {clock:.3f} s ({processor:.3f} s of CPU)")
        met = clock < LOAD_SECONDS_TARGET
        for name, line, extra in [
            ("logger lines", logger_line, []),
            ("progress bars", progress_bar, []),
            ("short lines", short_line, []),
            (f"logger lines, {RECORDS} more records", logger_line, ["--records", "team"]),
        ]:
            write_log(folder / "run.log", line, options.megabytes)
            megabytes = (folder / "run.log").stat().st_size / 1e6
            clock, processor = median_seconds([binary, "triage", "run.log", "--isolated", *extra], folder, 1)
            print(f"triage, {name}: {megabytes / clock:.0f} MB/s ({megabytes / processor:.0f} MB/s of CPU)")
            met &= bool(extra) or megabytes / clock >= MEGABYTES_PER_SECOND_TARGET
    print("targets met" if met else "a target is missed")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
