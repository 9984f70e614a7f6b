"""float8, float4, int4 and uint4, which nothing gets unless it asks."""

import json

import ml_dtypes
import numpy as np
import pytest

from opconform.backends.reproducers.seeds import GENERATOR, input_literal
from opconform.cases.case_text import case_file_text
from opconform.cases.files import read_case_file
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.cases.npy import NpyError, npy_bytes, read_npy
from opconform.cases.seeded import ordinary
from opconform.cases.tensor_nodes import read_tensor
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation
from opconform.modes.devices.export import Export, export
from opconform.spec.dtypes import BITS, DTYPES, INTEGER_RANGES, LOW_BIT_DTYPES, NUMPY_DTYPES, widened
from opconform.spec.errors import SpecError
from opconform.spec.yaml_nodes import parse_yaml

CAST = """
import ml_dtypes
def cast(x, dtype):
    assert {x.dtype.name, dtype} <= set(DTYPES)
    return np.asarray(x.astype(np.float32).astype(getattr(ml_dtypes, dtype, dtype)))
"""


def every_value(dtype):
    return np.arange(1 << BITS[dtype], dtype=np.uint8).view(NUMPY_DTYPES[dtype])


def verdict(library, x, got, dtype, **attrs):
    case = given_case(library["cast"], [np.array([x], np.float32)], {"dtype": dtype, **attrs})
    return judge_values(Expectation(library, case), (), [np.array([got], NUMPY_DTYPES[dtype])]).verdict


@pytest.mark.parametrize(
    ("x", "got", "dtype", "attrs", "expected"),
    [
        (17, 16, "float8_e4m3fn", {}, "pass"),
        (17, 18, "float8_e4m3fn", {}, "wrong_value"),
        (2**-9, 0, "float8_e4m3fn", {}, "wrong_value"),
        (500, 448, "float8_e4m3fn", {"saturate": True}, "pass"),
        (500, np.nan, "float8_e4m3fn", {"saturate": True}, "wrong_value"),
        (500, np.nan, "float8_e4m3fn", {"saturate": False}, "pass"),
        (500, 448, "float8_e4m3fn", {"saturate": False}, "special"),
        (500, 448, "float8_e4m3fn", {}, "skipped"),
        (1e6, np.inf, "float8_e5m2", {"saturate": False}, "pass"),
        (-2.7, -2, "int4", {}, "pass"),
        (-2.7, -3, "int4", {}, "pass"),
        (-2.2, -3, "int4", {}, "wrong_value"),
        (15, 7, "uint4", {}, "wrong_value"),
    ],
)
def test_a_cast_is_judged(library, x, got, dtype, attrs, expected):
    assert verdict(library, x, got, dtype, **attrs) == expected


def test_a_kernel_of_cast_gets_only_the_dtypes_that_it_lists(check_kernels):
    results = check_kernels(f"DTYPES = ['float32', 'int4']{CAST}", ops=["cast"])
    (cell,) = results.cells
    assert not results.findings
    assert {dtype for dtype, counts in cell.routes["cast"].items() if counts["pass"]} == {"float32", "int4"}


def test_a_fault_in_float8_is_shrunk_and_has_a_reproducer(check_kernels, run_reproducer):
    flushing = CAST.replace("x.astype(np.float32)", "np.where(abs(x.astype('f')) < 2**-6, 0, x.astype('f'))")
    results = check_kernels(f"DTYPES = ['float8_e4m3fn']{flushing}", ops=["cast"], cases=160)
    finding = results.findings[0]
    assert (finding.case.inputs[0].dtype, finding.case.inputs[0].shape) == ("float8_e4m3fn", [])
    assert "FAIL: y is wrong" in run_reproducer(finding.reproducer).stderr


@pytest.mark.parametrize("dtype", LOW_BIT_DTYPES)
def test_ordinary_values_stay_in_range(library, dtype):
    cases = (valid_case(library, CaseId(0, "cast", "forward", dtype, index)) for index in range(40))
    arrays = [case.inputs[0] for case in cases if case.values not in ("nan", "infinite")]
    seeded = widened(ordinary(1, dtype).array(dtype, (500,)))
    assert all(np.isfinite(widened(x)).all() for x in (*arrays, seeded))
    if dtype in INTEGER_RANGES:
        assert seeded.min() == INTEGER_RANGES[dtype][0]


@pytest.mark.parametrize("dtype", LOW_BIT_DTYPES)
def test_a_npy_file_gives_every_value_back(tmp_path, dtype):
    (tmp_path / "x.npy").write_bytes(npy_bytes(every_value(dtype)))
    back = read_npy(tmp_path / "x.npy", dtype)
    assert (back.dtype, back.tobytes()) == (NUMPY_DTYPES[dtype], every_value(dtype).tobytes())


@pytest.mark.parametrize("dtype", LOW_BIT_DTYPES)
def test_a_case_file_gives_every_value_back(library, tmp_path, dtype):
    x = every_value(dtype)
    case = given_case(library["cast"], [x], {"dtype": "float32"})
    (tmp_path / "case.yaml").write_text(case_file_text(library["cast"], case, "forward"))
    (back,) = read_case_file(tmp_path / "case.yaml", library).case.inputs
    assert back.dtype == x.dtype
    assert np.array_equal(widened(back), widened(x), equal_nan=True)


@pytest.mark.parametrize("dtype", LOW_BIT_DTYPES)
def test_a_reproducer_restates_a_seeded_tensor(dtype):
    seeded, names = ordinary(7, dtype), {"np": np, "ml_dtypes": ml_dtypes}
    x = seeded.array(dtype, (3, 70))
    exec(f"{GENERATOR}x = {input_literal(x, (seeded,))}", names)
    assert names["x"].tobytes() == x.tobytes()


def test_a_npy_file_of_packed_int4_is_refused(tmp_path):
    np.save(tmp_path / "x.npy", np.array([0x21], np.uint8))
    with pytest.raises(NpyError, match="a byte of its own"):
        read_npy(tmp_path / "x.npy", "int4")


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("int4", 8), ("uint4", -1), ("float8_e4m3fn", 500), ("float8_e4m3fn", "inf"), ("float4_e2m1fn", 9)],
)
def test_a_case_file_refuses_a_value_that_the_dtype_cannot_hold(tmp_path, dtype, value):
    with pytest.raises(SpecError, match="cannot hold"):
        read_tensor(parse_yaml(f"[1, {value}]".encode(), tmp_path / "case.yaml"), dtype)


@pytest.mark.parametrize(("asked", "extra"), [((), set()), (("float32", "uint4"), {"uint4"})])
def test_an_export_has_only_those_that_are_named(tmp_path, asked, extra):
    export(Export(["cast"], ["forward"], asked, cases=40), tmp_path / "out")
    entries = json.loads((tmp_path / "out" / "manifest.json").read_text())["cases"]
    assert {entry["outputs"][0]["dtype"] for entry in entries} - set(DTYPES) == extra
