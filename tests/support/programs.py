"""Small programs with one known finding, for the tests of everything around the engine."""

import json

STEP = """\
import tensorflow as tf

@tf.function
def step(x, epoch):
    return x * epoch
"""

LOOP = """
for epoch in range(50):
    step(tf.constant(1.0), epoch)
"""

# RT101, a warning, on `epoch` at 8:28.
RETRACING = STEP + LOOP
# The same at 5:28, for a project whose model.py is STEP.
CALLER = "import tensorflow as tf\nfrom model import step\n" + LOOP
# RT101 as a note.
FEW_TRACES = RETRACING.replace("50", "3")
# RT106, when strict.
SCALAR = STEP + "\nstep(tf.constant(1.0), 7)\n"
CLEAN = "print('hello')\n"


def notebook(*cells: str) -> bytes:
    """As Jupyter saves it, with a Markdown cell first."""
    code: list[dict[str, object]] = [
        {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {},
            "outputs": [],
            "source": cell.splitlines(keepends=True),
        }
        for cell in cells
    ]
    title = {"cell_type": "markdown", "metadata": {}, "source": ["# Title"]}
    document = {"cells": [title, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(document, indent=1).encode()
