"""On generated programs, the verdict is that of a real run. scripts/differential tries thousands."""

import pytest

from generator.compare import compare, deserved
from generator.programs import Recipe

pytestmark = [pytest.mark.oracle, pytest.mark.xdist_group("generated")]
SEEDS = range(60)


@pytest.fixture(scope="module")
def outcomes(binary):
    return {outcome.recipe: outcome for outcome in compare(map(Recipe.from_seed, SEEDS))}


@pytest.mark.parametrize("seed", SEEDS)
def test_verdict_is_that_of_the_run(outcomes, seed):
    outcome = outcomes[Recipe.from_seed(seed)]
    assert outcome.verdict == "agreed", "\n".join([str(outcome), *outcome.recipe.files().values()])


def test_programs_are_of_every_kind(outcomes):
    assert {deserved(outcome.seen) for outcome in outcomes.values()} == {"quiet", "warning", "error"}
    assert {recipe.framework for recipe in outcomes} == {"tensorflow", "jax"}
