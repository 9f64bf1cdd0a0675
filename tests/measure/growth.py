"""Projects that grow in one dimension. Each holds a hazard that is found only by following all of it."""

from collections.abc import Callable

TRACED = "import tensorflow as tf\n\n@tf.function\ndef step(value):\n    return value * 2\n"


def loop(callee: str) -> str:
    return f"\nfor epoch in range(50):\n    {callee}(epoch)\n"


def trainer(number: int) -> str:
    """Ten lines that have to be analysed, and are harmless."""
    return f"""
class Trainer{number}:
    @tf.function
    def step(self, batch):
        return tf.reduce_mean(batch) * {number}

    def train(self, epochs):
        for epoch in range(epochs):
            self.step(tf.ones([8]) * epoch)

"""


def many_files(count: int) -> dict[str, str]:
    body = "import tensorflow as tf\n" + "".join(map(trainer, range(5)))
    modules = {f"part{number // 50}/module{number}.py": f"{body}ID = {number}\n" for number in range(count)}
    return modules | {"main.py": TRACED + loop("step")}


def long_file(lines: int) -> dict[str, str]:
    return {"main.py": TRACED + "".join(map(trainer, range(lines // 10 - 1))) + loop("step")}


def deep_calls(depth: int) -> dict[str, str]:
    callees = ["step", *(f"level{number}" for number in range(depth))]
    chain = (f"\ndef {callees[n + 1]}(value):\n    return {callees[n]}(value)\n" for n in range(depth))
    return {"main.py": TRACED + "".join(chain) + loop(callees[-1])}


def many_call_sites(count: int) -> dict[str, str]:
    callers = (
        f"\ndef caller{number}(x):\n    return step(tf.ones([2]) * {number})\n" for number in range(count)
    )
    return {"main.py": TRACED + "".join(callers) + loop("step")}


# The smaller size of each; the larger is ten times that.
DIMENSIONS: dict[str, tuple[Callable[[int], dict[str, str]], int]] = {
    "files": (many_files, 300),
    "lines in a file": (long_file, 5000),
    "call depth": (deep_calls, 100),
    "call sites of one function": (many_call_sites, 1000),
}
