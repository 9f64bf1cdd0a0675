"""Loading records, `records` and `explain`, and the link from a finding to its records."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.paths import ROOT

SAMPLES = ROOT / "tests" / "data" / "records"
WARNING = "tensorflow/graph-mode-retracing-warning"
GUARD = "6495f50019eb1901"
LOOP = """
    import tensorflow as tf

    @tf.function
    def train_step(x):
        return x * 2

    for i in range(1, 50):
        train_step({argument})
"""


def record(name, regex="the message", **fields):
    return {"id": name, "signature": "the message", "regex": regex, **fields}


def listing(project, *arguments):
    result = project.run("records", "--output-format", "json", *arguments)
    assert result.returncode == 0
    return {item["id"]: item for item in result.json["records"]}, result.stderr


def team_ids(project, files):
    project.write({f"team/{name}": content for name, content in files.items()})
    records, warnings = listing(project, "--records", "team")
    return sorted(name for name, item in records.items() if "file" in item), warnings


def found_in(project, log):
    result = project.run("triage", "-", "--records", "team", "--output-format", "json", stdin=log)
    return [item["id"] for event in result.json["events"] for item in event["records"]], result.stderr


def test_the_founding_records_are_built_in(project):
    records, warnings = listing(project)
    assert warnings == ""
    assert records[WARNING]["pattern"] == r"out of the last.*calls to.*triggered tf\.function retracing"
    assert records[GUARD]["signature"] == "steps should be an Tensor. Python object may cause retracing."
    assert len(project.run("records").stdout.splitlines()) == len(records)


def test_every_record_is_explained_and_its_signature_finds_it(project):
    records, warnings = listing(project, "--records", SAMPLES)
    assert warnings == ""
    assert {"team/slow-step", "00ab12cd34ef5678", "team/out-of-memory"} < records.keys()
    for name, item in records.items():
        explained = project.run("explain", name, "--records", SAMPLES)
        assert (explained.returncode, item["signature"] in explained.stdout) == (0, True), name
        if "pattern" in item:
            log = (item["signature"] + "\n") * 5
            result = project.run("triage", "-", "--records", SAMPLES, "--output-format", "json", stdin=log)
            [event] = result.json["events"]
            assert name in [found["id"] for found in event["records"]]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (
            "team/slow-step",
            [
                "The trainer hands the epoch to the step.",
                "• Bucket the batches by shape.\n    success rate: 60%",
                "condition: it is only used in arithmetic\n    source: https://example.org/wiki/constants",
                "• A larger machine retraces just as often.\n    failure rate: 95%",
                "Versions: tensorflow 2.16.1, introduced 2.16; tensorflow 2.9.0 (deprecated)",
                "Related: team/out-of-memory (leads to)",
                "Documentation: https://example.org/wiki/slow-step",
                "Verification: unverified",
            ],
        ),
        (
            "00ab12cd34ef5678",
            [
                "Raised at: trainer/loop.py:12 (example/trainer)",
                'Raised by: raise TypeError("rate has to be " "a tensor")\n',
                "Source: https://example.org/trainer/loop.py#L12",
                "• Keep the rate in a variable.",
            ],
        ),
        (
            "team/out-of-memory",
            [
                "Every trace keeps its graph.",
                "• Halve the batch\n    batch_size //= 2\n    success rate: 40%",
                "• Restart the job\n    It fills up again\n    failure rate: 75%",
                "Versions: tensorflow >=2.12",
                "Related: team/slow-step (preceded by)",
                "Verification: human_reviewed",
                "Fix success rate: 70%",
            ],
        ),
    ],
)
def test_explain_shows_what_each_layout_carries_and_nothing_empty(project, name, shown):
    text = project.run("explain", name, "--records", SAMPLES).stdout
    assert [part for part in shown if part not in text] == []
    assert not re.search(r"null|ai_generated|: *$|• *$", text, re.MULTILINE)


def test_chinese_falls_back_to_english(project):
    text = project.run("explain", "team/slow-step", "--lang", "zh", "--records", SAMPLES).stdout
    for part in ("触发了重追踪", "训练器把", "按形状对批次分桶。", "Wrap the Python number", "未经验证"):
        assert part in text
    assert "The trainer hands" not in text


@pytest.mark.parametrize("arguments", [["RT101"], ["rt101"], ["python-value-argument", "--lang", "zh"]])
def test_explain_prints_a_rule_s_page(project, arguments):
    assert project.run("explain", *arguments).stdout == (ROOT / "rules/python_value_argument.md").read_text()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("python-value-argumnet", "python-value-argument"),
        ("tensorflow/graph-mode-retracing-warnin", WARNING),
        ("leaked-tracer", "jax/leaked-tracer"),
    ],
)
def test_a_typo_gets_the_nearest_name(project, typed, meant):
    result = project.run("explain", typed)
    assert (result.returncode, result.stdout) == (2, "")
    assert f"did you mean `{meant}`?" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["explain"],
        ["explain", "RT101", "RT102"],
        ["explain", "zzzzzzzzzz"],
        ["explain", "RT101", "--lang", "fr"],
        ["records", "--records", "nowhere"],
    ],
)
def test_bad_usage(project, arguments):
    result = project.run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")


def test_files_hold_one_record_an_array_or_lines_in_any_encoding(project):
    files = {
        "one.json": json.dumps(record("a"), indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        "deep/er/array.JSON": json.dumps([record("b"), record("c")]).encode("utf-16"),
        "lines.jsonl": f"{json.dumps(record('d'))}\n\n{json.dumps(record('e'))}",
        "README.md": "not a record",
        ".cache/f.json": json.dumps(record("f")),
    }
    assert team_ids(project, files) == (list("abcde"), "")


def test_a_link_that_leads_in_a_circle_is_followed_once(project):
    (project.root / "team").mkdir()
    (project.root / "team/again").symlink_to(".")
    assert team_ids(project, {"a.json": json.dumps(record("a"))}) == (["a"], "")


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        ('{"id": "x", "regex": ', "invalid JSON"),
        ("not JSON", "invalid JSON"),
        ('{"record": 42}', "field `record` must be an object"),
        ('{"regex": "x"}', "field `id` is missing"),
        ('{"id": "x", "error": {"signature": "x"}}', "field `error.regex` is missing"),
        ('{"record": {"id": "x", "messagePattern": 3}}', "field `record.messagePattern` must be text"),
        ('{"id": "x", "regex": "x", "versions": {}}', "field `versions` must be a list"),
        (
            '{"id": "x", "regex": "x", "dead_ends": [{"fail_rate": 90}]}',
            "`dead_ends[0].fail_rate` must be a number",
        ),
    ],
)
def test_a_bad_record_is_named_and_the_others_load(project, bad, complaint):
    lines = "\n".join([json.dumps(record("a")), bad, json.dumps(record("b"))])
    loaded, warnings = team_ids(project, {"all.jsonl": lines})
    assert loaded == ["a", "b"]
    assert re.fullmatch(rf"warning: \S*team/all.jsonl:2: .*{re.escape(complaint)}.*\n", warnings)


def test_a_bad_pattern_is_named_and_the_others_match(project):
    project.write({"team/all.json": json.dumps([record("bad", "[z-a] message"), record("good")])})
    found, warnings = found_in(project, "the message")
    assert found == ["good"]
    assert "team/all.json: record `bad`: field `regex` is not a valid pattern" in warnings


def test_a_pattern_that_explodes_is_stopped(project):
    project.write({"team/all.json": json.dumps([record("slow", r"^(\w+\s?)*$"), record("good")])})
    found, warnings = found_in(project, ("a" * 60 + "!\n") * 20_000 + "the message")
    assert found == ["good"]
    assert warnings.count("record `slow`: field `regex` is too costly to match") == 1


@pytest.mark.parametrize(
    ("regex", "line"),
    [
        (r"caf\u00e9 \w", "café é"),
        ("^step a{,3}b", "step aab"),
        ("(?i)LOSS IS NAN", "loss is NaN"),
        (r"E\d", "E1"),
    ],
)
def test_patterns_mean_what_they_do_in_python(project, regex, line):
    project.write({"team/a.json": json.dumps(record("a", regex))})
    assert found_in(project, line) == (["a"], "")


ATOMS = st.sampled_from(["abcd", "bcda", "cdab", "a", "d", ".", r"\.", "[ab]", r"\w"])
PATTERNS = st.recursive(
    ATOMS,
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("{}|{}".format, inner, inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["", "?", "+", "{0,2}"]))
        | st.builds("{}{}{}".format, ATOMS, st.sampled_from("?*+"), inner)
    ),
    max_leaves=6,
)
LINES = st.lists(st.sampled_from(["abcd", "abc", "bcda", "cdab", "a", "d", "."]), min_size=1, max_size=4)


@settings(max_examples=40)
@given(st.lists(PATTERNS, min_size=10, max_size=10), LINES.map("".join))
def test_the_prefilter_hides_no_match(project, patterns, line):
    patterns = [f"^(?:{pattern})$" for pattern in patterns]
    project.write({"team/a.json": json.dumps([record(str(i), text) for i, text in enumerate(patterns)])})
    expected = [str(i) for i, text in enumerate(patterns) if re.search(text, line)]
    assert sorted(found_in(project, line)[0]) == expected


def test_a_record_s_text_cannot_steer_the_terminal(project):
    project.write({"team/a.json": json.dumps(record("a", signature="\x1b[2J", root_cause="\x1b]0;x\x07"))})
    for arguments in (["records"], ["explain", "a"]):
        assert "\x1b" not in project.run(*arguments, "--records", "team").stdout


def test_the_settings_name_records_for_every_command(project):
    project.write(
        {"pyproject.toml": '[tool.retracelint]\nrecords = ["team"]\n', "team/a.json": json.dumps(record("a"))}
    )
    assert "a" in listing(project)[0]
    assert "a" not in listing(project, "--isolated")[0]
    assert project.run("explain", "a").returncode == 0
    assert project.run("triage", "-", stdin="the message").returncode == 1


def test_a_finding_links_the_most_specific_record_first_and_the_related_last(project):
    [finding] = project.check(LOOP.format(argument="i"), "--records", SAMPLES)
    assert [item["id"] for item in finding["records"]] == ["team/slow-step", WARNING, GUARD]


@pytest.mark.parametrize(
    ("argument", "team", "built_in"),
    [("i", "Wrap the Python number", "as a tensor"), ("tf.zeros([i])", "Bucket", "Pad")],
)
def test_the_advice_fits_the_cause(project, argument, team, built_in):
    [finding] = project.check(LOOP.format(argument=argument), "--records", SAMPLES)
    assert team in finding["records"][0]["advice"]
    assert built_in in finding["records"][1]["advice"]


def test_a_team_s_record_replaces_the_built_in_one_and_serves_its_rules(project):
    project.write({"team/a.json": json.dumps(record(GUARD, url="https://example.org/ours"))})
    [finding] = project.check(LOOP.format(argument="i"), "--records", "team")
    assert finding["records"][-1] == {
        "id": GUARD,
        "signature": "the message",
        "url": "https://example.org/ours",
    }


def test_clean_code_reads_no_record(project):
    project.write({"team/broken.json": "{", "main.py": LOOP.format(argument="tf.constant(i)")})
    assert "broken.json" not in project.run("check", "--records", "team").stderr
    project.write(LOOP.format(argument="i"))
    assert "broken.json" in project.run("check", "--records", "team").stderr
