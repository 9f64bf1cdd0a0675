"""What the editor is shown, and that it follows edits, files and settings as `check` would."""

import shutil

import pytest

from support.editor import TRAINING, frame

EPOCH = [("RT101", "epoch")]
STEPS, _, LOOP = TRAINING.partition("loss = ")
MAIN = "import tensorflow as tf\nfrom steps import train_step\nloss = " + LOOP
EAGER_STEPS = STEPS.replace("@tf.function\n", "")
PULL = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
CREATED, CHANGED, DELETED = 1, 2, 3


def pull(editor, name, **params):
    return editor.request("textDocument/diagnostic", {"textDocument": {"uri": editor.uri(name)}} | params)


def test_a_diagnostic_says_what_check_says(editor, project):
    [finding] = project.check({"steps.py": STEPS, "main.py": MAIN})
    editor.open("main.py", MAIN)
    [diagnostic] = editor.diagnostics("main.py")
    steps = diagnostic.pop("relatedInformation")
    assert diagnostic == {
        "range": editor.range_of("main.py", "epoch"),
        "severity": 2,
        "source": "retracelint",
        "code": "RT101",
        "message": finding["message"],
        "codeDescription": {"href": finding["records"][0]["url"]},
    }
    assert [(s["location"]["uri"], s["location"]["range"]["start"], s["message"]) for s in steps] == [
        (editor.uri(s["path"]), {"line": s["line"] - 1, "character": s["column"] - 1}, s["message"])
        for s in finding["why"]
    ]


def test_a_plain_client_gets_plain_diagnostics(unstarted):
    unstarted.request("initialize", {"capabilities": {}})
    unstarted.open("main.py", TRAINING.replace("50", "3"))
    [diagnostic] = unstarted.diagnostics("main.py")
    assert set(diagnostic) == {"range", "severity", "source", "code", "message"}
    assert diagnostic["severity"] == 3


def test_diagnostics_arrive_unasked(editor):
    editor.open("main.py", TRAINING)
    while not editor.published:
        editor.receive()
    assert editor.published[editor.uri("main.py")]["diagnostics"][0]["code"] == "RT101"


def test_an_unsaved_buffer_counts_for_other_files_until_it_is_closed(editor, project):
    project.write({"steps.py": EAGER_STEPS, "main.py": MAIN})
    editor.open("main.py", MAIN)
    editor.open("steps.py", EAGER_STEPS)
    assert editor.diagnostics("main.py") == []
    editor.replace("steps.py", "def ", "@tf.function\ndef ")
    assert editor.underlined("main.py") == EPOCH
    assert editor.diagnostics("steps.py") == []
    editor.close("steps.py")
    assert editor.diagnostics("main.py") == []


def test_only_what_changed_is_published_again(editor):
    editor.open("main.py", TRAINING)
    editor.open("other.py", "x = 1\n")
    editor.take("textDocument/publishDiagnostics")
    editor.replace("other.py", "1", "2")
    [message] = editor.take("textDocument/publishDiagnostics")
    assert message["params"] == {"uri": editor.uri("other.py"), "version": 2, "diagnostics": []}


def test_pulled_diagnostics(unstarted, project):
    editor = unstarted
    project.write({"steps.py": STEPS})
    assert editor.start(PULL)["diagnosticProvider"]["interFileDependencies"]
    editor.open("main.py", MAIN)
    editor.open("steps.py", STEPS)
    first = pull(editor, "main.py")
    assert (first["kind"], [item["code"] for item in first["items"]]) == ("full", ["RT101"])
    assert pull(editor, "main.py", previousResultId=first["resultId"])["kind"] == "unchanged"
    editor.replace("steps.py", "step=step)", "step=step)  # logs")
    assert editor.take("workspace/diagnostic/refresh") == []

    editor.replace("steps.py", "@tf.function\n", "")
    assert len(editor.take("workspace/diagnostic/refresh")) == 1
    assert pull(editor, "main.py", previousResultId=first["resultId"])["items"] == []
    assert pull(editor, "shut.py") == {"kind": "full", "items": []}
    assert editor.published == {}


@pytest.mark.parametrize(
    ("anchor", "typed"),
    [
        ("import tensorflow as tf\n", 'def helper(a, b=["x", f"{1}"]):\n    return {a: (b,)}\n'),
        ("def train_step(loss, step):\n", '    total = tf.add(loss, tf.constant([1.0], name="one"))\n'),
        ("for epoch in range(50):\n", '    print("epoch", [epoch])\n'),
    ],
    ids=["elsewhere", "in the traced function", "in the loop"],
)
def test_a_finding_stays_put_through_every_keystroke(editor, anchor, typed):
    editor.open("main.py", TRAINING)
    assert editor.underlined("main.py") == EPOCH
    editor.replace("main.py", anchor, anchor + "\n")
    for length, key in enumerate(typed):
        end = editor.range_of("main.py", anchor + typed[:length])["end"]
        editor.change("main.py", [{"range": {"start": end, "end": end}, "text": key}])
        assert editor.underlined("main.py") == EPOCH, typed[: length + 1]


def test_a_finding_that_outlives_broken_code_has_no_fix_and_ends_with_it(editor):
    editor.open("main.py", TRAINING)
    assert editor.underlined("main.py") == EPOCH
    editor.replace("main.py", "range(50)", "range(")
    assert editor.underlined("main.py") == EPOCH
    assert editor.actions("main.py", "epoch") == []
    assert "RT101" in editor.hover("main.py", "epoch")["contents"]["value"]
    editor.replace("main.py", "range(", "range(1)")
    assert editor.diagnostics("main.py") == []


def test_broken_code_elsewhere_keeps_no_mended_finding_alive(editor):
    editor.open("main.py", TRAINING + "\ndef unfinished(:\n")
    assert editor.underlined("main.py") == EPOCH
    editor.replace("main.py", "range(50)", "range(1)")
    assert editor.underlined("main.py") == []


def test_code_that_was_not_analysed_gets_a_hint(editor):
    editor.open("main.py", TRAINING.replace("step=step)", "step=)"))
    [hint] = [item for item in editor.diagnostics("main.py") if "code" not in item]
    assert (hint["severity"], hint["range"]["start"]["line"]) == (4, 5)
    assert hint["message"].startswith("not analysed: ")


def test_watched_files(editor, project):
    [registration] = editor.take("client/registerCapability")
    assert registration["params"]["registrations"][0]["method"] == "workspace/didChangeWatchedFiles"
    editor.open("main.py", MAIN)
    assert editor.diagnostics("main.py") == []
    for kind, text, expected in [
        (CREATED, STEPS, EPOCH),
        (CHANGED, EAGER_STEPS, []),
        (CHANGED, STEPS, EPOCH),
    ]:
        project.write({"steps.py": text})
        editor.files_changed(kind, "steps.py")
        assert editor.underlined("main.py") == expected
    (project.root / "steps.py").unlink()
    editor.files_changed(DELETED, "steps.py")
    assert editor.diagnostics("main.py") == []


def test_a_folder_comes_and_goes_as_one_event(editor, project):
    editor.open("main.py", MAIN)
    assert editor.diagnostics("main.py") == []
    project.write({"steps/__init__.py": STEPS})
    editor.files_changed(CREATED, "steps")
    assert editor.underlined("main.py") == EPOCH
    shutil.rmtree(project.root / "steps")
    editor.files_changed(DELETED, "steps")
    assert editor.diagnostics("main.py") == []


def test_the_disk_does_not_replace_an_open_buffer(editor, project):
    editor.open("main.py", TRAINING)
    editor.settle()
    project.write("x = 1\n")
    editor.files_changed(CHANGED, "main.py")
    assert editor.underlined("main.py") == EPOCH


def test_without_watching_a_save_catches_up_with_the_disk(unstarted, project):
    unstarted.start({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": False}}})
    unstarted.open("main.py", MAIN)
    assert unstarted.diagnostics("main.py") == unstarted.take("client/registerCapability") == []
    project.write({"steps.py": STEPS})
    unstarted.notify("textDocument/didSave", {"textDocument": {"uri": unstarted.uri("main.py")}})
    assert unstarted.underlined("main.py") == EPOCH


@pytest.mark.parametrize("setting", ['ignore = ["RT101"]', 'exclude = ["main.py"]'])
def test_the_settings_file_is_followed(editor, project, setting):
    editor.open("main.py", TRAINING)
    assert editor.underlined("main.py") == EPOCH
    project.write({"pyproject.toml": f"[tool.retracelint]\n{setting}\n"})
    editor.files_changed(CREATED, "pyproject.toml")
    assert editor.diagnostics("main.py") == []


def test_a_bad_settings_file_is_shown_once_and_can_be_mended(editor, project):
    project.write({"pyproject.toml": "[tool.retracelint]\nignor = []\n"})
    editor.open("main.py", TRAINING)
    editor.settle()
    editor.replace("main.py", "50", "60")
    [shown] = editor.take("window/showMessage")
    assert "pyproject.toml" in shown["params"]["message"]
    assert "ignor" in shown["params"]["message"]
    project.write({"pyproject.toml": "[tool.retracelint]\nignore = []\n"})
    editor.files_changed(CHANGED, "pyproject.toml")
    assert editor.underlined("main.py") == EPOCH


def test_the_baseline_is_followed(editor, project):
    project.write({"main.py": "", "pyproject.toml": '[tool.retracelint]\nbaseline = "known.json"\n'})
    project.run("check", "--write-baseline", "known.json")
    editor.open("main.py", TRAINING)
    assert editor.underlined("main.py") == EPOCH
    project.write(TRAINING)
    project.run("check", "--write-baseline", "known.json")
    editor.files_changed(CHANGED, "known.json")
    assert editor.diagnostics("main.py") == []


def test_editor_settings_at_the_start_and_pushed_later(unstarted):
    unstarted.start(initializationOptions={"ignore": ["RT101"]})
    unstarted.open("main.py", TRAINING)
    assert unstarted.diagnostics("main.py") == []
    unstarted.notify("workspace/didChangeConfiguration", {"settings": {"retracelint": {"ignore": []}}})
    assert unstarted.underlined("main.py") == EPOCH


def test_editor_settings_are_asked_for(unstarted):
    def answer(section):
        [request] = unstarted.take("workspace/configuration")
        assert request["params"] == {"items": [{"section": "retracelint"}]}
        unstarted.write(frame({"jsonrpc": "2.0", "id": request["id"], "result": [section]}))

    unstarted.start({"workspace": {"configuration": True}})
    unstarted.open("main.py", TRAINING.replace("loss, epoch", "loss, 3"))
    answer(None)
    assert unstarted.diagnostics("main.py") == []
    unstarted.notify("workspace/didChangeConfiguration", {"settings": None})
    answer({"strict": True})
    assert unstarted.underlined("main.py") == [("RT106", "3")]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"select": "RT101"}, "`select` must be a list"),
        ({"ignore": ["RT9"]}, "RT9"),
        ({"config": "no.toml"}, "no.toml"),
    ],
)
def test_a_bad_editor_setting_is_shown(unstarted, settings, cause):
    unstarted.start(initializationOptions=settings)
    unstarted.open("main.py", TRAINING)
    [shown] = unstarted.take("window/showMessage")
    assert cause in shown["params"]["message"]


def test_each_folder_has_its_own_settings(unstarted, project):
    project.write({"a/pyproject.toml": '[tool.retracelint]\nignore = ["RT101"]\n', "b/main.py": ""})
    unstarted.start(workspaceFolders=[{"uri": unstarted.uri(name), "name": name} for name in "ab"])
    unstarted.open("a/main.py", TRAINING)
    unstarted.open("b/main.py", TRAINING)
    assert (unstarted.underlined("a/main.py"), unstarted.underlined("b/main.py")) == ([], EPOCH)


def test_a_workspace_folder_is_a_project_while_it_is_open(unstarted, project):
    def change_folders(**event):
        unstarted.notify(
            "workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": []} | event}
        )

    project.write({"app/steps.py": STEPS, "app/scripts/main.py": MAIN})
    folder = {"uri": unstarted.uri("app"), "name": "app"}
    unstarted.start(rootUri=None)
    unstarted.open("app/scripts/main.py", MAIN)
    assert unstarted.diagnostics("app/scripts/main.py") == []
    change_folders(added=[folder])
    assert unstarted.underlined("app/scripts/main.py") == EPOCH
    change_folders(removed=[folder])
    assert unstarted.diagnostics("app/scripts/main.py") == []
