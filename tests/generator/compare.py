"""Compare retracelint's verdict on generated programs with what they do when they are run."""

import argparse
import collections
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from generator.programs import Recipe
from oracle import RETRACES_AT, Observation, observe
from oracle.labels import RAISES
from support import Project
from support.project import Finding, check_alone

REJECTED_BY_FRAMEWORK = re.compile("|".join(RAISES[code] for code in ("RT107", "RT306")))
# Outside a jit, JAX compiles each of its own operations for each shape. No rule is about that.
JAX_OPERATION = re.compile(r"jit\((?!step\)|<lambda>)")
LOUDNESS = {"quiet": 0, "warning": 1, "error": 2}


def said(findings: list[Finding]) -> str:
    severities = {finding["severity"] for finding in findings}
    return max((severities & LOUDNESS.keys()) | {"quiet"}, key=LOUDNESS.__getitem__)


def deserved(seen: Observation) -> str | None:
    """None for a program that fails for a reason of its own."""
    if seen.error:
        return "error" if REJECTED_BY_FRAMEWORK.search(seen.error) else None
    ours = replace(seen, traces=[trace for trace in seen.traces if not JAX_OPERATION.match(trace.function)])
    return "warning" if ours.most_traces() >= RETRACES_AT else "quiet"


@dataclass(frozen=True)
class Outcome:
    recipe: Recipe
    findings: list[Finding]
    seen: Observation

    @property
    def verdict(self) -> str:
        truth = deserved(self.seen)
        if truth is None:
            return "broken program"
        excess = LOUDNESS[said(self.findings)] - LOUDNESS[truth]
        return "agreed" if excess == 0 else "false alarm" if excess > 0 else "miss"

    def __str__(self) -> str:
        lines = [f"{self.verdict}: {self.recipe}", f"the run: {self.seen}"]
        lines += ["{path}:{line}: {severity} {code} {message}".format(**finding) for finding in self.findings]
        return "".join(f"# {line}\n" for line in lines)


def compare(recipes: Iterable[Recipe]) -> list[Outcome]:
    programs = {recipe: recipe.files() for recipe in recipes}
    runs = zip(programs.items(), observe(list(programs.values())), strict=True)
    return [Outcome(recipe, check_alone(files), seen) for (recipe, files), seen in runs]


def minimise(failures: list[Outcome]) -> list[Outcome]:
    """The distinct simplest programs that fail as these do. A round tries one candidate for each failure."""
    minimal = {}
    pending = {failure.recipe: (failure, failure.recipe.simpler()) for failure in failures}
    while pending:
        trials = []
        for failure, candidates in pending.values():
            # Linting is far cheaper than running, and rules out most candidates.
            alike = (it for it in candidates if said(check_alone(it.files())) == said(failure.findings))
            if candidate := next(alike, None):
                trials.append((failure, candidates, candidate))
            else:
                minimal[failure.recipe] = failure
        outcomes = {outcome.recipe: outcome for outcome in compare(trial[2] for trial in trials)}
        pending = {}
        for failure, candidates, candidate in trials:
            if outcomes[candidate].verdict != failure.verdict:
                pending[failure.recipe] = (failure, candidates)
            elif candidate not in minimal:
                pending.setdefault(candidate, (outcomes[candidate], candidate.simpler()))
    return list(minimal.values())


def save(outcome: Outcome, folder: Path) -> None:
    recipe = outcome.recipe
    parts = [recipe.framework, recipe.tracer, recipe.loop, *recipe.carriers, *recipe.routes, recipe.value]
    stem = re.sub(r"\W+", "_", " ".join([outcome.verdict, *parts])).strip("_")[:120]
    while (folder / stem).exists():
        stem += "_"
    files = recipe.files()
    files["main.py"] += f"\n{outcome}"
    Project(folder / stem).write(files)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/differential", description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1000, help="how many programs (default: 1000)")
    parser.add_argument("--seed", type=int, default=0, help="of the first program (default: 0)")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each minimal failure there")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("count must be at least 1")

    outcomes = compare(map(Recipe.from_seed, range(options.seed, options.seed + options.count)))
    tally = collections.Counter((deserved(outcome.seen), outcome.verdict) for outcome in outcomes)
    for (truth, verdict), count in sorted(tally.items(), key=str):
        print(f"{count:6}  deserved: {truth or '-':8} {verdict}", flush=True)
    failures = minimise([outcome for outcome in outcomes if outcome.verdict != "agreed"])
    for failure in sorted(failures, key=str):
        print(f"\n{failure}", end="")
        if options.save:
            save(failure, options.save)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
