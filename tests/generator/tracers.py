"""Ways to trace a function of `x` and `value` that returns `$result`. `$trace` is the framework's tracer."""

from typing import NamedTuple


class Tracer(NamedTuple):
    callee: str
    definitions: str
    sorts: tuple[str, ...] = ()  # those that it suits; none means all


PLAIN = "def step(x, value):\n    return $result\n\n"


def decorated(decorator: str, *sorts: str) -> Tracer:
    return Tracer("step", f"@{decorator}\n{PLAIN}", sorts)


TRACERS = {
    "decorator": decorated("$trace"),
    "call": Tracer("traced", PLAIN + "traced = $trace(step)"),
    "lambda": Tracer("traced", "traced = $trace(lambda x, value: $result)"),
    "not traced": Tracer("step", PLAIN),
    "wrapped on each call": Tracer("$trace(step)", PLAIN),
    "own decorator": Tracer(
        "step", f"def compiled(function):\n    return $trace(function)\n\n@compiled\n{PLAIN}"
    ),
    "factory, once": Tracer(
        "traced",
        """
        def make_step():
            @$trace
            def step(x, value):
                return $result

            return step

        traced = make_step()
        """,
    ),
    "factory, on each call": Tracer(
        "make_step()",
        """
        def make_step():
            @$trace
            def step(x, value):
                return $result

            return step
        """,
    ),
    "factory, cached": Tracer(
        "make_step()",
        """
        @functools.lru_cache(maxsize=None)
        def make_step():
            return $trace(lambda x, value: $result)
        """,
    ),
    "dictionary cache": Tracer(
        'compiled("train")',
        """
        COMPILED = {}

        def compiled(mode):
            if mode not in COMPILED:
                COMPILED[mode] = $trace(lambda x, value: $result)
            return COMPILED[mode]
        """,
    ),
    "made in __init__": Tracer(
        "model.traced",
        """
        class Model:
            def __init__(self):
                self.traced = $trace(self.step)

            def step(self, x, value):
                return $result

        model = Model()
        """,
    ),
    "run-once guard": Tracer(
        "model.run",
        """
        class Model:
            def __init__(self):
                self.traced = None

            def run(self, x, value):
                if self.traced is None:
                    self.traced = $trace(lambda x, value: $result)
                return self.traced(x, value)

        model = Model()
        """,
    ),
    "property": Tracer(
        "model.traced",
        """
        class Model:
            @property
            def traced(self):
                return $trace(lambda x, value: $result)

        model = Model()
        """,
    ),
    "cached_property": Tracer(
        "model.traced",
        """
        class Model:
            @functools.cached_property
            def traced(self):
                return $trace(lambda x, value: $result)

        model = Model()
        """,
    ),
}

METHOD = """
class Model(tf.Module):
    @tf.function
    def %s(self, x, value):
        return $result

%s
"""
ANY_SHAPE = "input_signature=[tf.TensorSpec([2]), tf.TensorSpec(None)]"

TENSORFLOW_TRACERS = {
    "empty options": decorated("tf.function()"),
    "compat alias": decorated("tf.compat.v1.function"),
    "no autograph": decorated("tf.function(autograph=False)"),
    "reduce_retracing": decorated("tf.function(reduce_retracing=True)"),
    "relax_shapes": decorated("tf.function(experimental_relax_shapes=True)"),
    "jit_compile": decorated("tf.function(jit_compile=True)", "number", "vector", "matrix"),
    "relaxed jit_compile": decorated("tf.function(jit_compile=True, reduce_retracing=True)", "vector"),
    "signature": decorated(f"tf.function({ANY_SHAPE})", "number", "vector", "matrix"),
    "signature and jit_compile": decorated(f"tf.function({ANY_SHAPE}, jit_compile=True)", "number", "vector"),
    "method": Tracer("model.step", METHOD % ("step", "model = Model()")),
    "__call__": Tracer("model", METHOD % ("__call__", "model = Model()")),
    "new instance": Tracer(
        "on_new_model",
        METHOD
        % ("step", "def on_new_model(x, value):\n    model = Model()\n    return model.step(x, value)"),
    ),
    "switch": Tracer("step", PLAIN + "USE_GRAPH = True\nif USE_GRAPH:\n    step = tf.function(step)"),
    "strategy.run": Tracer(
        "distributed",
        f"strategy = tf.distribute.get_strategy()\n\n@tf.function\n{PLAIN}"
        "def distributed(x, value):\n    return strategy.run(step, args=(x, value))",
    ),
}

JAX_TRACERS = {
    "static_argnums": decorated("functools.partial(jax.jit, static_argnums=1)"),
    "static_argnames": Tracer("traced", PLAIN + 'traced = jax.jit(step, static_argnames=("value",))'),
    "static self": Tracer(
        "model.step",
        """
        class Model:
            @functools.partial(jax.jit, static_argnums=(0,))
            def step(self, x, value):
                return $result

        model = Model()
        """,
    ),
}
