import sys

import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.litert.adapter import PINNED, start
from opconform.backends.protocol import Call, Demonstration, Inferred, RefusedError, Setup, UnavailableError
from opconform.cases.case import input_labels
from opconform.cases.generator import CaseId
from opconform.checks import call_of, drawn, why_unsupported
from opconform.modes.run import run
from opconform.plan import Request
from opconform.spec.combinations import is_offered

BACKEND = "litert"
WINDOW = {"strides": (1, 1), "pads": (0, 0, 0, 0), "dilations": (1, 1), "groups": 1}


def floats(values):
    return np.array(values, np.float32)


@pytest.fixture(scope="module")
def backend(needs, library):
    needs("ai_edge_litert")
    return registry.start(BACKEND, Setup(), library)


@pytest.fixture(scope="module")
def routes(backend):
    return {(route.op, route.name): route for route in backend.routes}


def test_without_the_library_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ai_edge_litert", None)
    with pytest.raises(UnavailableError, match=r'pip install "\.\[litert\]"'):
        start(Setup())


def test_it_runs_only_when_named():
    assert BACKEND not in registry.default_backends()


def test_the_shipped_rules_are_for_one_release(backend, monkeypatch):
    assert backend.pinned == (backend.version == PINNED)
    monkeypatch.setattr("ai_edge_litert.__version__", "9.0")
    assert not start(Setup()).pinned


def test_each_set_of_kernels_is_reached(routes):
    """They sum in different orders."""
    rng = np.random.default_rng(0)
    call = Call((floats(rng.normal(size=(3, 1000))),), {"axis": -1})
    results = [
        routes["softmax", f"SOFTMAX/{each}"].run(call)[0] for each in ("xnnpack", "builtin", "reference")
    ]
    assert len({y.tobytes() for y in results}) == 3
    np.testing.assert_allclose(results[0], results[2], rtol=1e-4)


def test_what_xnnpack_declines_is_declared_and_never_counts_as_its_answer(routes):
    call = Call((floats([1, 2, 3]),), {"starts": (0,), "ends": (3,), "steps": (2,)})
    assert routes["strided_slice", "STRIDED_SLICE/builtin"].run(call)[0].tolist() == [1, 3]
    delegated = routes["strided_slice", "STRIDED_SLICE/xnnpack"]
    assert [limit.reason for limit in delegated.limits if limit.applies(call)] == ["XNNPACK needs steps of 1"]
    with pytest.raises(RefusedError, match="delegate declined"):
        delegated.run(call)


def test_inference_is_told_neither_the_shape_nor_the_dtype(routes):
    call = Call((np.zeros((2, 1), np.int32), np.zeros(3, np.int32)))
    assert routes["less", "LESS"].run(call) == [Inferred("bool", (2, 3))]
    # MUL goes by the dtype that the model states, so there is none to check.
    assert routes["multiply", "MUL"].run(call) == [Inferred(None, (2, 3))]


def test_invalid_input_is_refused_in_the_words_of_litert(routes):
    with pytest.raises(RefusedError, match="not broadcastable"):
        routes["add", "ADD/builtin"].run(Call((floats([1, 2]), floats([1, 2, 3])), broken="shapes_broadcast"))


def test_a_result_with_no_elements_is_read(routes):
    (y,) = routes["nonzero", "WHERE/builtin"].run(Call((floats([[0, 0, 0]]),)))
    assert (y.dtype, y.shape) == (np.int64, (2, 0))


@pytest.mark.parametrize("kernels", ["xnnpack", "builtin", "reference"])
@pytest.mark.parametrize("operator", ["CONV_2D", "DEPTHWISE_CONV_2D"])
def test_int8_weights_have_a_scale_for_each_filter(routes, operator, kernels):
    x, w = np.int8([[[[11]], [[21]]]]), np.int8([[[[4]]], [[[-6]]]])
    levels = (x, floats(1), np.array(1, np.int8), w, floats([1, 0.5]), np.array(0, np.int8))
    inputs = (*levels, floats(2), np.array(5, np.int8), np.int32([2, 4]))
    call = Call(inputs, {**WINDOW, "groups": 2}, given=("bias",))
    (y,) = routes["qlinear_conv", f"{operator}/{kernels}"].run(call)
    assert y.tolist() == [[[[26]], [[-24]]]]


def ordinary_case(library, route):
    """One that meets none of the known crashes, which need an empty or a 0-d tensor, or no axes."""
    spec = library[route.op]
    dtype = next(each for each in (spec.main_dtype, *spec.dtypes) if is_offered(each, route.dtypes))
    for index in range(300):
        case = drawn(library, CaseId(0, route.op, "forward", dtype, index))
        is_plain = all(x.size for x in case.inputs) and () not in case.attrs.values()
        if is_plain and not why_unsupported(spec, route, case):
            return case
    return None


def test_a_reproducer_builds_the_model_that_its_route_runs(backend, library):
    """The route's is joined from pieces, and the reproducer's is written by LiteRT's own classes."""
    compared = set()
    for route in backend.routes:
        if not route.name.endswith("/builtin") or not (case := ordinary_case(library, route)):
            continue
        call, labels = call_of(case), tuple(input_labels(library[route.op], case))
        source = backend.reproducer(Demonstration(route, call, labels, (), "fault", "")).source
        exec(source.partition("\nfaulthandler.enable()")[0], program := {})
        try:
            expected = route.run(call)
        except RefusedError:
            continue
        for got, y in zip(program["run"](), expected, strict=True):
            np.testing.assert_array_equal(got, y, route.name, strict=True)
        compared.add(route.op)
    assert len(compared) > 0.95 * len({route.op for route in backend.routes})


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "status"),
    [
        ("add", "forward", "ADD/xnnpack/3 threads", ([np.inf], [1]), 0),
        ("add", "forward", "ADD/reference", ([np.inf], [1]), 1),
        ("add", "infer", "ADD", ([[1], [2]], [1, 2, 3]), 0),
    ],
)
def test_a_reproducer_runs_by_itself(
    backend, reproducer_of, run_reproducer, op, check, route, inputs, status
):
    done = run_reproducer(reproducer_of(BACKEND, op, check, route, *inputs))
    assert done.returncode == status, done.stderr
    assert ("FAIL: y is wrong" in done.stderr) == bool(status)


def test_a_run_has_only_known_faults(backend):
    if not backend.pinned:
        pytest.skip("the shipped rules are for another release")
    results = run(Request(backends=[BACKEND], ops=["subtract", "reverse_sequence"], cases=30, jobs=1))
    assert not results.errors and not results.absent
    assert all(finding.known for finding in results.findings)
    causes = {finding.cause for finding in results.findings}
    assert causes == {"litert-no-activation-clamps-to-finite", "litert-reverse-sequence-checks-one-length"}
