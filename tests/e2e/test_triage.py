"""`triage`: from a log, as machines really write it, to events and to the line at fault."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.paths import ROOT

LOGS = ROOT / "tests" / "data" / "logs"
RUNS = sorted(path.name for path in LOGS.iterdir() if path.is_dir())
WARNING = "tensorflow/graph-mode-retracing-warning"
TWO_STEPS = """
    import tensorflow as tf

    class Trainer:
        @tf.function
        def step(self, n):
            return n

    def make():
        @tf.function
        def step(n):
            return n
        return step

    trainer, made = Trainer(), make()
    for i in range(20):
        trainer.step(i)
        made(i)
"""


def warning(subject="<function step at 0x7f00>", calls=5):
    return f"{calls} out of the last {calls} calls to {subject} triggered tf.function retracing. Tracing is"


def events(project, log, *arguments):
    result = project.run("triage", "-", "--output-format", "json", *arguments, stdin=log)
    assert result.returncode == bool(result.json["events"]), result.stderr
    return result.json["events"]


def lines_of(event):
    return [finding["line"] for finding in event["findings"]]


def real_log(name):
    return (LOGS / name / "run.log").read_bytes().decode()


@pytest.mark.parametrize("name", RUNS)
def test_a_real_log_leads_to_the_line_at_fault_among_other_programs(project, name):
    expected = json.loads((LOGS / name / "expect.json").read_text())
    project.write({f"{run}/main.py": (LOGS / run / "main.py").read_bytes() for run in RUNS})
    [event] = events(project, real_log(name), ".")
    assert set(expected["records"]) <= {record["id"] for record in event["records"]}
    assert (event["findings"][0]["path"], event["findings"][0]["line"]) == (
        f"{name}/main.py",
        expected["line"],
    )


FORMS = {
    "crlf": lambda log: log.replace("\n", "\r\n").encode(),
    "utf-8 with a mark": lambda log: log.encode("utf-8-sig"),
    "powershell": lambda log: log.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda log: log.encode("utf-16-be"),
    "windows code page": lambda log: log.encode("cp1252", "replace"),
    "coloured": lambda log: log.replace(" ", "\x1b[0m \x1b[1;31m").replace("Error", "\x1b]8;;x\x1b\\Error"),
    "invalid bytes": lambda log: b"\xff\xc3\x00\xf0\x9f" + log.encode(),
    "launcher's prefix": lambda log: "".join(f"[rank0]: {line}\n" for line in log.split("\n")),
    "timestamps": lambda log: "".join(f"2025-03-01T10:00:00.1234Z {line}\n" for line in log.split("\n")),
    "no final newline": lambda log: log.rstrip("\n"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", RUNS)
def test_the_form_of_a_log_changes_nothing(project, name, form):
    assert events(project, FORMS[form](real_log(name))) == events(project, real_log(name)) != []


def test_repeats_are_one_event_and_a_second_handler_s_echo_is_not_counted(project):
    [event] = events(project, real_log("absl_timestamps"))
    assert (event["log_line"], event["count"], event["function"]) == (9, 2, "evaluate.<locals>.shard_error")
    assert event["message"].startswith("5 out of the last 5 calls")


def test_a_traceback_is_one_event_however_often_it_quotes_the_message(project):
    [event] = events(project, real_log("tensor_guard") * 3)
    assert (event["count"], event["function"]) == (3, "run_burst")
    assert event["message"] == "ValueError: steps should be an Tensor. Python object may cause retracing."


def test_keras_s_arguments_are_read(project):
    [event] = events(project, real_log("layer_arguments"))
    assert event["message"] == "AttributeError: 'SymbolicTensor' object has no attribute 'numpy'"
    assert event["function"] == "PeakScale.call"
    assert event["arguments"] == [
        {"name": "readings", "value": "tf.Tensor(shape=(4, 3), dtype=float32)"},
        {"name": "floor", "value": "0.001"},
    ]


@pytest.mark.parametrize(
    ("subject", "function"),
    [
        ("<function train_step>", "train_step"),
        ("<function main.<locals>.<lambda> at 0x7f00>", "main.<locals>.<lambda>"),
        ("<bound method U.go of <__main__.U object at 0x7f00>>", "U.go"),
        ("functools.partial(<function scale at 0x7f00>, b=1)", "scale"),
        ("<__main__.Net object at 0x7f00>", "__main__.Net"),
        ("<Net name=net, built=True>", "Net"),
        ("<function 训练 at 0x000001F2>", "训练"),
    ],
)
def test_function_names(project, subject, function):
    assert [event["function"] for event in events(project, warning(subject).encode("utf-16"))] == [function]


@pytest.mark.parametrize(("name", "line"), [("Trainer.step", 16), ("make.<locals>.step", 17)])
def test_the_qualified_name_chooses_among_findings(project, name, line):
    project.write(TWO_STEPS)
    assert [lines_of(event) for event in events(project, warning(f"<function {name} at 0x7f00>"))] == [[line]]


def test_a_finding_that_the_team_silenced_still_explains(project):
    project.write(TWO_STEPS.replace("made(i)", "made(i)  # noqa: RT101"))
    project.write({"pyproject.toml": '[tool.retracelint]\nignore = ["RT101"]\n'})
    assert lines_of(events(project, warning("<function make.<locals>.step>"))[0]) == [17]


@settings(max_examples=30)
@given(st.integers(0, 13_000))
def test_a_message_anywhere_in_a_very_long_line_is_found_once(project, offset):
    [event] = events(project, "ok\n" + "=" * offset + warning() + "=" * 9000 + "\n")
    assert (event["log_line"], event["count"], event["function"]) == (2, 1, "step")


def test_distinct_events_have_a_limit_that_spares_other_records(project):
    log = "".join(warning(f"<function f{i}>") + "\n" for i in range(600))
    result = project.run("triage", "-", "--output-format", "json", stdin=log + real_log("tensor_guard"))
    assert [event["function"] for event in result.json["events"]][499:] == ["f499", "run_burst"]
    assert "100 later lines are left out" in result.stderr


def test_a_traceback_from_windows_and_an_older_version_of_the_file(project):
    source = (LOGS / "layer_arguments/main.py").read_bytes()
    project.write({"main.py": b"# one\n# two\n" + source})
    log = real_log("layer_arguments").replace("/home/user/layer_arguments/", "C:\\Users\\me\\work\\")
    assert [lines_of(event) for event in events(project, log)] == [[11]]


def test_the_tail_of_a_traceback_is_enough(project):
    project.write({"main.py": (LOGS / "tensor_guard/main.py").read_bytes()})
    tail = "".join(real_log("tensor_guard").splitlines(keepends=True)[-6:])
    assert [lines_of(event) for event in events(project, tail)] == [[20]]


def test_a_guard_in_the_user_s_own_words_is_explained(project):
    def reworded(text):
        return text.replace("steps should be an Tensor. Python object may cause retracing.", "tensors only")

    project.write(reworded((LOGS / "tensor_guard/main.py").read_text()))
    [event] = events(project, reworded(real_log("tensor_guard")))
    assert (event["message"], event["records"], lines_of(event)) == ("ValueError: tensors only", [], [20])


def test_an_unrelated_exception_is_no_event(project):
    project.write(TWO_STEPS)
    frame = '  File "/srv/main.py", line 16, in <module>\n    trainer.step(i)\n'
    assert events(project, f"Traceback (most recent call last):\n{frame}KeyError: 'labels'\n") == []


def cell(source, *outputs):
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source.splitlines(keepends=True),
        "outputs": outputs,
    }


def test_a_notebook_is_both_the_log_and_the_code(project):
    define, _, run = (LOGS / "plain_function/main.py").read_text().partition("for epoch")
    printed = {
        "output_type": "stream",
        "name": "stderr",
        "text": ["epoch 3\n", warning("<function train_step>")],
    }
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": warning("<function in_prose>")},
        cell(define, {"output_type": "display_data", "data": {"image/png": "A" * 50_000}}),
        cell("for epoch" + run, printed),
    ]
    project.write({"fit.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)})
    [event] = project.run("triage", "fit.ipynb", "--output-format", "json").json["events"]
    assert (event["log_cell"], event["function"]) == (3, "train_step")
    assert "train_step>" in project.read("fit.ipynb").splitlines()[event["log_line"] - 1]
    assert [(finding["cell"], finding["line"]) for finding in event["findings"]] == [(3, 2)]


def test_an_ipython_traceback(project):
    code = "import tensorflow as tf\n@tf.function\ndef f(x):\n    return x.numpy()\n"
    traceback = [
        "\x1b[0;31mAttributeError\x1b[0m           Traceback (most recent call last)",
        "Cell \x1b[0;32mIn[7], line 1\x1b[0m\n\x1b[0;32m----> 1\x1b[0m f(tf.ones(2))\n",
        "File ~/site-packages/tf/utils.py:153, in handler(*args)\n    152   pass\n--> 153   raise e\n",
        'AttributeError: in user code:\n\n    File "/tmp/ipykernel_41/99.py", line 4, in f  *\n'
        "        return x.numpy()\n\n    AttributeError: 'SymbolicTensor' object has no attribute 'numpy'\n",
    ]
    cells = [cell(code), cell("f(tf.ones(2))", {"output_type": "error", "traceback": traceback})]
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})
    project.write({"f.ipynb": notebook})
    [event] = events(project, notebook)
    assert (event["log_cell"], event["function"]) == (2, "f")
    assert [(finding["cell"], finding["line"]) for finding in event["findings"]] == [(1, 4)]


def test_without_a_finding_it_shows_the_definition_the_calls_and_their_arguments(project):
    project.write("""
        import tensorflow as tf
        from elsewhere import batches

        @tf.function
        def step(batch, rate):
            return batch * rate

        for batch in batches():
            step(batch, 0.1)
    """)
    [event] = events(project, warning())
    [call] = event["calls"]
    assert (event["findings"], call["line"], call["definition"]["line"]) == ([], 9, 4)
    assert [argument["name"] for argument in call["arguments"]] == ["batch", "rate"]
    text = project.run("triage", "-", stdin=warning()).stdout
    for part in ("No finding explains this.", "defined: main.py:4:1 step", "called: main.py:9:5", "• rate="):
        assert part in text


def test_jax_s_first_compiles_are_no_event(project):
    line = "WARNING:2025-03-01 10:00:00,001:jax.pxla:19: Compiling jit(step) with global shapes and types"
    assert events(project, f"{line}\n" * 4) == []
    [event] = events(project, f"{line}\n" * 5)
    assert (event["count"], event["function"], event["message"][:9]) == (5, "step", "Compiling")


def test_torch_s_place_and_guard_choose_among_findings(project):
    project.write("""
        import torch

        class A(torch.nn.Module):
            def forward(self, x, k):
                return x * k

        class B(torch.nn.Module):
            def forward(self, x, k):
                return x * k

        a, b = torch.compile(A(), dynamic=False), torch.compile(B(), dynamic=False)
        for i in range(20):
            a(torch.ones(2), i)
            b(torch.ones(2), i)
    """)
    prefix = "W0301 10:00:00.123000 11344 torch/_dynamo/convert_frame.py:1016] [0/8] "
    lines = [
        "torch._dynamo hit config.recompile_limit (8)",
        "   function: 'forward' (/srv/job/main.py:8)",
        "   last reason: 0/7: k == 7      # return x * k",
    ]
    [event] = events(project, "".join(f"{prefix}{line}\n" for line in lines))
    assert (event["message"], event["function"], event["reason"]) == (lines[0], "forward", "k == 7")
    assert lines_of(event) == [14]


def test_the_text_names_the_event_the_record_and_the_call(project):
    result = project.run("triage", "run.log", cwd=LOGS / "keras_predict")
    assert result.returncode == 1
    assert result.stdout.startswith("run.log:8: (2 times) 5 out of the last 5 calls")
    for part in (
        "behind `Model.predict`",
        f"record: {WARNING}",
        "main.py:11:",
        "1 event, 1 explained by a finding.",
    ):
        assert part in result.stdout


@pytest.mark.parametrize("log", ["", "epoch 1: loss 0.5\n", "\0" * 10_000])
def test_a_log_without_events(project, log):
    result = project.run("triage", "-", stdin=log)
    assert (result.returncode, result.stdout) == (0, "Nothing in the log matches a record.\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "needs a log"),
        (["missing.log"], "cannot read the log missing.log"),
        (["."], "cannot read the log ."),
        (["run.log.gz"], "it is compressed"),
        (["-", "nowhere"], "cannot read nowhere"),
        (["-", "--output-format", "sarif"], "sarif"),
    ],
)
def test_bad_usage(project, arguments, complaint):
    project.write({"run.log.gz": gzip.compress(warning().encode())})
    result = project.run("triage", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr
