"""Run programs under the real frameworks and note every trace. This file runs in the oracle's environment.

    python probe.py MODULE... < jobs

Each line of input is a JSON list: a folder that holds main.py, the file to write the observation to, and
whether to seed the random generators and record the values that a TensorFlow program computes.
The named modules are imported once; each program then runs in a fork, and so starts with empty caches.
"""

import gc
import importlib
import inspect
import json
import os
import random
import runpy
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import wrapt

SECONDS_PER_PROGRAM = 600
ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "",
    "JAX_EXPLAIN_CACHE_MISSES": "1",
    "JAX_LOG_COMPILES": "1",
    "JAX_PLATFORMS": "cpu",
    "KERAS_BACKEND": "tensorflow",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "TORCH_LOGS": "recompiles,graph_breaks",
}
# TensorFlow's random operations, and their stateless twins.
DRAWS = {
    "multinomial": "StatelessMultinomial",
    "random_standard_normal": "StatelessRandomNormal",
    "random_uniform": "StatelessRandomUniform",
    "random_uniform_int": "StatelessRandomUniformInt",
    "truncated_normal": "StatelessTruncatedNormal",
}


class Recorder:
    def __init__(self) -> None:
        self.folder = Path(os.devnull)
        self.traces: list[dict[str, Any]] = []
        self.xla_modules = 0

    def stack(self) -> list[tuple[str, int]]:
        """The program's lines that are running, innermost first. AutoGraph's copies are not among them."""
        frames = ((Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_stack(None))
        return [
            (str(path.relative_to(self.folder)), line)
            for path, line in frames
            if path.is_relative_to(self.folder)
        ]

    def note(self, function: str) -> None:
        self.traces.append({"function": function, "stack": self.stack()})

    def note_xla_compiles(self, function: str) -> None:
        """TensorFlow does not count XLA's compiles, but XLA dumps one module for each."""
        modules = len(list((self.folder.parent / "xla").glob("*before_optimizations.txt")))
        for _ in range(modules - self.xla_modules):
            self.note(f"XLA for {function}")
        self.xla_modules = modules


recorder = Recorder()


class Values:
    """What the outermost traced calls return, what the variables end up as, and the summaries written."""

    def __init__(self) -> None:
        self.tf = importlib.import_module("tensorflow")
        self.returned: list[dict[str, Any]] = []
        self.variables: list[Any] = []
        self.depth = 0
        functions = "tensorflow.python.eager.polymorphic_function.polymorphic_function"
        wrapt.wrap_function_wrapper(functions, "Function.__call__", self.on_call)
        variables = "tensorflow.python.ops.resource_variable_ops"
        wrapt.wrap_function_wrapper(variables, "BaseResourceVariable.__init__", self.on_variable)
        for name in DRAWS:
            wrapt.wrap_function_wrapper("tensorflow.python.ops.gen_random_ops", name, self.on_draw)
        self.seed()

    def seed(self) -> None:
        numpy = importlib.import_module("numpy")
        random.seed(0)
        numpy.random.seed(0)
        self.tf.random.set_seed(0)
        make_generator = numpy.random.default_rng
        numpy.random.default_rng = lambda seed=0: make_generator(seed)

    def on_call(self, original: Callable[..., Any], _function: Any, args: Any, kwargs: Any) -> Any:
        self.depth += 1
        try:
            result = original(*args, **kwargs)
        finally:
            self.depth -= 1
        if self.depth == 0 and self.tf.executing_eagerly():
            parts = self.tf.nest.flatten(result, expand_composites=True)
            self.returned += [describe(part) for part in parts if self.holds_data(part)]
        return result

    def holds_data(self, part: Any) -> bool:
        return bool(self.tf.is_tensor(part) and part.dtype.is_numpy_compatible)

    def on_variable(self, original: Callable[..., Any], variable: Any, args: Any, kwargs: Any) -> None:
        original(*args, **kwargs)
        # Each `assign` makes a passing view, and a trace may make stand-ins.
        if type(variable).__name__ in ("ResourceVariable", "UnliftedInitializerVariable"):
            self.variables.append(variable)

    def on_draw(self, original: Callable[..., Any], _module: Any, args: Any, kwargs: Any) -> Any:
        """A seeded operation starts its sequence again in each new trace, so make it draw the same always."""
        if not self.depth or self.tf.executing_eagerly():
            return original(*args, **kwargs)
        given = dict(zip(inspect.signature(original).parameters, args, strict=False)) | kwargs
        del given["seed2"]
        stateless = getattr(self.tf.raw_ops, DRAWS[original.__name__])
        return stateless(**given | {"seed": [0, 0]})

    def summaries(self) -> Iterator[Any]:
        """The step and the value of each one. The program's writers have flushed if they are gone."""
        gc.collect()
        for path in sorted(recorder.folder.parent.rglob("*tfevents*")):
            for event in self.tf.compat.v1.train.summary_iterator(str(path)):
                for value in event.summary.value:
                    yield self.tf.constant(event.step)
                    yield self.tf.constant(self.tf.make_ndarray(value.tensor))

    def all(self) -> list[dict[str, Any]]:
        return self.returned + [describe(tensor) for tensor in (*self.variables, *self.summaries())]


def describe(tensor: Any) -> dict[str, Any]:
    items = importlib.import_module("numpy").ravel(tensor.numpy()).tolist()
    return {
        "dtype": tensor.dtype.name,
        "shape": tensor.shape.as_list(),
        "items": [item if isinstance(item, int | float) else repr(item) for item in items],
    }


def identity(function: Any) -> str:
    """Equal for functions made again from the same source, and different for two lambdas of one scope."""
    function = getattr(function, "func", function)
    function = getattr(function, "__wrapped__", function)
    name = getattr(function, "__qualname__", type(function).__qualname__)
    code = getattr(function, "__code__", None)
    return f"{name} ({Path(code.co_filename).name}:{code.co_firstlineno})" if code else str(name)


def watch_tensorflow(module: Any) -> None:
    def counted(original: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
            before = self.experimental_get_tracing_count()
            try:
                return original(self, *args, **kwargs)
            finally:
                if self.experimental_get_tracing_count() > before:
                    recorder.note(identity(self.python_function))
                recorder.note_xla_compiles(identity(self.python_function))

        return method

    module.Function.__call__ = counted(module.Function.__call__)
    module.Function.get_concrete_function = counted(module.Function.get_concrete_function)


def watch_jax(module: Any) -> None:
    def listener(event: str, _seconds: float, **details: Any) -> None:
        if event.endswith("backend_compile_duration"):
            recorder.note(str(details.get("fun_name", "?")))

    module.register_event_duration_secs_listener(listener)


def watch_torch(module: Any) -> None:
    original = module._compile

    def counted(code: Any, *args: Any, **kwargs: Any) -> Any:
        recorder.note(f"{code.co_qualname} ({Path(code.co_filename).name}:{code.co_firstlineno})")
        return original(code, *args, **kwargs)

    module._compile = counted


WATCHERS = {
    "tensorflow.python.eager.polymorphic_function.polymorphic_function": watch_tensorflow,
    "jax._src.monitoring": watch_jax,
    "torch._dynamo.convert_frame": watch_torch,
}


def run_main(folder: Path) -> str | None:
    """Returns the exception that ended the program, if one did."""
    sys.path.insert(0, str(folder))
    sys.argv = [str(folder / "main.py")]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except BaseException as raised:  # the exception is the measurement
        if isinstance(raised, SystemExit) and not raised.code:
            return None
        traceback.print_exc()
        return f"{type(raised).__name__}: {raised}"
    return None


def run_program(folder: Path, result: Path, with_values: bool) -> None:
    signal.alarm(SECONDS_PER_PROGRAM)
    os.chdir(folder)
    tempfile.tempdir = str(folder.parent)
    recorder.folder = folder
    if "tensorflow" in sys.modules or "jax" not in sys.modules:
        os.environ["XLA_FLAGS"] = f"--xla_dump_to={folder.parent / 'xla'} --xla_dump_hlo_as_text"
    log = folder.parent / "output"
    with log.open("wb") as output, open(os.devnull, "rb") as nothing:
        for source, descriptor in ((nothing, 0), (output, 1), (output, 2)):
            os.dup2(source.fileno(), descriptor)
    values = Values() if with_values else None
    error = run_main(folder)
    sys.stdout.flush()
    sys.stderr.flush()
    seen = {
        "traces": recorder.traces,
        "error": error,
        "output": log.read_bytes().decode(errors="replace"),
        "values": values.all() if values and not error else [],
    }
    partial = result.with_suffix(f".{os.getpid()}")
    partial.write_text(json.dumps(seen).replace(str(folder), "/program"))
    partial.replace(result)


def main(preloaded: list[str]) -> None:
    jobs = [json.loads(line) for line in sys.stdin]
    os.environ.update(ENVIRONMENT)
    for name, watcher in WATCHERS.items():
        wrapt.register_post_import_hook(watcher, name)
    for name in preloaded:
        importlib.import_module(name)
    # Otherwise each fork's first collection walks, and so copies, the frameworks' whole heap.
    gc.freeze()
    for folder, result, with_values in jobs:
        if os.fork() == 0:
            try:
                run_program(Path(folder), Path(result), with_values)
            finally:
                os._exit(0)
        os.wait()


if __name__ == "__main__":
    main(sys.argv[1:])
