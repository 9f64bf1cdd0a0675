import pytest

from support.editor import Editor


@pytest.fixture
def unstarted(project):
    """A server before its handshake. Unless the test ended it, it must shut down cleanly afterwards."""
    editor = Editor(project.root)
    yield editor
    if editor.process.returncode is None:
        editor.stop()


@pytest.fixture
def editor(unstarted):
    unstarted.start()
    return unstarted
