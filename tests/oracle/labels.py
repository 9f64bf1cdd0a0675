"""What a run has to show for a label to be true.

Traces and exceptions are seen from outside. A silent effect, such as a stale value, is not: a case that
claims one ends with an `assert` that shows it, and must run to that end.
"""

import ast
import re

from oracle.observation import RETRACES_AT, Observation
from support.cases import ARGUMENT_RULES, Case, Mark

# The exceptions that show each rule.
RAISES = {
    "RT101": "recompile_limit reached",
    "RT105": "^(ValueError|TypeError|AssertionError)",
    "RT107": "generic TraceType|weakref input|Failed to convert a NumPy|KerasTensor|as an abstract array"
    "|Non-hashable static",
    "RT301": r"singleton tf\.Variables|Creating variables on a non-first call",
    "RT303": "InaccessibleTensorError|out of scope|UnexpectedTracerError",
    "RT304": "RecursionError",
    "RT306": r"Binding inputs to tf\.function|input_signature|static_arg(nums|names)",
    "RT307": r"[Ss]ymbolic|numpy\(\) is only available|inside a `tf\.function`|Tracer\w+Error"
    "|Concretization|must be static|concrete values|NonConcrete",
    "RT308": "^Unsupported",
}
FUNCTIONS_PER_PIPELINE = 3
SHOWN_BY_TRACES = ARGUMENT_RULES | {"RT201", "RT202", "RT302", "RT303", "RT304"}
SHOWN_BY_ASSERT = {"RT203", "RT301", "RT302", "RT303", "RT305", "RT308"}


def has_assert(case: Case) -> bool:
    trees = map(ast.parse, case.files.values())
    return any(isinstance(node, ast.Assert) for tree in trees for node in ast.walk(tree))


def is_shown(mark: Mark, case: Case, seen: Observation) -> bool:
    if seen.error:
        return mark.code in RAISES and bool(re.search(RAISES[mark.code], seen.error))
    if mark.code in SHOWN_BY_ASSERT and has_assert(case):
        return True
    if mark.code == "RT106":
        # It claims no harm yet, only that the call is traced.
        return seen.most_traces(through=mark.covers) > 0
    if mark.code == "RT204":
        # The cost of `predict` is the input pipeline that each call builds.
        built = sum(any(mark.covers(*place) for place in trace.stack) for trace in seen.pipelines)
        return built >= RETRACES_AT * FUNCTIONS_PER_PIPELINE
    if mark.code not in SHOWN_BY_TRACES:
        return False
    if mark.code not in ARGUMENT_RULES:
        return seen.most_traces() >= (2 if mark.is_note else RETRACES_AT)
    traces = seen.most_traces(through=mark.covers)
    return 2 <= traces < RETRACES_AT if mark.is_note else traces >= RETRACES_AT


def doubts(case: Case, seen: Observation) -> list[str]:
    """The reasons not to believe the case's labels; none when the run confirms them."""
    if case.marks:
        return [f"the run does not show {mark}" for mark in case.marks if not is_shown(mark, case, seen)]
    if seen.error:
        return ["a clean case raises"]
    return ["a clean case retraces"] if seen.most_traces() >= RETRACES_AT else []
