from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.backends.declaration import SHIPPED
from opconform.cases.given import given_case
from opconform.known import Matcher, add_rules, open_book
from opconform.known.reading import read_rules
from opconform.known.rule import file_name
from opconform.known.writing import rule_lines
from opconform.results.model import BackendData, Processor
from opconform.spec.errors import UsageError

FILE = """\
# Ours.
format: 1
faults:
  - backend: mine  # the fast one
    op: softmax
    check: forward
    route: fused
    verdicts: [wrong_value, special]
    when: axis < 0 and shape(x)[1] > 1 or any_nan(x)
    reason: Negative axes are not wrapped.
    case:
      inputs: {x: [[0, 0]]}
      attrs: {axis: -1}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def read(path, library):
    def read(text):
        path.write_bytes(text.encode())
        return read_rules(path, library, ["mine"])

    return read


def test_a_rule_matches_on_what_a_case_is(read, library):
    rules = read(FILE)

    def explained(x, axis, route="fused", verdict="wrong_value"):
        case = given_case(library["softmax"], [np.array(x, np.float32)], {"axis": axis})
        return Matcher(library["softmax"], "forward", case).explaining(rules, route, verdict, "y") == 0

    assert explained([[1, 2, 3]], -1)
    assert explained([np.nan], -1), "a dim that is not there sinks only its own alternative"
    assert not explained([1], -1)
    assert not explained([[1, 2, 3]], 1)
    assert not explained([[1, 2, 3]], -1, route="plain")
    assert not explained([[1, 2, 3]], -1, verdict="crash")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format: 1", "format: 3", 2, "format 2, not '3'"),
        ("verdicts", "verdict", 8, "did you mean 'verdicts'"),
        ("special", "pass", 8, "unknown verdict 'pass'"),
        ("[wrong_value, special]", "[]", 8, "'verdicts' is empty"),
        ("op: softmax", "op: sofmax", 5, "did you mean 'softmax'"),
        ("axis < 0", "axes < 0", 9, "did you mean 'axis'"),
        ("any_nan(x)", "anynan(x)", 9, "did you mean 'any_nan'"),
        ("any_nan(x)", "any_nan(y)", 9, "not its elements"),
        ("axis: -1", "axis: 1", 11, "does not meet"),
        ("route: fused", "breaks: axis_in_range", 7, "no meaning in the forward check"),
        ("route: fused", "isa: avx51", 7, "did you mean 'avx512'"),
        ("when: axis < 0", "when: |\n      axis < 0  # neg\n     ", 9, "comment inside"),
        ("route: fused", "op: exp", 7, "duplicate key"),
        ("    reason: Negative axes are not wrapped.\n", "", 4, "missing key 'reason'"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, path, old, new, line, message):
    with pytest.raises(UsageError) as error:
        read(FILE.replace(old, new))
    assert str(error.value).startswith(f"{path}:{line}: ")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("written", "backends", "meant"),
    [
        ("kernels.avx2", ["kernels"], []),
        ("kernels.avx2", ["kernels", "kernels.avx2"], ["kernels.avx2"]),
        ("kernels.avx2.py", ["kernels", "kernels.avx2"], ["kernels.avx2"]),
        ("kernels", ["kernels.avx2"], []),
        ("arm/phone", ["phone"], []),
        ("kernels.py", ["kernels"], ["kernels"]),
        ("src/Kernels.YAML", ["kernels"], ["kernels"]),
        ("Kernels", ["Kernels", "kernels"], ["Kernels"]),
    ],
)
def test_a_rule_is_for_the_one_backend_that_it_names(path, library, written, backends, meant):
    path.write_text(FILE.replace("mine", written))
    assert [rule.backend for rule in read_rules(path, library, backends)] == meant


def test_rules_for_other_backends_may_name_ops_that_are_not_loaded(read):
    assert read(FILE.replace("mine", "other").replace("softmax", "their_op")) == []


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, len(FILE)), st.integers(0, 12), st.text("[]{}:,-#'\"&*!|>\n\t ax01.(", max_size=6))
def test_any_file_gives_rules_or_our_own_error(tmp_path_factory, library, start, length, text):
    path = tmp_path_factory.getbasetemp() / "mangled.yaml"
    path.write_text(FILE[:start] + text + FILE[start + length :])
    try:
        assert all(rule.op == "softmax" for rule in read_rules(path, library, ["mine"]))
    except UsageError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        FILE.rstrip(),
        "\ufeff" + FILE.replace("\n", "\r\n"),
        FILE.replace("\n  ", "\n"),
        FILE.replace("format: 1\n", "") + "format: 1\n",
        f"---\n{FILE}\n# The end.\n...\n",
        "faults: []  # none yet\n",
        "format: 1\nfaults:\n",
        "# All fixed.",
    ],
)
def test_adding_a_rule_keeps_every_line_that_was_there(read, path, library, text):
    (rule,) = read(FILE)
    before = read(text)
    hostile = replace(
        rule, reason="a: b # 'c' \"d\" <e> | \x1b[0m é", routes=("x, y]", "infer: z"), versions=("1.10",)
    )
    add_rules(path, library, [hostile])
    *kept, added = read_rules(path, library, ["mine"])
    assert [each.reason for each in kept] == [each.reason for each in before]
    assert rule_lines(library, added) == rule_lines(library, hostile)
    assert (added.reason, added.routes) == (hostile.reason, hostile.routes)
    written = path.read_bytes().decode()
    assert set(text.replace(" []", "").replace("format: 1", "format: 2").splitlines()) <= set(
        written.splitlines()
    )
    assert written.count("\r\n") in (0, written.count("\n"))


def test_a_file_that_cannot_be_added_to_is_left_alone(read, path, library):
    (rule,) = read(FILE)
    text = "faults: [{backend: mine, op: exp, check: forward, verdicts: crash, reason: r}]\n"
    read(text)
    with pytest.raises(UsageError, match="before each rule"):
        add_rules(path, library, [rule])
    assert [file.read_text() for file in path.parent.iterdir()] == [text]


def test_a_rule_is_only_for_its_versions_and_instruction_sets(read, path, library):
    read(FILE.replace("route: fused", "versions: ['1.*']\n    isa: avx512"))

    def book(version, isa):
        return open_book(
            library, [BackendData("mine", version)], ["softmax"], [path], True, Processor(isa=isa)
        )

    assert len(book("1.2", "avx512").rules) == 1
    assert book("1.2", "avx2").rules == book("2.0", "avx512").rules == []
    assert "leave out 2.0" in book("2.0", "avx512").caveats["mine"][0]


def test_a_rule_may_be_for_x86_without_vnni(read, path, library):
    read(FILE.replace("route: fused", "isa: no_vnni"))

    def rules(isa, *features):
        backends = [BackendData("mine", "1")]
        return open_book(
            library, backends, ["softmax"], [path], True, Processor(isa=isa, features=features)
        ).rules

    assert rules("avx2", "fma") and rules("avx512", "avx512bw")
    assert rules("avx2", "avx_vnni") == rules("avx512", "avx512_vnni") == rules("neon") == []


def test_shipped_rules_are_only_for_the_pinned_build_and_say_which_cpu_they_are_from(library):
    def book(pinned=True, shipped=True, isa="avx2"):
        return open_book(
            library,
            [BackendData("mnn", "3.6.1", {}, "mnn", pinned)],
            ["softmax"],
            [],
            shipped,
            Processor(isa=isa),
        )

    assert book().rules
    assert book().caveats == book(isa="avx512").caveats == {"mnn": []}
    assert book(shipped=False).rules == book(pinned=False).rules == []
    assert "not the pinned build" in book(pinned=False).caveats["mnn"][0]
    assert "some findings can be new" in book(isa="sse").caveats["mnn"][0]
    assert book(isa="sse").rules
    assert "this CPU (neither x86 nor ARM)" in book(isa="").caveats["mnn"][0]
    assert "every fault is new here" in book(isa="").caveats["mnn"][0]
    assert not book(isa="").rules


def test_the_rule_for_the_sse_less_hides_nothing_on_neon(library):
    def causes(isa):
        book = open_book(
            library, [BackendData("mnn", "3.6.1", {}, "mnn", True)], ["less"], [], True, Processor(isa=isa)
        )
        return {rule.cause for rule in book.rules}

    assert "float-less-compares-bits" in causes("avx2") - causes("neon") - causes("sve")


@pytest.mark.parametrize("backend", ["mnn", "nnacl", "nd4j", "litert"])
def test_every_shipped_rule_is_where_a_run_looks_and_has_a_version_and_a_case(library, backend):
    for file in (SHIPPED / backend).iterdir():
        rules = read_rules(file, library, [backend])
        assert {file_name(rule.op, rule.check) for rule in rules} == {file.name}
        assert all(
            rule.versions and rule.routes and rule.case and rule.reason.endswith(".") for rule in rules
        ), file


def test_every_shipped_rule_of_a_graph_covers_its_own_case(library):
    """Reading one checks that, except in a run."""
    files = list(SHIPPED.glob("*/fused.yaml"))
    assert files and all(read_rules(file, library, [file.parent.name]) for file in files)


def test_every_shipped_rule_says_which_cpus_it_holds_on():
    texts = {file: file.read_text() for file in SHIPPED.rglob("*.yaml")}
    assert len(texts) > 400
    assert not [file for file, text in texts.items() if text.count("- backend:") != text.count("  isa: ")]
