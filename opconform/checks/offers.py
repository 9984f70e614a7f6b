"""Which routes are offered a case, and which of those take it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

from opconform.backends.description import takes_option
from opconform.backends.protocol import Call, Route
from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.case import Case, bound_by, options_used
from opconform.cases.generator import CaseId
from opconform.cases.series.registry import is_large, is_of_classes
from opconform.checks.calls import call_of
from opconform.judge.answers import Assessment
from opconform.results.verdicts import Verdict
from opconform.spec.combinations import SEPARATOR, is_combined, mentioned
from opconform.spec.model import Spec

# A route's name, with the reason why it does not run a case, if there is one.
Offer = tuple[str, Assessment | None]
# From this size a case's time is the kernel's, and so routes that share one take turns.
SHARED_ELEMENTS = 4096
# A dtype that runs the same code as another gets one in so many cases.
# A known fault's share may move by that factor before it counts as worse.
ALIKE_ONE_IN = 4


class Recipients:
    """Some routes of one op. What does not depend on a case's shapes and values is worked out once."""

    def __init__(self, spec: Spec, routes: Mapping[str, Route]) -> None:
        self.spec, self.routes = spec, routes
        self.are_sampled = bool(routes) and all(route.one_in > 1 for route in routes.values())
        # A route for large cases or for a sample gets few cases.
        self._rare = {name for name, route in routes.items() if route.least_elements or route.one_in > 1}
        self._share_kernels = any(route.shares_kernel for route in routes.values())
        self._have_limits = any(route.limits for route in routes.values())
        self._dtype_attrs = [name for name, attribute in spec.attrs.items() if attribute.type == "dtype"]
        self._by_types: dict[Hashable, list[Offer]] = {}

    def have_in_sample(self, which: CaseId) -> bool:
        return any(_is_in_sample(which, route) for route in self.routes.values())

    def offers(self, case: Case, which: CaseId | None = None) -> list[Offer]:
        """With `which`, a route for large cases gets only those, and a sampled one only its sample."""
        offers = self._offers_by_types(case)
        if which and self._rare:
            offers = [
                each for each in offers if each[0] not in self._rare or self._gets(each[0], which, case)
            ]
        if not self._have_limits:
            return offers.copy()
        call = call_of(case)
        return [(name, skip or _beyond_limits(self.routes[name], call)) for name, skip in offers]

    def shared_out(self, offers: list[Offer], which: CaseId, case: Case, turn: int) -> list[Offer]:
        """Every route gets a case of the main dtype or of a combination. In other dtypes they take turns."""
        if isinstance(which.aim, WorkloadCall):
            return offers
        if which.dtype == self.spec.main_dtype or is_combined(which.dtype):
            # What a class of values does is up to the kernel too.
            is_shared = self._share_kernels and (case.elements >= SHARED_ELEMENTS or is_of_classes(which))
            return self._one_for_each_kernel(offers, which) if is_shared else offers
        # A rare route takes no turn.
        besides = [offer for offer in offers if offer[0] in self._rare]
        sharing = [offer for offer in offers if offer[0] not in self._rare]
        willing = [offer for offer in sharing if offer[1] is None] or sharing
        return [willing[turn % len(willing)], *besides] if willing else besides

    def _gets(self, name: str, which: CaseId, case: Case) -> bool:
        route = self.routes[name]
        if route.least_elements > case.elements_with_outputs or not _is_in_sample(which, route):
            return False
        # Other routes may have code of their own for the dtype, and so its series is drawn whole.
        is_alike = which.dtype in route.alike_dtypes and which.dtype != self.spec.main_dtype
        is_thinned = is_alike and is_large(which) and not isinstance(which.aim, WorkloadCall)
        return not is_thinned or which.index % ALIKE_ONE_IN == 0

    def _one_for_each_kernel(self, offers: list[Offer], which: CaseId) -> list[Offer]:
        """Of the routes that share another's kernel, only the one whose turn it is runs the case."""
        sharing = [name for name, skip in offers if skip is None and self.routes[name].shares_kernel]
        if not sharing:
            return offers
        # In another dtype, the turn at this index is most often another route's.
        del sharing[which.index % len(sharing)]
        return [offer for offer in offers if offer[0] not in sharing]

    def _offers_by_types(self, case: Case) -> list[Offer]:
        """As far as the case's dtypes and options decide."""
        spec = self.spec
        used = options_used(spec, case)
        named = [case.attrs[name] for name in self._dtype_attrs if name in case.attrs] if case.attrs else ()
        key = (case.broken, case.given, *used, *named, *[x.dtype for x in case.inputs])
        if (offers := self._by_types.get(key)) is None:
            # A route that is asked about wrong dtypes gets whichever they are.
            bound = {} if case.broken and case.broken not in spec.requires else bound_by(spec, case)
            offers = self._by_types[key] = []
            for name, route in self.routes.items():
                lacking = _lacking_dtype(spec, route, named, bound) or _lacking_option(spec, route, used)
                offers.append((name, _unsupported(f"the route does not take {lacking}") if lacking else None))
        return offers


def why_unsupported(spec: Spec, route: Route, case: Case) -> str | None:
    ((_, skip),) = Recipients(spec, {route.name: route}).offers(case)
    return skip.message if skip else None


def _unsupported(reason: str) -> Assessment:
    return Assessment(Verdict.UNSUPPORTED, reason)


def _beyond_limits(route: Route, call: Call) -> Assessment | None:
    for limit in route.limits:
        if limit.applies(call):
            return _unsupported(limit.reason)
    return None


def _lacking_option(spec: Spec, route: Route, used: Iterable[str]) -> str | None:
    return next((each for each in used if not takes_option(spec, route, each)), None)


def _lacking_dtype(spec: Spec, route: Route, named: Sequence[str], bound: Mapping[str, str]) -> str | None:
    """`named` are the values of the dtype attributes, and `bound` those of the type variables."""
    for dtype in named:
        if dtype not in mentioned(route.dtypes):
            return dtype
    if all(dtype in route.dtypes for dtype in bound.values()):
        return None
    if any(bound.items() <= spec.bound(each).items() for each in route.dtypes if each in spec.dtypes):
        return None
    return SEPARATOR.join(bound[variable] for variable in spec.types if variable in bound)


def _is_in_sample(which: CaseId, route: Route) -> bool:
    if route.one_in == 1 or isinstance(which.aim, WorkloadCall):
        return True
    return _is_sampled(which.seed, which.series, which.index, route.one_in)


@lru_cache(maxsize=4096)
def _is_sampled(seed: int, series: str, index: int, one_in: int) -> bool:
    """At random, since the walk goes in cycles. Each seed samples other cases."""
    return Random(f"{seed} {series} {index}").randrange(one_in) == 0
