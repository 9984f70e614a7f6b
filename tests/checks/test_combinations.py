"""An op with several type variables, from its spec to the gate."""

import json
from pathlib import Path

import pytest

from opconform.cases.case import case_dtype
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.library import open_library
from opconform.checks import FORWARD
from opconform.judge.expectation import Expectation
from opconform.known.baseline import CellBaseline, DrawnCases
from opconform.known.baseline_text import baseline_lines, read_baseline
from opconform.modes.devices.export import Export, export
from opconform.results.model import Place
from opconform.spec.errors import SpecError
from opconform.spec.yaml_nodes import parse_yaml

SPEC = """
op: wide_product
types: {A: [uint8, int8], B: [uint8, int8]}
inputs: {a: {dtype: A}, b: {dtype: B}}
requires: {same_shape: shape(a) == shape(b)}
outputs: {y: {dtype: int32, shape: shape(a)}}
define:
  y: cast(a, 'int32') * cast(b, 'int32')
draw:
  a: tensor(any_shape())
  b: tensor(shape(a))
examples:
  - {dtype: uint8+int8, given: {a: [200], b: [-2]}, expect: {y: [-400]}}
"""
PAIRS = ("uint8+uint8", "uint8+int8", "int8+uint8", "int8+int8")
# It reads b as a's dtype.
KERNEL = """
def wide_product(a, b):
    return np.asarray(a.astype(np.int32) * b.view(a.dtype).astype(np.int32))
"""


@pytest.fixture
def specs(tmp_path):
    (tmp_path / "wide_product.yaml").write_text(SPEC)
    return [tmp_path / "wide_product.yaml"]


def lanes(results):
    (cell,) = (cell for cell in results.cells if cell.op == "wide_product")
    return cell.routes["wide_product"]


def test_a_case_is_drawn_in_each_combination(specs):
    library = open_library(specs)
    spec = library["wide_product"]
    assert spec.dtypes == PAIRS
    for pair in PAIRS:
        case = valid_case(library, CaseId(0, spec.op, "forward", pair, 3))
        assert "+".join(x.dtype.name for x in case.inputs) == pair == case_dtype(spec, case)


def test_every_combination_gets_the_same_further_cases(specs):
    library = open_library(specs)
    further = FORWARD.further(library, library["wide_product"], PAIRS, 200)
    first, *others = ([(each.series, each.systematic) for each in further if each.dtype == p] for p in PAIRS)
    assert first
    assert others == [first] * 3


def test_an_assumption_on_dtypes_rules_combinations_out(specs):
    specs[0].write_text(SPEC + "assumes: {signs: dtype(a) == 'uint8' or dtype(b) == 'int8'}")
    assert open_library(specs)["wide_product"].dtypes == ("uint8+uint8", "uint8+int8", "int8+int8")
    specs[0].write_text(SPEC + "assumes: {never: is_floating(a)}")
    with pytest.raises(SpecError, match="no combination"):
        open_library(specs)["wide_product"]


def test_a_fault_in_one_combination_is_found_and_named(specs, check_kernels):
    results = check_kernels(f"DTYPES = ['uint8+uint8', ('uint8', np.int8)]{KERNEL}", specs=specs, cases=20)
    assert list(lanes(results)) == ["uint8+uint8", "uint8+int8"]
    (finding,) = results.findings
    assert finding.dtypes == ["uint8+int8"]


def test_plain_dtypes_stand_for_all_their_combinations(specs, check_kernels, tmp_path):
    source = f"DTYPES = ['uint8', 'int8']{KERNEL.replace('.view(a.dtype)', '')}"
    results = check_kernels(source, specs=specs, cases=5, ops=["wide_product"])
    assert {pair: counts["pass"] for pair, counts in lanes(results).items()} == dict.fromkeys(PAIRS, 5)

    workload = tmp_path / "calls.yaml"
    workload.write_text("calls: [{op: wide_product, shapes: {a: [3], b: [3]}, dtype: int8+uint8}]")
    assert list(lanes(check_kernels(source, specs=specs, workloads=[workload]))) == ["int8+uint8"]


@pytest.mark.parametrize(
    ("asked", "held"), [((), PAIRS), (("uint8+int8",), PAIRS[1:2]), (("int8",), PAIRS[3:])]
)
def test_an_export_holds_the_combinations_that_are_asked_for(specs, tmp_path, asked, held):
    export(Export(["wide_product"], ["forward"], asked, specs, cases=1), tmp_path / "out")
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_text())
    assert tuple(entry["dtype"] for entry in manifest["cases"]) == held


SCALED = """
op: scaled
types: {T: [float32, int8], S: [float32, float16]}
inputs: {x: {dtype: T}, scale: {dtype: S}}
requires: {same_shape: shape(x) == shape(scale)}
outputs: {y: {dtype: S, shape: shape(x)}}
define:
  wide: cast(x, dtype(scale))
  y: wide * scale
gradient:
  x: cast(dy * scale, dtype(x))
  scale: dy * wide
"""


def test_only_the_floating_inputs_of_a_combination_have_a_gradient(specs):
    specs[0].write_text(SCALED)
    library = open_library(specs)
    case = valid_case(library, CaseId(0, "scaled", "gradient", "int8+float16", 0))
    dx, dscale = Expectation(library, case, of_gradient=True).values(())
    assert dx is None
    assert dscale.dtype == "float16"


def test_a_baseline_tells_combinations_apart():
    samples = {("kernel", "uint8+int8"): DrawnCases(passed=3), ("kernel", "int8+uint8"): DrawnCases(passed=4)}
    baseline = {Place("own", "wide_product", "forward"): CellBaseline(samples)}
    root = parse_yaml("\n".join(baseline_lines(baseline)).encode(), Path("known.yaml"))
    assert read_baseline(root) == baseline


def test_a_note_names_the_combinations_that_were_not_checked(check_kernels, specs):
    results = check_kernels(f"DTYPES = ['uint8']{KERNEL}", ops=["wide_product"], specs=specs, cases=5)
    assert results.notes == [
        "kernels does not name these combinations of dtypes, so they were not checked: "
        "wide_product in uint8+int8, int8+uint8, int8+int8"
    ]
