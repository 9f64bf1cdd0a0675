"""Keystroke latency and memory of `retracelint server`, in a copy of the keras package.

Latency runs from writing a one-character change to reading the diagnostics of that version. The exit code is
1 when a figure misses its goal.
"""

import argparse
import itertools
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import site_packages
from support.editor import Editor, Json

LATENCY_GOAL_MS = 50
GROWTH_GOAL = 1.1
LINES = 2000
MEMORY_EVERY = 10  # edits

TASK = """

@tf.function
def step_{n}(model, optimizer, images, labels, step):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(model(images) - labels))
    gradients = tape.gradient(loss, model.trainable_variables)
    optimizer.apply_gradients(zip(gradients, model.trainable_variables))
    tf.summary.scalar("loss", loss, step=step)
    return loss


def train_{n}(images, labels):
    model = keras.Sequential([keras.layers.Dense({n} + 1), keras.layers.Dense(1)])
    optimizer = keras.optimizers.Adam()
    dataset = tf.data.Dataset.from_tensor_slices((images, labels)).batch(32)
    for epoch in range(50):
        for x, y in dataset:
            step_{n}(model, optimizer, x, y, {step})
    return model
"""


@dataclass(frozen=True)
class Scenario:
    name: str  # of the file; its first folder is the project
    after: str  # a new line is typed below the last line that holds this
    indent: int


SCENARIOS = [
    Scenario("alone/experiments.py", "for epoch in range(50):", 8),
    Scenario("keras/experiments.py", "for epoch in range(50):", 8),
    Scenario("keras/src/layers/layer.py", "def __call__(self, *args, **kwargs):", 8),
]


def training_script() -> str:
    """Every line is near a traced call, and every tenth call has a finding."""
    count = LINES // TASK.count("\n")
    tasks = [TASK.format(n=n, step="tf.constant(epoch)" if n % 10 else "epoch") for n in range(count)]
    return "import keras\nimport tensorflow as tf\n" + "".join(tasks)


def keystrokes(line: int, column: int) -> Iterator[Json]:
    """Types a statement and deletes it again, with new names each time, so that no cache can hide a leak."""

    def change(start: int, end: int, text: str) -> Json:
        ends = {"start": start, "end": end}
        return {
            "range": {side: {"line": line, "character": column + at} for side, at in ends.items()},
            "text": text,
        }

    for number in itertools.count():
        statement = f'total_{number} = max(len("abc"), [{number}, 2][0])'
        yield from (change(at, at, key) for at, key in enumerate(statement))
        yield from (change(at, at + 1, "") for at in reversed(range(len(statement))))


def milliseconds_until_published(editor: Editor, uri: str, start: float) -> float:
    while editor.published.get(uri, {}).get("version") != editor.versions[uri]:
        editor.receive()
    editor.heard.clear()
    return (time.perf_counter() - start) * 1000


def resident_megabytes(editor: Editor) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(editor.process.pid)])) / 1024


def measure(root: Path, scenario: Scenario, edits: int, seconds: float) -> bool:
    lines = (root / scenario.name).read_text().splitlines(keepends=True)
    line = 1 + max(number for number, text in enumerate(lines) if scenario.after in text)
    lines.insert(line, " " * scenario.indent + "\n")

    editor = Editor(root)
    editor.start(rootUri=editor.uri(scenario.name.partition("/")[0]))
    uri, start = editor.uri(scenario.name), time.perf_counter()
    editor.open(scenario.name, "".join(lines))
    first = milliseconds_until_published(editor, uri, start)
    findings = len(editor.published[uri]["diagnostics"])

    times, memory, deadline = [], [], time.perf_counter() + seconds
    for change in itertools.islice(keystrokes(line, scenario.indent), edits):
        editor.versions[uri] += 1
        document = {"uri": uri, "version": editor.versions[uri]}
        start = time.perf_counter()
        editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        times.append(milliseconds_until_published(editor, uri, start))
        if len(times) % MEMORY_EVERY == 1:
            memory.append(resident_megabytes(editor))
        if len(times) > 1 and time.perf_counter() > deadline:
            break
    memory.append(resident_megabytes(editor))
    editor.stop()

    early, late = memory[len(memory) // 10], memory[-1]
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"| `{scenario.name}` | {len(lines):,} | {findings} | {len(times):,} | {first:.0f} ms "
        f"| {statistics.median(times):.1f} ms | {slow:.1f} ms | {early:.0f} MB | {late:.0f} MB |",
        flush=True,
    )
    return len(times) >= edits and slow < LATENCY_GOAL_MS and late < early * GROWTH_GOAL


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=10_000, help="for each file (default: %(default)s)")
    parser.add_argument("--seconds", type=float, default=600, help="for each file, at most (default: 600)")
    parser.add_argument("--only", default="", help="only the files whose name holds this")
    options = parser.parse_args()
    edits = max(options.edits, 2)
    chosen = [scenario for scenario in SCENARIOS if options.only in scenario.name]
    if not chosen:
        parser.error(f"no file's name holds {options.only!r}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        shutil.copytree(
            site_packages() / "keras", root / "keras", ignore=shutil.ignore_patterns("__pycache__")
        )
        (root / "alone").mkdir()
        for project in ("alone", "keras"):
            (root / project / "experiments.py").write_text(training_script())
        files = len(list(root.glob("keras/**/*.py")))
        print(
            f"keras: {files} files; {os.cpu_count()} x {platform.machine()}, load {os.getloadavg()[0]:.1f}\n"
        )
        print(
            "| Edited file | Lines | Findings | Edits | First check | Median | 95th percentile "
            "| Memory after a tenth | At the end |\n" + "|---" * 9 + "|"
        )
        met = [measure(root, scenario, edits, options.seconds) for scenario in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
