"""Where a backend says that dtypes or routes share code, a run spends fewer trials on them."""

from collections import Counter
from dataclasses import replace

import pytest

from opconform.backends.description import by_op, described
from opconform.backends.protocol import Backend, Route
from opconform.cases.generator import CaseId
from opconform.checks import FORWARD, Kernels, case_of
from opconform.checks.offers import SHARED_ELEMENTS
from opconform.plan import Plan, Request
from opconform.results.model import Place, Processor

DTYPES = ("float32", "float64", "float16", "bfloat16")
PLAIN = Route("softmax", "forward", "plain", lambda call: call.inputs, DTYPES, checks_rules=True)
SHARED = replace(PLAIN, alike_dtypes=("float32", "float64"))


def cases_of(library, routes, check="forward", **options):
    backends = {"b": described(Backend("b", "1", tuple(routes)), Processor(), False)}
    batches = Plan(Request(**options), library, ["softmax"], backends).batches([Place("b", "softmax", check)])
    cases = [which for batch in batches for which in batch.cases()]
    assert len(cases) == sum(batch.size for batch in batches)
    return cases


@pytest.mark.parametrize(
    ("routes", "check", "cases", "counts"),
    [
        ([SHARED], "forward", 200, [200, 50, 200, 200]),
        ([SHARED], "forward", 30, [30, 30, 30, 30]),
        ([SHARED], "invalid", 200, [200, 50, 50, 50]),
        ([SHARED, replace(PLAIN, name="own code")], "forward", 200, [200, 200, 200, 200]),
    ],
)
def test_a_dtype_gets_fewer_cases_only_if_no_route_has_code_for_it(library, routes, check, cases, counts):
    drawn = Counter(
        each.dtype for each in cases_of(library, routes, check, cases=cases) if each.series == check
    )
    assert [drawn[dtype] for dtype in DTYPES] == counts


def test_each_16_bit_dtype_keeps_every_large_case(library):
    def large(route):
        cases = cases_of(library, [route])
        return [each for each in cases if each.series == "forward_large" and each.dtype.endswith("16")]

    assert large(SHARED) == large(PLAIN) != []


def test_routes_that_share_a_kernel_take_turns_only_at_large_cases(library):
    routes = [PLAIN, *(replace(PLAIN, name=name, shares_kernel=True) for name in "ab")]
    kernels, offered = Kernels(library, by_op(routes)), set()
    for index in range(20):
        which = CaseId(0, "softmax", "forward_large", "float32", index)
        case = case_of(library, which)
        names = tuple(name for name, _ in FORWARD.offers(kernels, which, case))
        offered.add((case.elements >= SHARED_ELEMENTS, names))
    assert offered == {(False, ("plain", "a", "b")), (True, ("plain", "a")), (True, ("plain", "b"))}


@pytest.mark.parametrize(("dtype", "threaded"), [("float32", 8), ("float16", 2), ("bfloat16", 8)])
def test_a_route_for_large_cases_gets_fewer_in_a_dtype_that_only_others_have_code_for(
    library, dtype, threaded
):
    twin = replace(PLAIN, name="threads", least_elements=1, alike_dtypes=("float32", "float16"))
    kernels, names = Kernels(library, by_op([PLAIN, twin])), Counter()
    for which in (CaseId(0, "softmax", "forward_large", dtype, index) for index in range(8)):
        names.update(name for name, _ in FORWARD.offers(kernels, which, case_of(library, which)))
    assert names == {"plain": 8, "threads": threaded}


PAIRED = replace(PLAIN, paired_dtypes=("float16", "bfloat16"))


def test_paired_dtypes_have_every_case_of_real_sizes_between_them_and_all_other_cases_each(library):
    whole, kept = set(cases_of(library, [PLAIN])), set(cases_of(library, [PAIRED]))
    dropped = whole - kept
    assert {(each.series, each.dtype) for each in dropped} == {
        ("forward_large", "float16"),
        ("forward_large", "bfloat16"),
    }
    assert len({each.index for each in dropped}) == len(dropped)
    # The route on threads gets only these.
    assert all(each.index % 4 for each in dropped)


@pytest.mark.parametrize(("others", "cases"), [([replace(PLAIN, name="own code")], 200), ([], 201)])
def test_no_dtypes_are_paired_beside_a_route_that_pairs_none_or_in_a_longer_run(library, others, cases):
    assert cases_of(library, [PAIRED, *others], cases=cases) == cases_of(library, [PLAIN], cases=cases)
