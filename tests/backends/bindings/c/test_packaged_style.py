"""Headers, handles, vectors and invalid input, on a small library that has them all."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from opconform.backends import bindings
from opconform.backends.bindings.c import instructions, symbols
from opconform.backends.bindings.c.header_index import HeaderIndex
from opconform.backends.protocol import Call, RefusedError
from opconform.spec.dtypes import TensorType
from opconform.spec.errors import Location, SpecError
from opconform.spec.yaml_nodes import YamlNode

HERE = Path(__file__).parent
X, LONG = [1, -2, 3], [1, -2, 3, 4, 5, -6]
ATTRS = {"axis": 0, "exclusive": False, "reverse": False}


@pytest.fixture(scope="module")
def planned(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("planned")
    build(HERE / "planned.c", folder / "libplanned.so")
    shutil.copy(HERE / "planned.h", folder)
    return Path(shutil.copy(HERE / "planned.yaml", folder))


@pytest.fixture
def start(planned, library):
    """The binding with a change, in this process."""

    def start(old="", new=""):
        assert old in planned.read_text()
        planned.with_name("changed.yaml").write_text(planned.read_text().replace(old, new, 1))
        return bindings.start(planned.with_name("changed.yaml"), library)

    return start


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "verdict", "message"),
    [
        ("cumulative_sum", "forward", "checked", [X], {"axis": 0}, "pass", ""),
        ("cumulative_sum", "forward", "checked", [LONG], {"axis": 0}, "rejected", "status 5 (PL_NOT_READY)"),
        ("cumulative_sum", "forward", "unmade", [X], {"axis": 0}, "rejected", "pl_none returned null"),
        ("cumulative_sum", "invalid", "checked", [X], {"axis": 1}, "pass", ""),
        ("cumulative_sum", "invalid", "blind", [X], {"axis": 1}, "accepted", "axis_in_range"),
        ("negative", "forward", "pl_pairs", [X], {}, "pass", ""),
        ("negative", "forward", "pl_sized", [X], {}, "pass", ""),
        ("negative", "forward", "pl_renamed", [X], {}, "pass", ""),
        ("negative", "forward", "pl_signs", [LONG], {}, "pass", ""),
        ("negative", "forward", "pl_subtract", [LONG], {}, "pass", ""),
        ("negative", "forward", "pl_spoil_a_lane", [LONG], {}, "wrong_value", "y[3]"),
        ("subtract", "forward", "pl_subtract", [[[1], [2]], X], {}, "pass", ""),
    ],
)
def test_a_kernel_and_its_reproducer(
    planned, try_case, reproducer_of, run_reproducer, op, check, route, inputs, attrs, verdict, message
):
    outcome = try_case(str(planned), op, check, route, *inputs, **attrs)
    assert (outcome.verdict, message in outcome.message) == (verdict, True), outcome.message
    done = run_reproducer(reproducer_of(str(planned), op, check, route, *inputs, **attrs))
    assert (done.returncode, "Traceback" in done.stderr) == (verdict != "pass", False), done.stderr


def call_of(values, **more):
    x = np.array(values, np.float32)
    return Call((x,), ATTRS, (TensorType("float32", x.shape),), **more)


def test_a_handle_is_freed_after_a_refusal(planned, try_case):
    verdicts = [
        try_case(str(planned), "cumulative_sum", "forward", "checked", x, axis=0).verdict for x in (LONG, X)
    ]
    assert verdicts == ["rejected", "pass"]


def test_only_a_route_that_asks_gets_invalid_input(start):
    assert {route.op for route in start().routes if route.checks_rules} == {"cumulative_sum"}
    assert not any(route.checks_rules for route in start("refuses: all", "").routes)


def test_invalid_input_that_does_not_fit_a_parameter_is_unsupported(start):
    route, call = start().routes[0], replace(call_of(X, broken="axis_in_range"), outputs=())
    reasons = [
        [
            limit.reason
            for limit in route.limits
            if limit.applies(replace(call, attrs={**ATTRS, "axis": axis}))
        ]
        for axis in (1, 2**40)
    ]
    assert reasons == [[], ["the binding's arguments cannot express this invalid input"]]


def test_a_bad_axis_reaches_a_kernel_whose_sizes_are_split_at_it(start):
    sizes = 'args: {rank: rank(x), n: "outside(x, axis) * along(x, axis) * inside(x, axis)"}'
    route = start("args: {rank: rank(x)}", sizes).routes[0]
    call = replace(call_of(X, broken="axis_in_range"), outputs=(), attrs={**ATTRS, "axis": 1})
    assert not any(limit.applies(call) for limit in route.limits)
    with pytest.raises(RefusedError):
        route.run(call)


def test_a_route_for_another_cpu_is_left_out_with_a_note(start, monkeypatch):
    monkeypatch.setattr(instructions, "_offered", lambda: {"sse2", "avx"})
    others = "[pl_subtract, '__m512 wide(__m512, __m512)', '__m256 f_avx2(__m256)', {call: arm, cpu: neon}]"
    backend = start("subtract: pl_subtract", f"subtract: {others}")
    assert [route.name for route in backend.routes if route.op == "subtract"] == ["pl_subtract"]
    assert backend.notes == tuple(
        f"this CPU lacks {need}, so these routes of changed were not run: {name}"
        for need, name in [("avx512f", "wide"), ("avx2", "f_avx2"), ("neon", "arm")]
    )
    with pytest.raises(SpecError, match="no route can run here: checked needs sve, which this CPU lacks"):
        start("success:", "cpu: sve\nsuccess:")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("planned.h", "planed.h", 2, "install the library's headers"),
        ("planned.h", "planned.h\ncflags: -o/tmp/x", 3, "'cflags' takes"),
        ("headers: planned.h", "", 16, "unless 'headers' names the header"),
        ("PL_VERSION", "PL_VERSON", 6, "PL_VERSON"),
        ("PL_VERSION", "PL_NAME", 6, "cannot use PL_NAME"),
        ("PL_VERSION", "3", 5, "did not start: pl_start returned status 5 (PL_NOT_READY)"),
        ("log: null", "lag: null", 6, "did you mean 'log'"),
        ("refuses: all", "refuses: axis_in_rnage", 12, "did you mean 'axis_in_range'"),
        ("pl_create\n", "pl_craete\n", 16, "did you mean 'pl_create'"),
        ("(pl_plan_t plan", "(pl_plon_t plan", 17, "did you mean 'pl_plan_t'"),
        ("size_t n);", "size_t n;", 17, "expected a prototype"),
        ("- pl_renamed", "- pl_twice", 29, "an inline function"),
        ("- pl_renamed", "- pl_flags", 29, "bit fields"),
        ("- pl_renamed", "- {call: pl_renamed, cpu: axv2}", 29, "did you mean 'avx2'"),
        ("negated: y", "negate: y", 31, "did you mean 'negated'"),
        ("subtract: pl_subtract", "subtract: {call: pl_subtract, refuses: all}", 33, "cannot refuse"),
        ("subtract: pl_subtract", "subtract: {call: pl_subtract, dtypes: [float64]}", 33, "a is float64"),
    ],
)
def test_a_mistake_is_named_with_its_line(start, old, new, line, message):
    with pytest.raises(SpecError, match=rf"changed\.yaml:{line}: .*{re.escape(message)}"):
        start(old, new)


def test_a_bare_name_is_found_on_the_loaders_path(planned, tmp_path, monkeypatch):
    def found(name):
        return symbols.library_path(YamlNode(name, Location(tmp_path / "k.yaml", 1)))

    monkeypatch.setenv("LD_LIBRARY_PATH", str(planned.parent))
    assert found("libplanned.so") == planned.with_name("libplanned.so")
    with pytest.raises(SpecError, match=r"on the loader's path, .*; did you mean 'libplanned\.so'"):
        found("planned")
    (tmp_path / "libplanned.so").touch()
    assert found("libplanned.so") == tmp_path / "libplanned.so"


def test_an_outer_pragma_pack_still_holds_after_an_inner_one():
    code = """
        #pragma pack(push, 1)
        #pragma pack(push, 8)
        #pragma pack(pop)
        struct tight { char a; int b; };
        #pragma pack(pop)
        struct plain { char a; int b; };
    """
    packed = {tag: each.under_pragma_pack for tag, each in HeaderIndex(code).tags.items()}
    assert packed == {"struct tight": True, "struct plain": False}
