"""What a program did under the real framework. Results are cached by the program's content."""

import collections
import fcntl
import hashlib
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from support import CACHE, Project, oracle_python

Program = Mapping[str, str]  # file names to their text; main.py is run

RETRACES_AT = 5  # where TensorFlow itself warns
PROBE = Path(__file__).with_name("probe.py")
RESULTS = CACHE / "observations"
# A word in a program, and the modules that are then worth importing before the fork.
PRELOADS = {
    "tensorflow|keras": ("tensorflow", "keras"),
    "tf_keras": ("tf_keras",),
    "jax": ("jax", "jax.numpy"),
    "torch": ("torch", "torch._dynamo"),
}
READ_AT_IMPORT = re.compile("KERAS_BACKEND|TF_USE_LEGACY_KERAS")


@dataclass(frozen=True)
class Trace:
    function: str
    stack: list[tuple[str, int]]  # the program's files and lines, innermost first


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: list[int]
    items: list[float | str]  # flattened


@dataclass(frozen=True)
class Observation:
    traces: list[Trace]
    pipelines: list[Trace]  # of tf.data's functions, which by design are traced for each new dataset
    error: str | None  # "TypeError: message", if an exception ended the run
    output: str  # standard output and error together; the program's folder reads /program
    values: list[Tensor] = field(default_factory=list)  # results of traced calls, variables and summaries

    def most_traces(self, through: Callable[[str, int], bool] | None = None) -> int:
        """Of any one function; with `through`, only those made while such a file and line was running."""
        counts = collections.Counter(
            trace.function
            for trace in self.traces
            if through is None or any(through(*place) for place in trace.stack)
        )
        return max(counts.values(), default=0)

    def __str__(self) -> str:
        counts = collections.Counter(trace.function for trace in self.traces).most_common(2)
        parts = [f"{count} x {function}" for function, count in counts] or ["no trace"]
        if self.error:
            kind, _, message = self.error.partition(": ")
            lines = message.strip().splitlines() or [""]
            cause = lines[-1] if lines[0].startswith("in user code") else lines[0]
            parts.append(f"raises {kind}: {cause.strip()[:140]}")
        return "; ".join(parts)


def result_path(program: Program, with_values: bool) -> Path:
    requirements = PROBE.with_name("requirements.txt").read_text()
    inputs = [PROBE.read_text(), requirements, sorted(program.items()), with_values]
    return RESULTS / f"{hashlib.sha256(json.dumps(inputs).encode()).hexdigest()}.json"


def preloads(program: Program) -> tuple[str, ...]:
    text = "\n".join(program.values())
    if READ_AT_IMPORT.search(text):
        return ()
    imports = "\n".join(re.findall(r"^\s*(?:import|from) .*", text, re.MULTILINE))
    return tuple(name for word, names in PRELOADS.items() if re.search(word, imports) for name in names)


def run_probe(modules: tuple[str, ...], programs: Sequence[Program], with_values: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        jobs = ""
        for index, program in enumerate(programs):
            folder = Path(scratch).resolve() / str(index) / "program"
            Project(folder).write({name: text.encode() for name, text in program.items()})
            jobs += json.dumps([str(folder), str(result_path(program, with_values)), with_values]) + "\n"
        command = [str(oracle_python()), "-I", "-u", str(PROBE), *modules]
        done = subprocess.run(command, input=jobs, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"the oracle's probe failed:\n{done.stderr}")


def run_programs(programs: Sequence[Program], with_values: bool) -> None:
    workers = os.cpu_count() or 1
    groups = collections.defaultdict(list)
    for program in programs:
        groups[preloads(program)].append(program)
    batches = []
    for modules, group in groups.items():
        # Importing a framework costs as much as running several programs.
        shares = min(workers, 1 + len(group) // 10)
        batches += [(modules, group[share::shares]) for share in range(shares)]
    batches.sort(key=lambda batch: -len(batch[1]))
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(lambda batch: run_probe(*batch, with_values), batches))


def read_result(path: Path) -> Observation:
    if not path.exists():
        return Observation([], [], "Crash: the interpreter died or ran out of time", "")
    seen = json.loads(path.read_text())
    traces: dict[bool, list[Trace]] = {False: [], True: []}
    for trace in seen["traces"]:
        traces[trace["function"].startswith("StructuredFunctionWrapper.")].append(Trace(**trace))
    values = [Tensor(**value) for value in seen["values"]]
    return Observation(traces[False], traces[True], seen["error"], seen["output"], values)


def observe(programs: Sequence[Program], with_values: bool = False) -> list[Observation]:
    """Give all programs in one call: those that are not in the cache share the frameworks' start-up.

    `with_values` seeds a TensorFlow program's random generators, and records what it computes.
    """
    paths = [result_path(program, with_values) for program in programs]
    RESULTS.mkdir(parents=True, exist_ok=True)
    # Parallel tests that want the same programs wait for one run; a different set does not wait.
    same_set = hashlib.sha256("".join(sorted(path.stem for path in paths)).encode()).hexdigest()
    with (RESULTS / f"{same_set[:2]}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        missing = {path: program for path, program in zip(paths, programs, strict=True) if not path.exists()}
        run_programs(list(missing.values()), with_values)
    return [read_result(path) for path in paths]
