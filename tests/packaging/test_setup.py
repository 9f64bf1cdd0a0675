"""On a machine that lacks packages, the scripts install them as root, and otherwise name the one command."""

import pytest
from user import PACKAGING

from support import ROOT

pytestmark = PACKAGING


@pytest.fixture
def bare_machine(shell, tmp_path):
    """Debian without jansson. Its apt-get only keeps a log."""

    def as_user(uid):
        programs = {
            "id": f"echo {uid}",
            "dpkg-query": '[ "$3" = libjansson-dev ] || echo installed',
            "apt-get": 'echo "$*" >> apt.log',
        }
        for name, body in programs.items():
            shell.write({f"bin/{name}": f"#!/bin/sh\n{body}\n"})
            (shell.folder / "bin" / name).chmod(0o755)
        return shell.preferring(shell.folder / "bin").setting(XDG_CACHE_HOME=tmp_path / "cache")

    return as_user


@pytest.mark.parametrize("script", ["run", "test"])
def test_a_user_is_told_the_command(bare_machine, clone, script):
    shell = bare_machine(1000)
    code, output = shell.attempt(clone / "scripts" / script)
    assert code == 2
    assert output.endswith("Run: sudo apt-get update && sudo apt-get install libjansson-dev\n")
    assert not (shell.folder / "apt.log").exists()


def test_root_installs_only_what_is_missing(bare_machine):
    shell = bare_machine(0)
    shell.run(ROOT / "scripts/setup", "build")
    update, install = map(str.split, (shell.folder / "apt.log").read_text().splitlines())
    assert update == ["update"]
    assert install[0] == "install"
    assert [word for word in install if word.startswith("lib")] == ["libjansson-dev"]
