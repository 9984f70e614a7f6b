"""Limits steer the draw."""

import pickle

import pytest

from opconform.cases.aimed.aims import Needs
from opconform.cases.generator import CaseId
from opconform.checks import drawn, target_of
from opconform.spec.errors import UsageError

TILED = ("rank(a) == 2 and rank(b) == 2", "all(n > 0 and n % 8 == 0 for n in [*shape(a), *shape(b)])")


def cases_within(library, op, only_if, count, series="forward"):
    needs = Needs(only_if)
    cases = (drawn(library, CaseId(0, op, series, "float32", index, needs)) for index in range(count))
    return list(filter(target_of(library[op], False, needs).takes, cases))


@pytest.mark.parametrize(
    ("op", "only_if"),
    [
        ("matmul", TILED),
        ("add", ("shape(a) == shape(b)", "rank(a) == 4")),
        ("softmax", ("axis == -1", "shape(x)[-1] in [2 ** k for k in range(3, 12)]")),
        ("layer_norm", ("shape(x)[-1] == 96", "epsilon == 1e-6")),
        ("reduce_sum", ("axes == [rank(x) - 1] and not keepdims", "size(x) >= 1000")),
        ("conv2d", ("shape(w)[2:] == [3, 3] and strides == [1, 1]", "shape(x)[1] % 8 == 0")),
        ("conv2d", ("groups == shape(x)[1] and groups >= 32",)),
        ("take", ("axis == 0 and rank(x) == 2", "shape(x)[1] % 32 == 0")),
    ],
)
def test_nearly_every_case_is_within_the_limits_and_they_vary(library, op, only_if):
    cases = cases_within(library, op, only_if, 40)
    assert len(cases) >= 38
    assert len({tuple(x.shape for x in case.inputs) for case in cases}) >= 20
    assert len({case.values for case in cases}) >= 15


def test_large_cases_stay_large_and_seeded(library):
    cases = cases_within(library, "matmul", TILED, 10, "forward_large")
    assert len(cases) == 10 and all(case.seeds for case in cases)
    assert sum(max(size for x in case.inputs for size in x.shape) >= 500 for case in cases) >= 6


def test_a_case_within_the_limits_is_the_one_that_every_backend_gets(library):
    for index, case in enumerate(cases_within(library, "exp", ("rank(x) < 9",), 10)):
        assert (
            case.inputs[0].tobytes()
            == drawn(library, CaseId(0, "exp", "forward", "float32", index)).inputs[0].tobytes()
        )


def test_a_case_does_not_depend_on_those_before_it(library):
    ids = [CaseId(3, "matmul", "gradient", "float32", index, Needs(TILED)) for index in range(155, 165)]
    forwards = [pickle.dumps(drawn(library, which)) for which in ids]
    assert [pickle.dumps(drawn(library, which)) for which in reversed(ids)] == forwards[::-1]


def test_limits_that_nothing_meets_leave_the_cases_unsupported(check_kernels):
    results = check_kernels('LIMITS = {"exp": ["size(x) < 0"]}\ndef exp(x): return x', ops=["exp"])
    assert results.cells[0].reasons == {"the kernel needs size(x) < 0": 40}


def test_a_failure_shrinks_within_the_limits(check_kernels):
    source = f"""
    LIMITS = {{"matmul": {list(TILED)}}}
    def matmul(a, b):
        assert not any(n % 8 for n in a.shape + b.shape)
        y = a @ b
        y[16:] = 0
        return y
    """
    results = check_kernels(source, ops=["matmul"])
    assert results.judged >= 36
    assert [x.shape for x in results.findings[0].case.inputs] == [[24, 8], [8, 8]]
    assert all("rejected" not in finding.verdicts for finding in results.findings)


@pytest.mark.parametrize(
    ("limits", "problem"),
    [
        ('{"matmull": []}', "3: LIMITS: unknown op 'matmull'; did you mean 'matmul'"),
        ('{"matmul": [\n"rnak(a) == 2"]}', "4: unknown function 'rnak'; did you mean 'rank'"),
        ('{"matmul": ["rank(x) == 2"]}', "3: unknown name 'x'"),
        ('{"matmul": ["a.ndim == 2"]}', "3: there is no attribute access"),
        ('{"matmul": [lambda a, b: True]}', "3: LIMITS: give 'matmul' a list of texts"),
        ('["rank(a) == 2"]', "3: LIMITS must be a dict"),
    ],
)
def test_a_mistake_names_the_file_and_line(check_kernels, limits, problem):
    with pytest.raises(UsageError, match=rf"kernels\.py:{problem}"):
        check_kernels(f"LIMITS = {limits}\ndef matmul(a, b): return a @ b")


def test_a_limit_never_steers_a_scalar_out_of_its_dtype(check_kernels):
    source = """
        DTYPES, LIMITS = ["int8", "uint8"], {"clip": ["min == -1 or min == 7"]}
        def clip(x, min, max): return np.clip(x, min, max)
    """
    results = check_kernels(source, cases=10)
    assert (results.findings, results.judged > 10) == ([], True)
