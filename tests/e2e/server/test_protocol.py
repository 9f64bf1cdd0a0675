"""Framing, JSON-RPC and the lifecycle, byte by byte."""

import subprocess
import sys

import pytest

from support.editor import TRAINING, frame

HOVER = {"textDocument": {"uri": "none:"}, "position": {"line": 0, "character": 0}}


def hover(identifier):
    return frame({"jsonrpc": "2.0", "id": identifier, "method": "textDocument/hover", "params": HOVER})


def cancel(identifier):
    return frame({"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": identifier}})


def test_before_initialize_requests_are_refused_and_notifications_dropped(unstarted):
    assert unstarted.ask("textDocument/hover", HOVER)["error"]["code"] == -32002
    assert unstarted.ask("shutdown")["error"]["code"] == -32002
    unstarted.open("main.py", TRAINING)
    unstarted.start()
    assert unstarted.take("textDocument/publishDiagnostics") == []


def test_initialize_works_once(unstarted, project):
    assert unstarted.ask("initialize", [])["error"]["code"] == -32602
    info = unstarted.request("initialize", {"capabilities": {}})["serverInfo"]
    assert project.run("--version").stdout.split() == [info["name"], info["version"]]
    assert unstarted.ask("initialize", {"capabilities": {}})["error"]["code"] == -32600


def test_after_shutdown_only_exit_counts(editor):
    assert editor.request("shutdown") is None
    editor.open("main.py", TRAINING)
    assert editor.ask("textDocument/hover", HOVER)["error"]["code"] == -32600
    assert editor.published == {}
    editor.notify("exit")
    assert editor.process.wait(60) == 0
    editor.finish()


def test_exit_without_shutdown_fails(editor):
    editor.notify("exit")
    assert editor.process.wait(60) == 1
    editor.finish()


def test_input_that_ends_inside_a_message_ends_the_server(editor):
    editor.write(hover(7)[:-5])
    assert editor.finish() == 1


def test_the_server_follows_its_editor_out(unstarted):
    with subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as owner:
        unstarted.start(processId=owner.pid)
        unstarted.settle()
    assert unstarted.process.wait(60) == 1
    unstarted.finish()


def test_a_process_id_from_another_container_is_ignored(unstarted):
    unstarted.start(processId=2**31 - 2)
    assert unstarted.request("textDocument/hover", HOVER) is None


def test_a_whole_session_can_be_piped_in(project):
    document = {"uri": (project.root / "main.py").as_uri(), "version": 1, "text": TRAINING}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    result = project.run("server", "--stdio", stdin=b"".join(frame({"jsonrpc": "2.0"} | m) for m in messages))
    assert (result.returncode, result.stderr) == (0, "")
    assert '"code":"RT101"' in result.stdout


def test_unknown_methods(editor):
    editor.notify("$/setTrace", {"value": "off"})
    editor.notify("no/such/notification")
    assert editor.ask("no/such/request")["error"]["code"] == -32601
    assert editor.ask("$/noSuchRequest")["error"]["code"] == -32601


@pytest.mark.parametrize("identifier", [0, -3, 2**40, "", "é😀"])
def test_ids_come_back_as_they_were_sent(editor, identifier):
    editor.write(hover(identifier))
    assert editor.response() == {"jsonrpc": "2.0", "id": identifier, "result": None}


def test_frames_may_be_split_anywhere_and_spelled_loosely(editor):
    body = hover(1).partition(b"\r\n\r\n")[2]
    content_type = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n"
    stream = content_type + hover(1) + b"\r\ncontent-length:%d\n\n%s" % (len(body), body) + hover(1)
    for byte in stream:
        editor.write(bytes([byte]))
    assert [editor.response()["result"] for _ in range(3)] == [None] * 3


DAMAGE = {
    "not JSON": (frame(b"{nonsense"), -32700, None),
    "empty body": (frame(b""), -32700, None),
    "deep nesting": (frame(b"[" * 100_000), -32700, None),
    "no length": (b"Content-Type: text\r\n\r\n{}", -32700, None),
    "negative length": (b"Content-Length: -2\r\n\r\n{}", -32700, None),
    "overflowing length": (b"Content-Length: %d\r\n\r\n{}" % 2**64, -32700, None),
    "no header": (b'{"jsonrpc": "2.0"}', -32700, None),
    "endless header": (b"X: " + b"y" * 100_000, -32700, None),
    "binary": (bytes(range(256)), -32700, None),
    "batch": (frame([]), -32600, None),
    "number": (frame(3), -32600, None),
    "no method": (frame({"jsonrpc": "2.0", "id": 4}), -32600, 4),
    "no version": (frame({"id": 4, "method": "shutdown"}), -32600, 4),
    "method is a number": (frame({"jsonrpc": "2.0", "id": 4, "method": 1}), -32600, 4),
    "id is a list": (frame({"jsonrpc": "2.0", "id": [], "method": "shutdown"}), -32600, None),
}


@pytest.mark.parametrize(("damage", "code", "identifier"), DAMAGE.values(), ids=DAMAGE)
def test_damage_gets_one_error_and_the_next_message_its_answer(editor, damage, code, identifier):
    editor.write(damage + hover(9))
    refusal = editor.response()
    assert (refusal["error"]["code"], refusal["id"]) == (code, identifier)
    assert editor.response() == {"jsonrpc": "2.0", "id": 9, "result": None}


def test_an_oversized_message_is_refused_at_once_and_skipped(editor):
    size = 64 * 2**20 + 1
    editor.write(b"Content-Length: %d\r\n\r\n" % size)
    assert editor.response()["error"] == {"code": -32600, "message": "the message is larger than 64 MiB"}
    editor.write(hover(8).ljust(size, b"x") + hover(9))
    assert editor.response()["id"] == 9


@pytest.mark.parametrize("method", ["hover", "codeAction", "diagnostic"])
@pytest.mark.parametrize("params", [None, [], {"textDocument": 3}])
def test_bad_parameters_of_a_request(editor, method, params):
    assert editor.ask(f"textDocument/{method}", params)["error"]["code"] == -32602


def test_a_bad_notification_is_logged(editor):
    editor.notify("textDocument/didChange", {"textDocument": {"uri": editor.uri("shut.py")}})
    [logged] = editor.take("window/logMessage")
    assert "textDocument/didChange: the document is not open" in logged["params"]["message"]


def test_a_cancelled_request_is_still_answered(editor):
    editor.settle()
    # One short write is atomic, so the server has the cancellation when it reaches the request.
    editor.write(hover("a") + hover("b") + cancel("a") + cancel("unknown"))
    assert editor.response() == {
        "jsonrpc": "2.0",
        "id": "a",
        "error": {"code": -32800, "message": "the request was cancelled"},
    }
    assert editor.response() == {"jsonrpc": "2.0", "id": "b", "result": None}


def test_cancelling_during_checks_loses_no_finding(editor):
    editor.open(
        "main.py", TRAINING + "".join(f"def f{n}():\n    train_step(loss, loss)\n" for n in range(500))
    )
    for number in range(20):
        editor.replace("main.py", "import", "\nimport")
        editor.write(hover(number))
        editor.write(cancel(number))
    assert [editor.response()["id"] for _ in range(20)] == list(range(20))
    assert editor.underlined("main.py") == [("RT101", "epoch")]
