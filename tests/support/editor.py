"""A small editor that drives `retracelint server` through raw frames, and keeps its own copy of each text."""

import json
import queue
import re
import subprocess
import threading
from pathlib import Path
from typing import Any

from support.paths import BINARY
from support.project import TIMEOUT_SECONDS, environment

Json = Any

CAPABILITIES: Json = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "codeDescriptionSupport": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
    "workspace": {
        "workspaceEdit": {"documentChanges": True},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")

# One RT101 with a safe fix, on `epoch` in the last line.
TRAINING = """\
import tensorflow as tf


@tf.function
def train_step(loss, step):
    tf.summary.scalar("loss", loss, step=step)


loss = tf.zeros([])
for epoch in range(50):
    train_step(loss, epoch)
"""


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def merged(base: Json, extra: Json) -> Json:
    if not (isinstance(base, dict) and isinstance(extra, dict)):
        return extra
    return base | {key: merged(base.get(key), value) for key, value in extra.items()}


class Editor:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.process = subprocess.Popen(
            [BINARY, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root, env=environment()
        )
        self.encoding = "utf-16"
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}
        self.heard: list[Json] = []
        self.last_id = 0
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.reader = threading.Thread(target=self.read_frames, daemon=True)
        self.reader.start()

    def read_frames(self) -> None:
        """Anything on standard output that is not exactly a frame ends the stream."""
        output = self.process.stdout
        assert output
        try:
            while header := re.fullmatch(
                rb"Content-Length: (\d+)\r\n\r\n", output.readline() + output.read(2)
            ):
                self.inbox.put(json.loads(output.read(int(header[1])).decode()))
        finally:
            self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self) -> Json:
        message = self.inbox.get(timeout=TIMEOUT_SECONDS)
        assert message is not None, f"the server's output ended, with exit code {self.process.poll()}"
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        if "method" in message:
            self.heard.append(message)
        return message

    def response(self) -> Json:
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def ask(self, method: str, params: Json = None) -> Json:
        """The whole response."""
        self.last_id += 1
        self.write(frame({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))
        response = self.response()
        assert response["id"] == self.last_id, response
        return response

    def request(self, method: str, params: Json = None) -> Json:
        response = self.ask(method, params)
        assert "error" not in response, response
        return response["result"]

    def start(self, capabilities: Json = None, **params: Json) -> Json:
        """The handshake. Returns the server's capabilities."""
        defaults = {"rootUri": self.root.as_uri(), "capabilities": merged(CAPABILITIES, capabilities or {})}
        server = self.request("initialize", defaults | params)["capabilities"]
        self.encoding = server["positionEncoding"]
        self.notify("initialized", {})
        return server

    def settle(self) -> None:
        """An answer never overtakes diagnostics, so after one they have all arrived."""
        position = {"line": 0, "character": 0}
        self.request("textDocument/hover", {"textDocument": {"uri": "none:"}, "position": position})

    def take(self, method: str) -> list[Json]:
        """The server's messages of one kind since the last call."""
        self.settle()
        taken = [message for message in self.heard if message["method"] == method]
        self.heard = [message for message in self.heard if message["method"] != method]
        return taken

    def finish(self) -> int:
        """Closes the input, and returns the exit code."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        try:
            return self.process.wait(TIMEOUT_SECONDS)
        finally:
            self.process.kill()
            self.reader.join()
            self.process.stdout.close()

    def stop(self) -> None:
        assert self.request("shutdown") is None
        self.notify("exit")
        assert self.finish() == 0

    def uri(self, name: str) -> str:
        return name if ":" in name else (self.root / name).as_uri()

    def position(self, text: str, index: int) -> Json:
        lines = LINE_END.split(text[:index])
        codec, width = CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // width}

    def index(self, text: str, position: Json) -> int:
        starts = [0] + [end.end() for end in LINE_END.finditer(text)]
        if position["line"] >= len(starts):
            return len(text)
        start: int = starts[position["line"]]
        codec, width = CODECS[self.encoding]
        line = LINE_END.split(text[start:], maxsplit=1)[0].encode(codec, "surrogatepass")
        return start + len(line[: position["character"] * width].decode(codec, "surrogatepass"))

    def range_of(self, name: str, piece: str) -> Json:
        """Where `piece` last occurs."""
        text = self.texts[self.uri(name)]
        start = text.rindex(piece)
        return {"start": self.position(text, start), "end": self.position(text, start + len(piece))}

    def text_in(self, name: str, where: Json) -> str:
        text = self.texts[self.uri(name)]
        return text[self.index(text, where["start"]) : self.index(text, where["end"])]

    def item(self, name: str, text: str, language: str = "python") -> Json:
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        return {"uri": uri, "languageId": language, "version": 1, "text": text}

    def open(self, name: str, text: str, language: str = "python") -> None:
        self.notify("textDocument/didOpen", {"textDocument": self.item(name, text, language)})

    def close(self, name: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def change(self, name: str, changes: list[Json]) -> None:
        uri = self.uri(name)
        for change in changes:
            text = self.texts[uri]
            start, end = (self.index(text, change["range"][side]) for side in ("start", "end"))
            self.texts[uri] = text[:start] + change["text"] + text[end:]
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        if uri.startswith("cell:"):
            self.change_cells({"textContent": [{"document": document, "changes": changes}]})
        else:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def change_cells(self, cells: Json) -> None:
        notebook = {"uri": self.uri("model.ipynb"), "version": 2}
        self.notify("notebookDocument/didChange", {"notebookDocument": notebook, "change": {"cells": cells}})

    def replace(self, name: str, old: str, new: str) -> None:
        self.change(name, [{"range": self.range_of(name, old), "text": new}])

    def diagnostics(self, name: str) -> list[Json]:
        self.settle()
        return list(self.published[self.uri(name)]["diagnostics"])

    def underlined(self, name: str) -> list[tuple[str, str]]:
        """Each finding's code, and the text that it underlines."""
        findings = [item for item in self.diagnostics(name) if "code" in item]
        return [(item["code"], self.text_in(name, item["range"])) for item in findings]

    def hover(self, name: str, piece: str) -> Json:
        position = self.range_of(name, piece)["start"]
        return self.request(
            "textDocument/hover", {"textDocument": {"uri": self.uri(name)}, "position": position}
        )

    def actions(self, name: str, piece: str, *only: str) -> list[Json]:
        context: Json = {"diagnostics": []} | ({"only": list(only)} if only else {})
        params = {
            "textDocument": {"uri": self.uri(name)},
            "range": self.range_of(name, piece),
            "context": context,
        }
        return list(self.request("textDocument/codeAction", params))

    def apply(self, action: Json) -> None:
        for change in action["edit"]["documentChanges"]:
            uri = change["textDocument"]["uri"]
            assert change["textDocument"]["version"] == self.versions[uri]
            self.change(
                uri, [{"range": edit["range"], "text": edit["newText"]} for edit in change["edits"][::-1]]
            )

    def files_changed(self, kind: int, *names: str) -> None:
        """`kind` is 1 for created, 2 for changed and 3 for deleted."""
        changes = [{"uri": self.uri(name), "type": kind} for name in names]
        self.notify("workspace/didChangeWatchedFiles", {"changes": changes})
