import io
import pickle
import random
from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opconform.cases.case_text import case_file_text, case_lines, yaml_scalar
from opconform.cases.files import read_case, read_case_file
from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.npy import NpyError, npy_bytes, read_npy
from opconform.checks import case_of
from opconform.checks.invalid import DTYPE_SERIES
from opconform.spec.dtypes import DTYPES, FLOATS, NUMPY_DTYPES
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.yaml_nodes import read_yaml

QUICK = settings(
    max_examples=150, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def read(tmp_path, library):
    def read(text):
        (tmp_path / "case.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_case_file(tmp_path / "case.yaml", library)

    return read


def bits(case):
    arrays = [(array.dtype, array.shape, array.tobytes()) for array in (*case.inputs, *case.dy)]
    return arrays, repr(dict(case.attrs)), replace(case, inputs=(), dy=(), attrs={}, values="")


def npy_with_header(header, content=b""):
    return b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode() + content


@pytest.mark.parametrize("check", ["forward", "gradient", "invalid", DTYPE_SERIES])
def test_a_generated_case_of_every_op_comes_back_bit_for_bit(library, read, check):
    chance, compared = random.Random(0), 0
    for spec in library.values():
        if (check == "gradient" and not spec.differentiable) or (check == "invalid" and not spec.requires):
            continue
        dtype = chance.choice([dtype for dtype in spec.dtypes if check != "gradient" or dtype in FLOATS])
        if case := case_of(library, CaseId(0, spec.op, check, dtype, chance.randrange(250))):
            assert bits(read(case_file_text(spec, case, check.removesuffix("_dtypes"))).case) == bits(case), (
                spec.op
            )
            compared += 1
    assert compared > 40


@pytest.mark.parametrize("dtype", DTYPES)
def test_any_bits_come_back_but_a_nans_payload(library, read, dtype):
    held = NUMPY_DTYPES[dtype]
    x = np.frombuffer(np.random.default_rng(0).bytes(2000 * held.itemsize), held).copy()
    if dtype in FLOATS:
        with np.errstate(all="ignore"):
            x[np.isnan(x)] = np.nan
        limits = ml_dtypes.finfo(held)
        x[:6] = [-0.0, np.inf, -np.inf, -np.nan, limits.max, limits.smallest_subnormal]
    elif dtype == "bool":
        x = x.view(np.uint8) > 127
    else:
        x[:2] = [np.iinfo(held).min, np.iinfo(held).max]
    case = given_case(library["concat"], [x, x[:8]], {"axis": 0})
    assert bits(read(case_file_text(library["concat"], case, "forward")).case) == bits(case)


def test_a_small_case_is_written_as_a_person_would(library):
    x = np.array([[0.1, -0.0], [1e-30, np.nan]], np.float32)
    case = given_case(library["softmax"], [x], {"axis": 0}, [np.ones((2, 2), np.float32)])
    assert case_lines(library["softmax"], case) == [
        "inputs:",
        "  x: [[0.1, -0.0], [1e-30, nan]]",
        "attrs: {axis: 0}",
        "dy: [[1, 1], [1, 1]]",
    ]


def test_a_case_can_be_embedded_in_another_file(library, tmp_path):
    case = given_case(library["concat"], [np.arange(100, dtype=np.int8), np.empty(0, np.int8)], {"axis": 1})
    lines = ["- case:", *(f"    {line}" for line in case_lines(library["concat"], case))]
    (tmp_path / "rules.yaml").write_text("\n".join(lines))
    node = read_yaml(tmp_path / "rules.yaml").items()[0].entries()["case"]
    assert bits(read_case(node, library["concat"], "invalid")) == bits(case)
    with pytest.raises(SpecError, match="axis_in_range"):
        read_case(node, library["concat"], "forward")


@QUICK
@given(
    st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\"'\\#:,-[]{}&*!|>%@ \n\x85\ufeff"))
)
def test_any_text_stays_text(library, read, tmp_path, text):
    case = given_case(library["relu"], [np.zeros(1, np.float32)], {})
    assert read(case_file_text(library["relu"], case, "forward", text, {}, text)).route == text.strip()
    (tmp_path / "text.yaml").write_text(f"- {yaml_scalar(text)}\n- [{yaml_scalar(text)}]", encoding="utf-8")
    block, flow = read_yaml(tmp_path / "text.yaml").items()
    assert block.content == flow.items()[0].content == text


def test_a_lone_surrogate_is_spelt_out():
    assert yaml_scalar("a\udc80") == r'"a\\udc80"'


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2", np.array(2, np.float32)),
        ("[1e-5, .NaN, -.inf, Infinity, +1.]", np.array([1e-5, np.nan, -np.inf, np.inf, 1], np.float32)),
        ("[[], []]", np.empty((2, 0), np.float32)),
        ("{dtype: int8, shape: [0, 3]}", np.empty((0, 3), np.int8)),
        ("{shape: [2, 2], values: 7}", np.full((2, 2), 7, np.float32)),
        ("{shape: [2, 1], values: [1, 2]}", np.array([[1], [2]], np.float32)),
        ("{dtype: int32, values: [1.0, 1e3]}", np.array([1, 1000], np.int32)),
        ("{dtype: bool, values: [True, no, 1, 0]}", np.array([True, False, True, False])),
    ],
)
def test_ways_to_write_a_tensor(read, written, expected):
    (x,) = read(f"op: reshape\ninputs:\n  x: {written}\nattrs: {{shape: [{expected.size}]}}").case.inputs
    np.testing.assert_array_equal(x, expected, strict=True)


def test_an_input_without_a_dtype_follows_its_spec_the_file_or_its_partner(read):
    def dtypes(text):
        return [array.dtype.name for array in read(text).case.inputs]

    assert dtypes("{op: add, inputs: {a: 1, b: {dtype: int8, values: 2}}}") == ["int8", "int8"]
    assert dtypes("{op: take, dtype: float16, inputs: {x: [1], indices: [0]}}") == ["float16", "int64"]
    assert dtypes("{op: where, inputs: {condition: true, a: 1, b: 2}}") == ["bool", "float32", "float32"]


def test_the_parts_beside_the_inputs(read):
    file = read("{op: maximum, inputs: {a: 1, b: 1}, dy: 2, route: r, conventions: {tie_gradient: first}}")
    assert (file.check, file.route, file.conventions) == ("gradient", "r", {"tie_gradient": "first"})
    case = read("{op: split, inputs: {x: [1, 2, 3]}, attrs: {sizes: [1, 2]}, dy: [[1], [2, 3]]}").case
    assert ([dy.shape for dy in case.dy], case.omitted) == ([(1,), (2,)], {"axis"})


@pytest.mark.parametrize(
    ("case", "broken", "by_data"),
    [
        ("op: add, inputs: {a: 1}", "input_count", False),
        ("op: relu, inputs: {x: 1, extra0: 1}", "input_count", False),
        ("op: concat, inputs: {xs: []}", "input_count", False),
        ("op: exp, dtype: int8, inputs: {x: 1}", "dtype_allowed", False),
        ("op: softmax, inputs: {x: [1]}, attrs: {axis: 1}", "axis_in_range", False),
        ("op: take, inputs: {x: [1], indices: [5]}", "indices_in_range", True),
    ],
)
def test_invalid_cases(read, case, broken, by_data):
    found = read(f"{{check: invalid, {case}}}").case
    assert (found.broken, found.broken_by_data) == (broken, by_data)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("op: sofmax\ninputs: {x: 1}", 1, "did you mean 'softmax'"),
        ("op: relu\ninput: {x: 1}", 2, "did you mean 'inputs'"),
        ("format: 3\nop: relu\nnovelty: 1", 1, "format 1 or 2, not '3'"),
        ("op: add\ninputs: {a: 1}", 2, "missing key 'b'"),
        ("op: relu\ninputs:\n  x:", 3, "expected a number"),
        ("op: relu\ninputs:\n  x:\n  - [1, 2]\n  - [3]", 5, "expected a list of 2"),
        ("op: relu\ninputs:\n  x: [1 2]", 3, "put commas between elements"),
        ("op: relu\ninputs:\n  x: [1,000]", 3, "leading zero"),
        ("op: relu\ninputs:\n  x: {dtype: flaot32, values: 1}", 3, "did you mean 'float32'"),
        ("op: relu\ninputs:\n  x: {shape: [3], values: [1, 2]}", 3, "come as [2]"),
        ("op: relu\ninputs:\n  x: {shape: [3]}", 3, "needs 'values' or 'file'"),
        ("op: relu\ninputs:\n  x: {shape: [-1], values: 1}", 3, "none of them negative"),
        ("op: relu\ninputs:\n  x: absent.npy", 3, "absent.npy is missing"),
        ("op: relu\ninputs:\n  x: 1e39", 3, "float32 cannot hold 1e39"),
        ("op: relu\ninputs:\n  x: 1e-50", 3, "float32 cannot hold 1e-50"),
        ("op: relu\ndtype: float64\ninputs:\n  x: 1e309", 4, "float64 cannot hold"),
        ("op: abs\ndtype: int8\ninputs:\n  x: 128", 4, "int8 cannot hold 128"),
        ("op: abs\ndtype: int32\ninputs:\n  x: 1.5", 4, "int32 cannot hold 1.5"),
        ("op: abs\ndtype: int32\ninputs:\n  x: nan", 4, "int32 cannot hold nan"),
        ("op: logical_not\ninputs:\n  x: 2", 3, "bool cannot hold 2"),
        ("op: softmax\ninputs: {x: [1]}\nattrs: {axsi: 0}", 3, "did you mean 'axis'"),
        ("op: softmax\ninputs: {x: [1]}\nattrs: {axis: }", 3, "leave the attribute out"),
        ("op: softmax\ninputs: {x: [1]}\nattrs: {axis: 1}", 2, "write 'check: invalid'"),
        ("op: clip\ndtype: int8\ninputs: {x: 1}\nattrs: {min: 0.5, max: 1}", 4, "int8 cannot hold 0.5"),
        ("op: clip\ninputs: {x: 1}\nattrs: {min: 0, max: 1e399}", 3, "float64 cannot hold 1e399"),
        ("op: reshape\ninputs: {x: 1}\nattrs: {shape: [1, 1e30]}", 3, "past the limit of 64 bits"),
        ("op: reshape\ninputs: {x: [1]}", 1, "needs 'attrs' with shape"),
        ("op: relu\ninputs: {x: 1}\ncheck: invalid", 2, "breaks no rule"),
        ("op: relu\ninputs: {x: 1}\ncheck: gradient", 1, "needs 'dy'"),
        ("op: relu\ninputs: {x: 1}\ncheck: forward\ndy: 1", 4, "belongs to the gradient check"),
        ("op: relu\ninputs: {x: 1}\ndy: [1]", 3, "dy must be float32[]"),
        ("op: argmax\ninputs: {x: [1]}\ndy: 1", 1, "no gradient check"),
        ("op: round\ninputs: {x: 1}\nconventions: {halves: x}", 3, "unknown"),
        ("op: relu\ninputs:\n  x: {shape: [100000, 100000], values: 1}", 3, "past the limit"),
        ("op: relu\ninputs:\n  x: {shape: [0, 1e30]}", 3, "past the limit"),
        ("op: tile\ninputs: {x: [1]}\nattrs: {repetitions: [1e12]}", 2, "the output y has the shape"),
        ("op: concat\ninputs:\n  xs: [&a {shape: [6e7], dtype: int8, values: 1}, *a, *a]", 3, "together"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, line, message):
    with pytest.raises(SpecError) as caught:
        read(text)
    assert message in caught.value.problem
    assert caught.value.where.line == line


def test_a_file_from_windows_reads_like_a_clean_one(read):
    text = "op: softmax\n\ninputs:\n  x: [1, 2]  \nattrs:\n  axis: 0\n"
    for encoding in ("utf-8-sig", "utf-16"):
        assert bits(read(text.replace("\n", "\r\n").encode(encoding)).case) == bits(read(text).case)


@pytest.mark.parametrize(
    ("saved", "fields", "expected"),
    [
        (np.asfortranarray(np.arange(6, dtype=">f8").reshape(2, 3)), "", np.arange(6.0).reshape(2, 3)),
        (np.array(0.1), "dtype: float32", np.array(0.1, np.float32)),
        (np.array([3, -4]), "dtype: int8, shape: [2, 1]", np.array([[3], [-4]], np.int8)),
        (np.array([1.5], ml_dtypes.bfloat16), "", np.array([1.5], ml_dtypes.bfloat16)),
        (np.array([0x3FC0], np.uint16), "dtype: bfloat16", np.array([1.5], ml_dtypes.bfloat16)),
    ],
)
def test_a_npy_file_is_found_beside_the_case(read, tmp_path, saved, fields, expected):
    np.save(tmp_path / "x.npy", saved)
    (x,) = read(f"op: abs\ninputs:\n  x: {{file: x.npy, {fields}}}").case.inputs
    assert (x.dtype, x.shape, x.tobytes()) == (expected.dtype, expected.shape, expected.tobytes())
    assert x.flags.c_contiguous


@pytest.mark.parametrize(
    ("value", "dtype"),
    [(300, "int8"), (-1, "uint64"), (0.5, "int32"), (np.nan, "int32"), (2.0**63, "int64"), (1e5, "float16")],
)
def test_a_npy_file_is_never_wrapped_into_another_dtype(read, tmp_path, value, dtype):
    np.save(tmp_path / "x.npy", np.array([value]))
    with pytest.raises(SpecError, match=f"which {dtype} cannot hold"):
        read(f"op: abs\ninputs:\n  x: {{file: x.npy, dtype: {dtype}}}")


def saved(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (pickle.dumps([1]), "not in the .npy format"),
        (saved(np.array([{}], object)), "holds object"),
        (saved(np.zeros(2, complex)), "holds complex128"),
        (saved(np.zeros(2))[:-1], "truncated: it has 15 of the 16 bytes"),
        (saved(np.zeros(2)).replace(b"NUMPY\1\0", b"NUMPY\1\7"), "refused by NumPy.*version"),
        (saved(np.zeros(2))[:40], "damaged header"),
        (npy_with_header("{'descr':'<f4','fortran_order':False,'shape':(10000000000,)}"), "past the limit"),
        (npy_with_header("{'descr':'<f4','fortran_order':False,'shape':(-1,)}"), "damaged shape"),
        (npy_with_header("{'descr':'|b1','fortran_order':False,'shape':(3,)}", b"\0\2\1"), "neither 0 nor 1"),
        (npy_with_header("(" * 5000), "damaged header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_npy_file_is_refused(tmp_path, content, message):
    (tmp_path / "x.npy").write_bytes(content)
    with pytest.raises(NpyError, match=message):
        read_npy(tmp_path / "x.npy")


@QUICK
@given(
    st.integers(0, 80),
    st.integers(0, 6),
    st.binary(max_size=4) | st.text("(),'<>|fiuVO019-", max_size=4).map(str.encode),
)
def test_any_npy_file_gives_an_array_or_our_error(tmp_path, start, length, patch):
    content = npy_bytes(np.zeros((2, 3), np.float32))
    (tmp_path / "x.npy").write_bytes(content[:start] + patch + content[start + length :])
    try:
        assert read_npy(tmp_path / "x.npy").nbytes <= 32
    except NpyError as error:
        assert str(error)


def flow(entries):
    return f"{{{', '.join(f'{key}: {value}' for key, value in entries.items())}}}"


WORDS = [
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "1e30",
    "1e400",
    "nan",
    "inf",
    "true",
    "''",
    "x.npy",
    '"\\0.npy"',
    "int8",
    "²",
]
VALUES = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(["dtype", "shape", "values", "file"]), inner).map(flow)
    ),
    max_leaves=5,
)


@QUICK
@given(data=st.data())
def test_any_file_gives_a_case_or_our_error(library, read, data):
    spec = library[data.draw(st.sampled_from(list(library)))]
    plausible = st.sampled_from(["1", "[1]", "[[1, 0]]", "[[[[1]]]]"]) | VALUES
    parts = {
        "op": st.just(spec.op),
        "inputs": st.fixed_dictionaries(dict.fromkeys(spec.inputs, plausible)).map(flow),
        "attrs": st.fixed_dictionaries({}, optional=dict.fromkeys(spec.attrs, plausible)).map(flow),
    }
    optional = {"dy": plausible, "check": st.just("invalid"), "dtype": st.sampled_from(DTYPES)}
    try:
        assert read(flow(data.draw(st.fixed_dictionaries(parts, optional=optional)))).case.op == spec.op
    except UsageError as error:
        assert "case.yaml:1: " in str(error)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_a_npy_file_may_have_any_version_of_numpy_and_bytes_after_it(tmp_path, version):
    array = np.arange(6, dtype=">f4").reshape(2, 3).T
    with (tmp_path / "x.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version)
        file.write(b"\n")
    assert read_npy(tmp_path / "x.npy").tolist() == array.tolist()
