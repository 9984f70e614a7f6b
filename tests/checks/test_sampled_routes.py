"""A case is left undrawn only if no route would get it."""

from opconform.backends.protocol import Route
from opconform.cases.generator import CaseId
from opconform.cases.library import open_library
from opconform.checks import FORWARD, Kernels, drawn

LIBRARY = open_library()
IDS = [CaseId(0, "abs", "forward", "float32", index) for index in range(40)]


def kernels_sampling(*shares):
    routes = [Route("abs", "forward", f"r{n}", lambda call: [], ("float32",), one_in=n) for n in shares]
    return Kernels(LIBRARY, {"abs": routes})


def test_the_cases_that_are_passed_over_are_those_with_no_offer():
    kernels = kernels_sampling(4, 7)
    kept = list(FORWARD.not_passed_over(kernels, IDS))
    passed_over = [which not in kept for which in IDS]
    assert passed_over == [not FORWARD.offers(kernels, which, drawn(LIBRARY, which)) for which in IDS]
    assert 0 < sum(passed_over) < len(IDS)


def test_none_is_passed_over_beside_a_route_that_takes_all():
    kernels = kernels_sampling(4, 1)
    assert list(FORWARD.not_passed_over(kernels, IDS)) == IDS
