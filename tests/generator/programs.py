"""A recipe names a program's parts. It is drawn from a seed, written out as files, and can be simplified."""

import ast
import random
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from generator import loops, passing, tracers, values


@dataclass(frozen=True)
class Framework:
    trace: str
    total: str  # \1 summed as float32
    loops: dict[str, str]
    values: dict[str, values.Value]
    carriers: dict[str, passing.Carrier]
    tracers: dict[str, tracers.Tracer]


FRAMEWORKS = {
    "tensorflow": Framework(
        "tf.function",
        r"tf.reduce_sum(tf.cast(\1, tf.float32))",
        loops.LOOPS | loops.TENSORFLOW_LOOPS,
        values.VALUES | values.TENSORFLOW_VALUES,
        passing.CARRIERS | passing.TENSORFLOW_CARRIERS,
        tracers.TRACERS | tracers.TENSORFLOW_TRACERS,
    ),
    "jax": Framework(
        "jax.jit",
        r"jnp.sum(jnp.asarray(\1, jnp.float32))",
        loops.LOOPS,
        values.VALUES | values.JAX_VALUES,
        passing.CARRIERS,
        tracers.TRACERS | tracers.JAX_TRACERS,
    ),
}
PLAIN_MODULES = "argparse collections contextlib dataclasses functools itertools math random time typing"
IMPORTS = {name: name for name in [*PLAIN_MODULES.split(), "jax", "keras"]} | {
    "jnp": "jax.numpy as jnp",
    "np": "numpy as np",
    "tf": "tensorflow as tf",
}
LAYOUTS = ("script", "main function", "module", "star import", "package")


def fill(template: str, **parts: str) -> str:
    """Replaces `$name`. A part that has a line to itself takes that line's indentation."""
    text = textwrap.dedent(template).strip("\n")
    text = re.sub(r"^( *)\$body$", lambda at: textwrap.indent(parts["body"], at[1]), text, flags=re.MULTILINE)
    return re.sub(r"\$(\w+)", lambda at: parts[at[1]], text)


def module(*pieces: str) -> str:
    """The pieces, below the imports that they need."""
    text = "\n\n".join(piece.strip() for piece in pieces if piece.strip())
    imports = [
        f"import {line}\n" for name, line in IMPORTS.items() if re.search(rf"(?<![\w.]){name}\.", text)
    ]
    return f"{''.join(imports)}\n{text}\n".lstrip()


def definitions_for(expression: str) -> list[str]:
    """What `expression` needs, each after what it needs itself."""
    needed: list[str] = []
    for definition in values.DEFINITIONS.values():
        if top_level_names(definition) & set(re.findall(r"\w+", " ".join([expression, *needed]))):
            needed.insert(0, definition)
    return needed


def top_level_names(source: str) -> set[str]:
    return set(re.findall(r"^(?:def |class )?(\w+)(?:\(| =|:)", source, re.MULTILINE))


@dataclass(frozen=True)
class Recipe:
    framework: str
    value: str = "i"
    carriers: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()
    tracer: str = "decorator"
    loop: str = "range"
    rounds: int = 6
    layout: str = "script"

    @staticmethod
    def from_seed(seed: int) -> "Recipe":
        draw = random.Random(seed)
        name = "jax" if draw.random() < 0.2 else "tensorflow"
        framework = FRAMEWORKS[name]
        value = draw.choice(list(framework.values))
        sort = framework.values[value].sort
        carriers = [key for key, it in framework.carriers.items() if sort in (it.sorts or [sort])]
        loop = draw.choice(list(framework.loops))
        return Recipe(
            framework=name,
            value=value,
            carriers=tuple(draw.sample(carriers, draw.choice([0, 1, 1, 2, 3]))),
            routes=tuple(draw.sample(list(passing.ROUTES), draw.choice([0, 1, 1, 2]))),
            tracer=draw.choice(
                [key for key, it in framework.tracers.items() if sort in (it.sorts or [sort])]
            ),
            loop=loop,
            # Far enough from 5 that one trace more or less does not change the verdict.
            rounds=draw.choice([2, 6, 7, 8] if loop in loops.EVIDENT_LENGTH else [6, 7, 8]),
            layout=draw.choice(LAYOUTS),
        )

    def simpler(self) -> Iterator["Recipe"]:
        """The recipes with fewer or plainer parts, the plainest first."""
        plain = Recipe(self.framework)
        candidates = [
            replace(plain, value=self.value),
            replace(plain, tracer=self.tracer),
            replace(plain, loop=self.loop),
            replace(plain, value=self.value, tracer=self.tracer),
            replace(self, carriers=(), routes=(), layout=plain.layout),
            *(
                replace(self, **{part: getattr(plain, part)})
                for part in ("layout", "loop", "tracer", "rounds")
            ),
            *(replace(self, routes=tuple(r for r in self.routes if r != gone)) for gone in self.routes),
            *(replace(self, carriers=tuple(c for c in self.carriers if c != gone)) for gone in self.carriers),
        ]
        if FRAMEWORKS[self.framework].values[self.value].sort == "number" and self.value != "i":
            candidates += [replace(self, value=value) for value in ("i", "3")]
        return (candidate for candidate in dict.fromkeys(candidates) if candidate != self)

    def parts(self) -> tuple[str, str]:
        """The definitions, and the code that runs."""
        framework = FRAMEWORKS[self.framework]
        sort, value = framework.values[self.value]
        tracer = framework.tracers[self.tracer]
        result = re.sub(r"\$sum\((\w+)\)", framework.total, values.USES[sort])
        definitions = [
            *definitions_for(value),
            fill(tracer.definitions, trace=framework.trace, result=result),
        ]

        callee = fill(tracer.callee, trace=framework.trace)
        for route in map(passing.ROUTES.__getitem__, self.routes):
            definitions.append(fill(route.definitions, callee=callee))
            callee = route.callee

        statements = [f"value = {value}"]
        for number, carrier in enumerate(map(framework.carriers.__getitem__, self.carriers)):
            definitions.append(fill(carrier.definitions))
            statements.append(
                fill(carrier.statements, value=f"value{number or ''}", out=f"value{number + 1}")
            )
        statements.append(f"{callee}(np.ones(2, np.float32), value{len(self.carriers) or ''})")
        code = fill(framework.loops[self.loop], body="\n".join(statements), n=str(self.rounds))
        return "\n\n".join(filter(None, definitions)), code

    def files(self) -> dict[str, str]:
        definitions, code = self.parts()
        if self.layout == "script":
            return {"main.py": module(definitions, code)}
        if self.layout == "main function":
            main = fill('def main():\n    $body\n\nif __name__ == "__main__":\n    main()', body=code)
            return {"main.py": module(definitions, main)}
        used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        names = (
            "*" if self.layout == "star import" else ", ".join(sorted(top_level_names(definitions) & used))
        )
        files = {"main.py": module(f"from library import {names}", code)}
        if self.layout != "package":
            return files | {"library.py": module(definitions)}
        return files | {
            "library/__init__.py": f"from .core import {names}\n",
            "library/core.py": module(definitions),
        }
