"""Fixtures for every test. RETRACELINT_BINARY names the binary to test (default: build/retracelint)."""

import pytest
from hypothesis import HealthCheck, settings

from support import BINARY, Project

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def binary():
    assert BINARY.is_file(), f"{BINARY} is not built: run scripts/test"
    return BINARY


@pytest.fixture
def project(binary, tmp_path):
    """An empty folder to write files into and to run retracelint in."""
    return Project(tmp_path.resolve())
