"""A check, with the behaviour of the plainest one: call a route once on a valid case, and judge its values.

To add a check, subclass `Check`, list it in `registry.py`, and give its traits in `results/checks.py`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from opconform.backends.description import AnyRoute, BackendInfo, RouteInfo, needs_of
from opconform.backends.heap import without_poison
from opconform.backends.protocol import (
    CONVERSION,
    NOT_BOUND,
    WHILE_CONVERTING,
    CorruptedError,
    RefusedError,
    Route,
    RouteKind,
)
from opconform.cases.aimed.aims import Needs, WorkloadCall
from opconform.cases.case import Case
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.series.registry import Further, further_case, further_of
from opconform.checks.kernels import (
    Assessments,
    Kernels,
    NotConvertedError,
    short_message,
)
from opconform.checks.offers import Offer, Recipients
from opconform.checks.trial import Trial
from opconform.judge.answers import Assessment, judge_refusal, judge_values
from opconform.judge.expectation import Expectation, Variant
from opconform.judge.outcome import Outcome
from opconform.judge.stacks import stacked
from opconform.reference.elementwise import is_elementwise
from opconform.reference.limits import is_about_size
from opconform.results.checks import CHECK_TRAITS, CheckTraits
from opconform.results.verdicts import Verdict
from opconform.spec.combinations import is_offered
from opconform.spec.description import listed_dtypes
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.open_dims import is_uncertain_size

# Only a workload has a larger case that comes from no seed.
MOST_UNSEEDED = 100_000
TOO_LARGE = Assessment(Verdict.SKIPPED, "a step of this large case is past the limits of the reference")
# A drawn case has a certain size in its own dtype, but a route may declare that it computes in less.
UNCERTAIN_SIZE = Assessment(Verdict.SKIPPED, "the size of the result has no right answer")


@dataclass(slots=True)
class Judged:
    # The verdict under each choice of conventions that the route may follow.
    judgements: Assessments
    answer: Sequence[Any] = ()
    # The step at which a decomposition stopped.
    step: Trial | None = None


class Check:
    name: str
    kind: RouteKind = "forward"
    # Of a trial, roughly, beside a forward one. Shards are balanced by it.
    cost = 1
    # Whether a backend that cannot be asked gets a cell that says so.
    lists_unsupported = True
    # Whether it also draws large cases, small shapes, pairs of attributes, and state.
    has_further = False

    @cached_property
    def traits(self) -> CheckTraits:
        return CHECK_TRAITS[self.name]

    @cached_property
    def series(self) -> tuple[str, ...]:
        """The names of its sequences of cases. Each seeds its own, so it must never change."""
        return (self.name,)

    def further(
        self, library: SpecLibrary, spec: Spec, dtypes: Sequence[str], cases: int
    ) -> tuple[Further, ...]:
        """The further series of a run of so many cases. Like the walk, they come whole."""
        if not self.has_further or cases < WALK:
            return ()
        return tuple(further_of(library, spec, self.name, dtypes))

    def count(self, library: SpecLibrary, spec: Spec, dtype: str, cases: int) -> int:
        """How many of its series a run of so many cases draws."""
        return cases

    def applies(self, library: SpecLibrary, spec: Spec, backend: BackendInfo | None = None) -> bool:
        return True

    def steps(self, library: SpecLibrary, spec: Spec) -> Sequence[str]:
        """The other ops that it calls."""
        return ()

    def routes(self, routes: Sequence[AnyRoute], series: str | None = None) -> dict[str, AnyRoute]:
        """Those of one op's routes that it goes to, by the name that results give each."""
        return {route.name: route for route in routes if route.kind == self.kind}

    def route_names(self, backend: BackendInfo, spec: Spec, case: Case | None = None) -> list[str]:
        """Those that could take this case, or any."""
        return list(self.routes(backend.routes_of(spec.op), self.series_of(spec, case) if case else None))

    def dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo, series: str) -> list[str]:
        """Those to draw a series in. With none, the backend cannot be asked."""
        routes = self.routes(backend.routes_of(spec.op), series).values()
        return [
            dtype
            for dtype in self.dtypes_of(spec)
            if any(is_offered(dtype, route.dtypes) for route in routes)
        ]

    def alike_dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> set[str]:
        """Those in which no route has code of its own, and so fewer cases will do."""
        routes = self.routes(backend.routes_of(spec.op)).values()
        alike = {dtype for route in routes for dtype in route.alike_dtypes}
        return alike.difference(*(set(route.dtypes) - set(route.alike_dtypes) for route in routes))

    def aim_for(self, spec: Spec, route: Route | RouteInfo) -> Needs | None:
        return needs_of(spec, route, steered=not self.traits.of_invalid_input)

    def dtypes_of(self, spec: Spec) -> Sequence[str]:
        """Those that its cases come in."""
        return spec.dtypes

    def why_unsupported(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> str:
        if self.routes(backend.routes_of(spec.op)):
            return f"the backend declares none of the op's dtypes ({listed_dtypes(spec)})"
        return backend.lacks.get((spec.op, self.kind), NOT_BOUND)

    def draw(self, library: SpecLibrary, which: CaseId) -> Case | None:
        return (valid_case if which.series in self.series else further_case)(library, which)

    def series_of(self, spec: Spec, case: Case) -> str:
        return self.name

    def only_infers(self, route: str) -> bool:
        """Whether the route of this name touches no tensor's memory."""
        return self.kind == "infer"

    def expectation(self, library: SpecLibrary, case: Case) -> Expectation:
        return Expectation(library, case, self.traits.of_gradient)

    def expectations(self, library: SpecLibrary, cases: Sequence[Case]) -> list[Expectation]:
        """For cases of one op. They share the work of their references where they can."""
        expect, of_gradient = partial(self.expectation, library), self.traits.of_gradient
        if len(cases) > 1 and self.traits.of_values and not self.traits.of_graphs:
            spec = library[cases[0].op]
            if is_elementwise(library, spec, of_gradient):
                return stacked(spec, cases, of_gradient, expect)
        return list(map(expect, cases))

    def is_ordinary(self, expectation: Expectation) -> bool:
        """Whether a failure on the case is a plain bug. Ask after `prepare`."""
        if self.traits.of_invalid_input:
            return False
        return expectation.ordinary if self.traits.of_values else not expectation.case.empty

    def outcomes(self, expectation: Expectation, judged: Judged) -> dict[Variant | None, Outcome]:
        """A trial's verdicts, as data that can leave a worker."""
        ordinary = self.is_ordinary(expectation)
        return {variant: Outcome.of(each, ordinary) for variant, each in judged.judgements.items()}

    def offers(self, kernels: Kernels, which: CaseId, case: Case) -> list[Offer]:
        """The routes that a case goes to."""
        recipients = self._recipients(kernels, which)
        offers = self._offers(recipients, case, which)
        if len(offers) < 2:
            return offers
        return recipients.shared_out(offers, which, case, self._turn(recipients.spec, which))

    def not_passed_over(self, kernels: Kernels, cases: Iterable[CaseId]) -> Iterator[CaseId]:
        """Of a batch. A case that goes only to sampled routes, and is in no sample, need not be drawn."""
        for _, alike in groupby(cases, attrgetter("series", "dtype")):
            first, *others = alike
            recipients = self._recipients(kernels, first)
            # An invalid case has a record even so, if it cannot be made.
            if recipients.are_sampled and not self.traits.of_invalid_input:
                yield from filter(recipients.have_in_sample, (first, *others))
            else:
                yield from (first, *others)

    def skip_reason(self, kernels: Kernels, name: str, case: Case) -> Assessment | None:
        key = (self.name, case.op, name)
        if key not in kernels.recipients:
            routes = {name: self.route(kernels, case.op, name)}
            kernels.recipients[key] = Recipients(kernels.library[case.op], routes)
        return self._offers(kernels.recipients[key], case)[0][1]

    def routes_in(self, kernels: Kernels, op: str) -> Mapping[str, Route]:
        """`routes`, of a started backend."""
        if (routes := kernels.selections.get((self.name, op))) is None:
            routes = kernels.selections[self.name, op] = self.routes(kernels.routes_of(op))
        return routes

    def route(self, kernels: Kernels, op: str, name: str) -> Route:
        if route := self.routes_in(kernels, op).get(name):
            return route
        raise UsageError(f"the backend has no {self.name} route '{name}' for {op}")

    def variants(self, kernels: Kernels, op: str, name: str) -> Sequence[Variant]:
        """Each choice of conventions that the route may follow."""
        if (found := kernels.variants_by_name.get((self.name, op, name))) is None:
            found = kernels.variants_by_name[self.name, op, name] = kernels.variants(
                self.route(kernels, op, name)
            )
        return found

    def prepare(self, kernels: Kernels, name: str, expectation: Expectation) -> Assessment | None:
        """Computes the reference. Done before the call, a slow one is never taken for the kernel's hang.

        It gives a reason not to run a large case, if a step of the op's formula is past the limits there.
        """
        try:
            for variant in self.variants(kernels, expectation.case.op, name) if self.traits.of_values else ():
                expectation.prepare(variant)
        except UsageError as error:
            if is_uncertain_size(error):
                return UNCERTAIN_SIZE
            if not (
                (expectation.case.seeds or expectation.case.elements > MOST_UNSEEDED) and is_about_size(error)
            ):
                raise
            return TOO_LARGE
        return None

    def run(self, kernels: Kernels, name: str, expectation: Expectation) -> Judged:
        case = expectation.case
        variants = self.variants(kernels, case.op, name)
        try:
            answer = self._call(kernels, name, case)
        except CorruptedError as error:
            return Judged({None: Assessment(Verdict.CORRUPTED, short_message(error), case.broken or "")})
        except RefusedError as error:
            return Judged({None: self._judge_refusal(expectation, variants[0], error)})
        if case.seeds:
            # A large case's wider bounds are computed only now, and poison would slow that by a third.
            with without_poison():
                return Judged(self._judge(expectation, variants, answer), answer)
        return Judged(self._judge(expectation, variants, answer), answer)

    def _call(self, kernels: Kernels, name: str, case: Case) -> Sequence[Any]:
        return kernels.call(self.route(kernels, case.op, name), case)

    def _recipients(self, kernels: Kernels, which: CaseId) -> Recipients:
        """The routes that a series goes to. One with limits or few options has cases of its own."""
        is_workload = isinstance(which.aim, WorkloadCall)
        key = (self.name, which.op, which.series, which.dtype, is_workload or which.aim)
        if (recipients := kernels.recipients.get(key)) is None:
            spec = kernels.library[which.op]
            routes = {
                name: route
                for name, route in self.routes(kernels.routes_of(which.op), which.series).items()
                if is_offered(which.dtype, route.dtypes)
                if is_workload or self.aim_for(spec, route) == which.aim
            }
            recipients = kernels.recipients[key] = Recipients(spec, routes)
        return recipients

    def _offers(self, recipients: Recipients, case: Case, which: CaseId | None = None) -> list[Offer]:
        return recipients.offers(case, which)

    def _turn(self, spec: Spec, which: CaseId) -> int:
        return which.index

    def _judge_refusal(self, expectation: Expectation, variant: Variant, error: RefusedError) -> Assessment:
        judgement = judge_refusal(expectation, variant, short_message(error), self.traits.of_values)
        if isinstance(error, NotConvertedError) and judgement.verdict == Verdict.REJECTED:
            return replace(judgement, message=WHILE_CONVERTING + judgement.message, part=CONVERSION)
        return judgement

    def _judge(
        self, expectation: Expectation, options: Sequence[Variant], answer: Sequence[Any]
    ) -> Assessments:
        if len(options) == 1:
            return {None: judge_values(expectation, options[0], answer)}
        by_reference: dict[int, Assessment] = {}
        judgements: Assessments = {}
        for variant in options:
            reference = id(expectation.values(variant))
            if reference not in by_reference:
                by_reference[reference] = judge_values(expectation, variant, answer)
            judgements[variant] = by_reference[reference]
        first, *others = by_reference.values()
        return {None: first} if all(other == first for other in others) else judgements
