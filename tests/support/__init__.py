"""What the tests share: where things are, and a project on disk to run the real binary in."""

from support.paths import BINARY, CACHE, ROOT, oracle_python, site_packages, tool
from support.project import Project, Result, codes, environment, places

__all__ = [
    "BINARY",
    "CACHE",
    "ROOT",
    "Project",
    "Result",
    "codes",
    "environment",
    "oracle_python",
    "places",
    "site_packages",
    "tool",
]
