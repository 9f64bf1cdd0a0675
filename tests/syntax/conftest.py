import pytest

from support import tool
from syntax.compare import dumps


@pytest.fixture
def dump(tmp_path):
    """What the front end makes of a file's contents."""

    def run(contents, name="a.py"):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        [result] = dumps(tool("dump_syntax"), [path])
        return result

    return run
