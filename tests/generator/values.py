"""What a round passes: expressions over the counter `i`, by how the traced function can use them."""

from typing import NamedTuple


class Value(NamedTuple):
    sort: str
    expression: str


# The body of the traced function for each sort. `$sum(v)` adds v up as float32.
USES = {
    "number": "x * $sum(value)",
    "vector": "x * $sum(value)",
    "matrix": "x * $sum(value)",
    "sequence": "x * sum([$sum(item) for item in value])",
    "mapping": "x * sum([$sum(item) for item in value.values()])",
    "text": "x",
    "function": "value(x)",
    "object": "x * value.scale",
}

# Written into a program only when it uses the name.
DEFINITIONS = {
    "RATES": "RATES = [0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01] + [0.001 * k for k in range(40)]",
    "TABLE": "TABLE = np.linspace(0.0, 1.0, 64, dtype=np.float32)",
    "GRID": "GRID = np.ones((64, 64), np.float32)",
    "SIGNAL": "SIGNAL = tf.range(64.0)",
    "STEP": "STEP = tf.Variable(0.0)",
    "RNG": "RNG = np.random.default_rng(0)",
    "HISTORY": "HISTORY = []\n\ndef remember(item):\n    HISTORY.append(item)\n    return HISTORY",
    "schedule_of": "def schedule_of(epoch):\n    return 0.1 * 0.9**epoch",
    "double": "def double(v):\n    return v * 2",
    "scaled": "def scaled(v, by):\n    return v * by",
    "Pair": 'Pair = collections.namedtuple("Pair", "first second")',
    "SHARED": "SHARED = Plain()",
    "FROZEN": "FROZEN = Frozen()",
    "Plain": "class Plain:\n    scale = 2.0\n\n    def apply(self, v):\n        return v * self.scale",
    "Frozen": "@dataclasses.dataclass(frozen=True)\nclass Frozen:\n    scale: float = 2.0",
    "Mutable": "@dataclasses.dataclass\nclass Mutable:\n    scale: float = 2.0",
}


def values(**expressions: list[str]) -> dict[str, Value]:
    return {text: Value(sort, text) for sort, texts in expressions.items() for text in texts}


VALUES = values(
    number=[
        "i",
        "i + 1",
        "float(i)",
        "i / 10",
        "0.1 * 0.9**i",
        "schedule_of(i)",
        "math.exp(-i)",
        "max(0.01, 1.0 - i / 100)",
        "RATES[i]",
        "random.random()",
        "np.random.rand()",
        "np.random.uniform(0, 1)",
        "RNG.random()",
        "time.perf_counter()",
        "TABLE[i].item()",
        "float(TABLE[i])",
        "len(TABLE[: i + 1])",
        "TABLE[: i + 1].shape[0]",
        "3",
        "0.5",
        "len(TABLE)",
        "GRID.shape[1]",
        "i % 2",
        "i > 2",
        "i % 2 == 0",
        "1.0 if i < 3 else 0.1",
        "schedule_of(3)",
        "np.float32(i)",
        "np.int32(i)",
        "np.array(i)",
        "np.exp(-i)",
        "np.clip(i, 0, 100)",
        "np.float32(0.9) ** i",
        "TABLE[i]",
        "TABLE[: i + 1].mean()",
        "RNG.integers(1000)",
    ],
    vector=[
        "TABLE[: i + 1]",
        "TABLE[i:]",
        "TABLE[i : i + 4]",
        "TABLE[2 * i : 2 * (i + 1)]",
        "TABLE * i",
        "GRID[i]",
        "np.zeros(i + 1)",
        "np.arange(i + 1)",
        "np.full(3, i)",
        "np.random.rand(3)",
        "np.random.rand(i + 1)",
        "np.array([i, i + 1])",
        "np.array(list(range(i + 1)))",
        "np.array(remember(1.0))",
        "np.concatenate([TABLE, np.ones(i + 1, np.float32)])",
        "TABLE[np.arange(64) <= i]",
    ],
    matrix=["GRID[:, : i + 1]", "GRID[i : i + 2]", "np.ones((2, i + 1))", "np.eye(i + 1)", "GRID + i"],
    sequence=[
        "[i, 1]",
        "(0.5, i)",
        "Pair(TABLE, i)",
        "[TABLE] * (i + 1)",
        "[TABLE for _ in range(i + 1)]",
        "remember(TABLE)",
        "(1, 2)",
        "[TABLE, TABLE * i]",
        "Pair(TABLE, np.float32(i))",
        "[TABLE * k for k in range(3)]",
    ],
    mapping=[
        '{"rate": i}',
        "dict(data=TABLE, epoch=i)",
        '{f"layer{i}": TABLE}',
        '{"data": TABLE[: i + 1]}',
        '{"data": TABLE * i}',
        '{"rate": 0.5}',
    ],
    text=['f"epoch_{i}"', "str(i)", '"run%d" % i', '"train"', '"train" if i % 2 else "test"'],
    function=["lambda v: v * 2", "functools.partial(scaled, by=2)", "SHARED.apply", "double"],
    object=["Plain()", "Frozen()", "Mutable()", "argparse.Namespace(scale=2.0)", "SHARED", "FROZEN"],
)

TENSORFLOW_VALUES = values(
    number=[
        "tf.constant(i)",
        "tf.cast(i, tf.float32)",
        "tf.convert_to_tensor(0.9**i)",
        "tf.random.uniform([])",
        "tf.Variable(float(i))",
        "STEP",
        "SIGNAL[i]",
        "SIGNAL[i] * 2 + i",
        "SIGNAL[i].numpy()",
        "tf.shape(SIGNAL[: i + 1])[0]",
        "tf.size(SIGNAL[i:])",
        "int(SIGNAL[i])",
        "float(tf.random.uniform([]))",
        "SIGNAL[i].numpy().item()",
        "SIGNAL[: i + 1].shape[0]",
    ],
    vector=[
        "SIGNAL[: i + 1]",
        "SIGNAL[i : i + 3]",
        "tf.ones([i + 1])",
        "tf.range(i + 1)",
        "tf.fill([3], i)",
        "tf.one_hot(i, 64)",
        "tf.random.normal([4])",
        "tf.random.normal([i + 1])",
        "tf.tile(SIGNAL, [i + 1])",
        "tf.boolean_mask(SIGNAL, SIGNAL <= i)",
        "tf.where(SIGNAL <= i, SIGNAL, 0.0)",
        "tf.concat([SIGNAL, tf.zeros([i + 1])], 0)",
        "tf.stack(remember(SIGNAL[0]))",
        "tf.gather(SIGNAL, [i, 0])",
    ],
    matrix=["tf.expand_dims(SIGNAL[: i + 1], 0)", "tf.reshape(SIGNAL * i, [8, -1])", "tf.zeros((i + 1, 3))"],
    sequence=["tf.unstack(SIGNAL[: i + 1])", "(SIGNAL, tf.constant(i))"],
)

JAX_VALUES = values(
    number=["jnp.float32(i)", "jnp.asarray(i)"],
    vector=["jnp.ones(i + 1)", "jnp.arange(i + 1)", "jnp.full(3, i)", "jnp.asarray(TABLE)[: i + 1]"],
)
