"""Hover and code actions."""

import pytest

from support.editor import TRAINING

TWO_LOOPS = TRAINING + "for batch in range(80):\n    train_step(loss, batch)\n"
# The fix for a varying shape goes on the decorator, in the callee's file. It is unsafe, since
# a signature would reject other callers.
SCALE = "import tensorflow as tf\n\n\n@tf.function\ndef scale(x):\n    return x * 2\n"
GROWING = (
    "import tensorflow as tf\nfrom steps import scale\nfor n in range(1, 50):\n    scale(tf.zeros([n]))\n"
)


def test_hover_on_a_finding_explains_it(editor, project):
    [finding] = project.check(TRAINING)
    editor.open("main.py", TRAINING)
    hover = editor.hover("main.py", "och)")
    assert hover["range"] == editor.range_of("main.py", "epoch")
    assert hover["contents"]["kind"] == "markdown"
    record = finding["records"][0]
    expected = [finding["message"], "main.py:10:", "`step`: Python int, 50 values", f"(<{record['url']}>): "]
    expected += [step["message"] for step in finding["why"]] + ["retracelint explain python-value-argument"]
    assert [text for text in expected if text not in hover["contents"]["value"]] == []


def test_hover_on_a_healthy_traced_call_shows_its_arguments_and_key(editor):
    editor.open("main.py", TRAINING.replace("loss, epoch", "loss, tf.constant(epoch)"))
    assert editor.diagnostics("main.py") == []
    text = editor.hover("main.py", "train_step")["contents"]["value"]
    assert "`train_step` (tensorflow)" in text
    assert "\n- `loss`: tensor" in text
    assert "\n- `step`: tensor" in text
    assert "**Cache key:** " in text
    assert editor.hover("main.py", "range") is None


def test_hover_in_plain_text(unstarted):
    unstarted.start({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
    unstarted.open("main.py", TRAINING)
    contents = unstarted.hover("main.py", "epoch")["contents"]
    assert contents["kind"] == "plaintext"
    assert contents["value"].startswith("RT101 `epoch`")
    assert "**" not in contents["value"]


def test_the_users_text_does_not_become_markup(editor):
    name = "![a](b)<i>.py"
    editor.open(name, TRAINING)
    text = editor.hover(name, "epoch")["contents"]["value"]
    assert r"!\[a\](b)\<i\>.py:10:" in text
    assert r"\<function train\_step" in text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_fix_is_that_of_the_command_line(editor, project, line_end):
    text = TRAINING.replace("\n", line_end)
    editor.open("main.py", text)
    [diagnostic] = editor.diagnostics("main.py")
    fix, suppression, fix_all = editor.actions("main.py", "train_step")
    assert (fix["kind"], fix["isPreferred"], fix["diagnostics"]) == ("quickfix", True, [diagnostic])
    assert (suppression["isPreferred"], fix_all["kind"]) == (False, "source.fixAll.retracelint")
    editor.apply(fix)
    assert editor.diagnostics("main.py") == []
    project.write({"main.py": text.encode()})
    project.run("check", "--fix")
    assert editor.texts[editor.uri("main.py")] == project.read() != text


def test_a_suppression_silences_one_finding(editor):
    editor.open("main.py", TWO_LOOPS)
    editor.apply(editor.actions("main.py", "epoch", "quickfix")[-1])
    assert "train_step(loss, epoch)  # retracelint: ignore[RT101]\n" in editor.texts[editor.uri("main.py")]
    assert editor.underlined("main.py") == [("RT101", "batch")]


@pytest.mark.parametrize("kind", ["source", "source.fixAll", "source.fixAll.retracelint"])
def test_fix_all(editor, kind):
    editor.open("main.py", TWO_LOOPS)
    [action] = editor.actions("main.py", "import", kind)
    editor.apply(action)
    assert editor.diagnostics("main.py") == []
    assert editor.actions("main.py", "import", kind) == []


def test_nothing_is_offered_away_from_findings_or_for_other_kinds(editor):
    editor.open("main.py", TRAINING)
    assert editor.actions("main.py", "import") == []
    assert editor.actions("main.py", "epoch", "refactor", "quick", "source.fixAll.ruff") == []


def test_an_unsafe_fix_is_marked_and_left_out_of_fix_all(editor):
    editor.open("steps.py", SCALE)
    editor.open("main.py", GROWING)
    fix, _ = editor.actions("main.py", "zeros")
    assert "unsafe" in fix["title"]
    assert not fix["isPreferred"]
    assert editor.actions("steps.py", "import", "source.fixAll") == []


def test_a_fix_can_edit_a_file_that_is_not_open(unstarted, project):
    project.write({"steps.py": SCALE})
    unstarted.start({"workspace": {"workspaceEdit": {"documentChanges": False}}})
    unstarted.open("main.py", GROWING)
    changes = unstarted.actions("main.py", "zeros")[0]["edit"]["changes"]
    assert list(changes) == [unstarted.uri("steps.py")]
    unstarted.open("steps.py", SCALE)
    edits = changes[unstarted.uri("steps.py")]
    unstarted.change("steps.py", [{"range": edit["range"], "text": edit["newText"]} for edit in edits[::-1]])
    assert unstarted.diagnostics("main.py") == []


def test_a_file_that_two_projects_hold_is_reported_and_fixed_once(editor, project):
    project.write({"retracelint.toml": "", "package/retracelint.toml": "", "package/main.py": TWO_LOOPS})
    editor.open("outer.py", "import package.main\n")
    editor.open("package/main.py", TWO_LOOPS)
    editor.settle()
    editor.replace("package/main.py", "import", "\nimport")
    assert editor.underlined("package/main.py") == [("RT101", "epoch"), ("RT101", "batch")]
    editor.apply(*editor.actions("package/main.py", "import", "source.fixAll"))
    assert editor.diagnostics("package/main.py") == []
