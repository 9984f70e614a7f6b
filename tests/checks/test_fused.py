"""The fused check, from generated graphs to the gate, on the real runtimes."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.commands import accept, replay
from opconform.gate.diff import compare
from opconform.gate.merging import merge
from opconform.gate.status import exit_status
from opconform.modes.run import run
from opconform.plan import Request
from opconform.pytest_plugin.checking import Checker
from opconform.report import terminal
from opconform.report.markdown import markdown
from opconform.results.gaps import problems
from opconform.results.model import Place
from opconform.results.reading import read_results
from opconform.triage import Showing, verify

FUSED = ("fused",)
# Of the shipped rules, those that a test leaves out.
WRONG_AXIS = "matmul-bias-fusion-checks-only-the-size"
MATMUL_THEN_ADD = """
op: matmul
inputs: {x: [[1, 2], [3, 4]]}
constants: {w: [[1, 0], [0, 1]], c: BIAS}
nodes:
  - {op: matmul, inputs: {a: x, b: w}, outputs: [t]}
  - {op: add, inputs: {a: t, b: c}, outputs: [y]}
outputs: [y]
"""


def without_cause(backend, cause, folder):
    """A copy of the backend's shipped rules, in which that cause is new again."""
    for file in (Path(accept.__file__).parents[2] / "known" / "shipped" / backend).glob("*.yaml"):
        head, *rules = re.split(r"(?m)^(?=  - backend:)", file.read_text())
        (folder / file.name).write_text("".join([head, *(each for each in rules if cause not in each)]))
    return {"known": [folder], "shipped_known": False}


def new(results):
    assert results.errors == []
    return [finding for finding in results.findings if not finding.known]


def replayed(text, backend, folder):
    (folder / "case.yaml").write_text(text)
    return CliRunner().invoke(replay.command, [str(folder / "case.yaml"), "--backend", backend])


@pytest.fixture(scope="module")
def reciprocals(describe):
    """ONNX Runtime turns (1 / a) * b into b / a, also for integers."""
    describe("onnxruntime")
    return run(Request(["onnxruntime"], ["multiply"], FUSED, shipped_known=False))


def test_generated_graphs_find_the_bias_that_mnn_adds_along_the_wrong_axis(describe, tmp_path):
    describe("mnn")
    results = run(Request(["mnn"], ["matmul"], FUSED, **without_cause("mnn", WRONG_AXIS, tmp_path)))
    (finding,) = (each for each in new(results) if each.verdict == "wrong_value")
    assert (finding.ops, finding.severity) == (["matmul", "add"], "bug")
    assert [2, 1] in [constant.shape for constant in finding.case.constants]
    assert verify(finding.reproducer).showing is Showing.FAULT
    assert "wrong_value" in replayed(finding.case_file, "mnn", tmp_path).output
    for report in (terminal.summary(results), markdown(results)):
        assert all(line in report for line in finding.case.graph)
    assert finding.case.graph[1:] == ["y: float32[2,2] = add(t, c2)", "return y"]


@pytest.mark.parametrize(("bias", "status"), [("[[10], [20]]", 1), ("[[10, 20]]", 0)])
def test_a_graph_that_is_written_by_hand_is_replayed(describe, tmp_path, bias, status):
    describe("mnn")
    result = replayed(MATMUL_THEN_ADD.replace("BIAS", bias), "mnn", tmp_path)
    assert result.exit_code == status
    assert "got      y: float32[2,2] = [[11.0, 22.0], [13.0, 24.0]]" in result.output


def test_generated_graphs_find_that_onnx_runtime_ignores_the_exponent_of_a_layer_norm(describe):
    describe("onnxruntime")
    results = run(Request(["onnxruntime"], ["layer_norm"], FUSED))
    found = [f for f in results.findings if f.cause == "onnxruntime-layer-norm-fusion-ignores-exponent"]
    # A rule's own case would count once.
    assert min(finding.count for finding in found) > 1
    assert {route for finding in found for route in finding.routes} == {"optimised"}
    assert not new(results)


def test_a_crash_of_the_converter_is_told_from_a_kernels(describe, tmp_path):
    describe("mnn")
    case = """
        op: batch_norm
        inputs: {x: [[1]], mean: [0]}
        constants: {one: [1]}
        nodes:
          - {op: batch_norm, inputs: {x: x, scale: one, bias: one, mean: mean, variance: one}, outputs: [y]}
        outputs: [y]
    """
    assert "while converting, the process died" in replayed(case, "mnn", tmp_path).output


def test_a_failure_shrinks_to_its_pattern_and_only_the_optimiser_is_blamed(reciprocals):
    assert {finding.verdict for finding in new(reciprocals)} == {"wrong_value", "wrong_shape"}
    for finding in new(reciprocals):
        assert (finding.ops, finding.routes) == (["divide", "multiply"], ["optimised"])
        assert len(finding.case.graph) == 3
    assert len({finding.cause for finding in new(reciprocals)}) == 1


def test_one_bug_under_several_anchors_is_one_finding_also_in_shards(describe):
    describe("onnxruntime")
    request = {"backends": ["onnxruntime"], "ops": ["multiply", "rms_norm"], "checks": FUSED}
    shards = [(str(number), run(Request(**request, shard=(number, 2)))) for number in (1, 2)]
    (finding,) = (f for f in merge(shards).findings if f.cause == "onnxruntime-div-mul-fusion-drops-rank")
    assert finding.anchors == ["multiply", "rms_norm"]


def test_what_is_accepted_holds_on_another_seed(reciprocals, tmp_path, monkeypatch, library):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results.json").write_text(reciprocals.to_json())
    words = ["results.json", "--no-known", "--known", "known.yaml"]
    assert CliRunner().invoke(accept.command, words, catch_exceptions=False).exit_code == 0
    request = Request(
        ["onnxruntime"], ["multiply"], FUSED, seed=7, known=[Path("known.yaml")], shipped_known=False
    )
    with closing(Checker(request, library)) as checker:
        later = checker.check(Place("onnxruntime", "multiply", "fused"))
    assert (exit_status(later, strict=True), len(later.findings)) == (0, 2)
    assert all(finding.condition != "true" for finding in later.findings)


def test_a_diff_knows_a_graphs_finding_under_another_anchor(reciprocals, tmp_path):
    data = json.loads(reciprocals.to_json())
    for finding in data["findings"]:
        finding["op"] = "divide"
    (tmp_path / "results.json").write_text(json.dumps(data))
    comparison = compare(read_results(tmp_path), reciprocals)
    assert (comparison.regressed, len(comparison.remaining)) == (False, 2)


def test_an_op_that_fails_alone_is_not_reported_again_for_its_graphs(describe):
    """MNN's converter replaces Gelu by its approximation."""
    describe("mnn")
    results = run(Request(["mnn"], ["gelu"], ["forward", "fused"], cases=40, finish_walk=False))
    (finding,) = (f for f in results.findings if f.ops == ["gelu"] and f.anchors)
    assert (finding.check, finding.anchors, finding.known) == ("forward", ["gelu"], True)


def test_a_backend_that_runs_no_graph_has_no_cell_and_says_so(check_kernels):
    results = check_kernels("matmul = np.matmul", ops=["matmul"], checks=FUSED)
    assert results.cells == []
    assert problems(results) == ["no case was judged; the backend has no route that runs a whole graph"]
