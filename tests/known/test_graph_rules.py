"""Rules whose own graph is a pattern, and the files that hold graphs."""

import numpy as np
import pytest

from opconform.cases.case_text import graph_file_text
from opconform.cases.files import read_case_file
from opconform.cases.generator import CaseId
from opconform.cases.graph_cases import leaves_of
from opconform.cases.library import open_library
from opconform.checks import drawn
from opconform.known import GraphMatcher, open_book, shipped_rule_for
from opconform.known.reading import read_rules
from opconform.results.model import BackendData, Processor
from opconform.spec.errors import SpecError

LEAVES = "inputs: {x: [[1, 2], [3, 4]]}, constants: {w: [[1, 0], [0, 1]], c: [[10], [20]]}"
PRODUCT = "{op: matmul, inputs: {a: x, b: w}, outputs: [t]}"
SUM = "{op: add, inputs: {a: t, b: c}, outputs: [y]}"
PATTERN = f"{LEAVES}, nodes: [{PRODUCT}, {SUM}], outputs: [y]"


@pytest.fixture
def graph(library, tmp_path):
    def graph(text):
        (tmp_path / "case.yaml").write_text(f"{{op: relu, {text}}}")
        return read_case_file(tmp_path / "case.yaml", library).case

    return graph


@pytest.fixture
def rule(library, tmp_path):
    def rule(when, case=f"case: {{{PATTERN}}}"):
        keys = f'backend: b, op: matmul, check: fused, verdicts: [wrong_value], reason: r, when: "{when}"'
        (tmp_path / "known.yaml").write_text(f"faults: [{{{keys}, {case}}}]")
        return read_rules(tmp_path / "known.yaml", library, ["b"])[0]

    return rule


@pytest.mark.parametrize(
    ("old", "new", "covered"),
    [
        ("a: t, b: c", "a: c, b: t", True),
        (SUM, "{op: negative, inputs: {x: c}, outputs: [n]}, " + SUM.replace("b: c", "b: n"), True),
        (SUM, SUM.replace("[y]", "[s]") + ", {op: relu, inputs: {x: s}, outputs: [y]}", True),
        (SUM, "{op: relu, inputs: {x: t}, outputs: [r]}, " + SUM.replace("a: t", "a: r"), False),
        (SUM, SUM + ", {op: relu, inputs: {x: t}, outputs: [r]}", False),
        ("op: add", "op: subtract", False),
        ("[[10], [20]]", "[10, 20]", False),
        (LEAVES, "inputs: {x: [[1, 2], [3, 4]], c: [[10], [20]]}, constants: {w: [[1, 0], [0, 1]]}", False),
    ],
)
def test_a_rule_covers_the_graphs_of_any_op_that_hold_its_pattern(library, rule, graph, old, new, covered):
    known = rule("'c' in constants and shape(c)[-1] == 1 and 't' not in shared")
    assert GraphMatcher(library, graph(PATTERN.replace(old, new))).covers(known, "any") == covered


@pytest.mark.parametrize(
    ("when", "problem"),
    [("rank(z) == 2", "'z'"), ("'z' in constants", "unknown tensor 'z'"), ("rank(x) == 3", "does not meet")],
)
def test_a_mistake_in_a_condition_is_refused(rule, when, problem):
    with pytest.raises(SpecError, match=problem):
        rule(when)


def test_a_rule_needs_its_graph(rule):
    with pytest.raises(SpecError, match="needs a 'case'"):
        rule("true", "link: none")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("a: x, b: w", "a: y, b: w", "'y' is no input, constant or earlier result"),
        ("outputs: [t]", "outputs: [x]", "a name of its own"),
        ("outputs: [t]", "outputs: [t, u]", "needs 1 name"),
        ("b: c", "b: t", "no node takes 'c'"),
        ("[[10], [20]]", "[1, 2, 3]", "broadcast"),
        ("}], outputs: [y]", "}], outputs: [x]", "unknown result of a node 'x'"),
        ("inputs: {x:", "check: forward, inputs: {x:", "belongs to the fused check"),
    ],
)
def test_a_mistake_in_a_graph_is_refused(graph, old, new, problem):
    with pytest.raises(SpecError, match=problem):
        graph(PATTERN.replace(old, new))


@pytest.mark.parametrize("op", ["conv2d", "quantize_linear", "identity"])
def test_a_written_graph_reads_back_the_same(library, tmp_path, op):
    for index in range(0, 60, 6):
        case = drawn(library, CaseId(0, op, "fused", "float32", index))
        (tmp_path / "case.yaml").write_text(graph_file_text(library, case))
        back = read_case_file(tmp_path / "case.yaml", library).case
        assert (back.graph.nodes, back.outputs) == (case.graph.nodes, case.outputs)
        assert back.graph.constants.keys() == case.graph.constants.keys()
        for name, array in leaves_of(case).items():
            np.testing.assert_array_equal(leaves_of(back)[name], array, strict=True)


def test_a_shipped_rule_is_found_for_a_graph_from_outside_a_run(library, graph):
    def cause(case):
        mnn, feeds = BackendData("mnn", "3.6.1", source="mnn", pinned=True), leaves_of(case)
        rule = shipped_rule_for(library, mnn, Processor(isa="avx2"), "converter", case.graph, feeds)
        return rule and rule.cause

    assert cause(graph(PATTERN)) == "matmul-bias-fusion-checks-only-the-size"
    assert cause(graph(PATTERN.replace("[[10], [20]]", "[10, 20]"))) is None


def test_shipped_patterns_leave_out_an_op_that_the_user_has_replaced(tmp_path):
    spec = "{op: relu, inputs: {z: {dtype: float32}}, outputs: {y: {dtype: float32, shape: shape(z)}}"
    (tmp_path / "relu.yaml").write_text(spec + ", define: {y: z * z}}")
    mnn = BackendData("mnn", "3.6.1", source="mnn", pinned=True)
    rules = open_book(open_library([tmp_path]), [mnn], (), (), True, Processor(isa="avx2"), graphs=True).rules
    assert rules
    assert not any("relu" in rule.pattern.ops for rule in rules)
