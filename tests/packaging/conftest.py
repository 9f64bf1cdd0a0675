import shutil
import sys

import pytest
from user import Shell

from support import ROOT
from support.markdown import repository_files


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A Git repository that holds the working tree as it is now."""
    folder = tmp_path_factory.mktemp("published").resolve() / "retracelint"
    for source in repository_files():
        copy = folder / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    return Shell.at(folder).new_repository({}).folder


@pytest.fixture
def shell(tmp_path):
    return Shell.at(tmp_path.resolve() / "project")


@pytest.fixture
def clone(shell, published):
    """A clone beside the user's project."""
    shell.run("git", "clone", "--quiet", published, "../retracelint")
    return shell.folder.parent / "retracelint"


@pytest.fixture(scope="session")
def wheel(published, tmp_path_factory):
    """`build` makes the source archive first, and the wheel from that."""
    shell = Shell.at(tmp_path_factory.mktemp("dist"))
    shell.run(sys.executable, "-m", "build", "--outdir", ".", published)
    (built,) = shell.folder.glob("*.whl")
    return built
