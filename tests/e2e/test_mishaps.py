"""Full disks, closed pipes, permissions, signals and terminals."""

import contextlib
import ctypes
import os
import pty
import resource
import signal
import subprocess
import time

import pytest

from support import BINARY, environment
from support.programs import CLEAN, RETRACING

FIX = ("--fix", "--unsafe-fixes")
# More than a pipe holds: once it is written, the program is known to be running.
PADDING = b"\n" * (1 << 20)


def start(project, *arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    env = environment(TERM="xterm", **(env or {}))
    return subprocess.Popen([BINARY, "check", *arguments], cwd=project.root, env=env, **options)


def run(project, *arguments, **options):
    process = start(project, *arguments, **options)
    stdout, stderr = process.communicate()
    return process.returncode, (stdout or b"").decode(), stderr.decode()


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


def obey_permissions():
    """Root reads and writes anything, unless it gives up these two capabilities."""
    pr_capbset_drop, cap_dac_override, cap_dac_read_search = 24, 1, 2
    if os.geteuid() == 0:
        for capability in (cap_dac_override, cap_dac_read_search):
            assert ctypes.CDLL(None).prctl(pr_capbset_drop, capability, 0, 0, 0) == 0


def test_a_closed_pipe_is_silent_and_keeps_the_exit_code(project):
    project.write(RETRACING)
    reader, writer = os.pipe()
    os.close(reader)
    assert run(project, stdout=writer) == (1, "", "")
    os.close(writer)


def test_standard_output_on_a_full_disk(project):
    project.write(RETRACING)
    with (project.root / "log").open("wb") as log:
        exit_code, _, stderr = run(project, "--exit-zero", stdout=log, preexec_fn=fill_the_disk)
    assert (exit_code, stderr.startswith("error: cannot write to standard output")) == (2, True)


@pytest.mark.parametrize("arguments", [FIX, ("--output-file", "kept"), ("--write-baseline", "kept")])
def test_a_full_disk_damages_nothing(project, arguments):
    files = {"main.py": RETRACING, "kept": '{"version": 1, "baseline": []}'}
    project.write(files)
    exit_code, stdout, stderr = run(project, *arguments, preexec_fn=fill_the_disk)
    assert (exit_code, "too large" in stderr, "Fixed" in stdout) == (2, True, False)
    assert {path.name: path.read_text() for path in project.root.iterdir()} == files


def test_what_cannot_be_read(project):
    project.write({"main.py": RETRACING, "secret.py": CLEAN, "vault/a.py": CLEAN})
    for name in ("secret.py", "vault"):
        (project.root / name).chmod(0)
    exit_code, stdout, stderr = run(project, preexec_fn=obey_permissions)
    assert (exit_code, "2 problems" in stdout) == (1, True)
    assert [line.split(":")[0] for line in stderr.splitlines()] == ["secret.py", "vault"]
    assert stderr.lower().count("permission denied") == 2
    assert run(project, "main.py", preexec_fn=obey_permissions)[2] == ""
    for name in ("secret.py", "vault"):
        assert run(project, name, preexec_fn=obey_permissions)[0] == 2
        (project.root / name).chmod(0o700)


def test_a_read_only_file_is_reported_as_it_stays(project):
    project.write({"locked.py": RETRACING, "main.py": RETRACING})
    (project.root / "locked.py").chmod(0o444)
    exit_code, stdout, stderr = run(project, *FIX, preexec_fn=obey_permissions)
    assert (exit_code, stderr) == (2, "error: cannot fix locked.py: permission denied\n")
    assert stdout.startswith("locked.py:8:28")
    assert "Fixed 1 finding." in stdout
    assert (project.read("locked.py"), project.read() != RETRACING) == (RETRACING, True)


def test_ctrl_c(project):
    process = start(project, "-", stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    process.stdin.write(PADDING)
    process.stdin.flush()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(), process.returncode) == ((b"", b"interrupted\n"), -signal.SIGINT)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_during_fix_leaves_whole_files(project, stop):
    names = [f"{number:03}.py" for number in range(200)]
    project.write(dict.fromkeys(names, RETRACING))
    process = start(project, *FIX)
    while project.read(names[0]) == RETRACING and process.poll() is None:
        pass
    process.send_signal(stop)
    process.communicate()
    fixed = project.read(names[0])
    assert "tf.constant(epoch" in fixed
    assert {project.read(name) for name in names} <= {RETRACING, fixed}
    if stop == signal.SIGTERM:
        assert sorted(os.listdir(project.root)) == names


def slow_run(project, *arguments, **options):
    """A check that is kept waiting for longer than the delay of the progress line."""
    project.write({"other.py": CLEAN})
    process = start(project, "-", *arguments, stdin=subprocess.PIPE, **options)
    process.stdin.write(PADDING)
    process.stdin.flush()
    time.sleep(0.6)
    return process.communicate(RETRACING.encode())


def on_a_terminal(action):
    screen, terminal = pty.openpty()
    action(terminal)
    os.write(terminal, b"END")
    shown = b""
    with contextlib.closing(os.fdopen(screen, "rb", buffering=0)) as reader:
        while not shown.endswith(b"END"):
            shown += reader.read(4096)
    os.close(terminal)
    return shown.removesuffix(b"END")


def test_progress_is_only_for_a_terminal(project):
    shown = on_a_terminal(lambda terminal: slow_run(project, stderr=terminal))
    assert (shown.startswith(b"\rChecking ["), shown.endswith(b"\r\x1b[K")) == (True, True)
    assert on_a_terminal(lambda terminal: slow_run(project, "--quiet", stderr=terminal)) == b""
    assert slow_run(project)[1] == b""


@pytest.mark.parametrize(("env", "has_color"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour(project, env, has_color):
    project.write(CLEAN)
    shown = on_a_terminal(lambda terminal: run(project, stdout=terminal, env=env))
    assert (b"No findings" in shown, b"\x1b[" in shown) == (True, has_color)
