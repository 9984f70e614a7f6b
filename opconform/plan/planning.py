"""The batches of a run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby

from opconform.backends.description import BackendInfo
from opconform.cases.aimed.aims import Aim, Needs, WorkloadCall
from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES, WALK
from opconform.cases.generator import CaseId
from opconform.cases.series.registry import REAL_SIZES_SUFFIX, Further
from opconform.checks import ALIKE_ONE_IN, CHECK_BY_NAME, FORWARD, drawn
from opconform.known import Book, FaultRule, open_book
from opconform.plan.aiming import aimed
from opconform.plan.request import Request
from opconform.results.checks import FUSED
from opconform.results.instruction_sets import FAMILIES
from opconform.results.model import Asked, Place, Processor
from opconform.spec.combinations import is_combined
from opconform.spec.errors import suggestion
from opconform.spec.library import SpecLibrary

BATCH_CASES = 250
# A dtype that gets one in `ALIKE_ONE_IN` of the cases gets no fewer than this of a batch.
LEAST_ALIKE_CASES = 40


@dataclass(frozen=True)
class Batch:
    """The same stretch of one series in each of some dtypes, and the further cases that go with it."""

    place: Place
    seed: int
    series: str
    dtypes: tuple[str, ...]
    indices: range
    # They share the batch, so that a route which keeps crashing or hanging is given up only once.
    further: tuple[Further, ...] = ()
    aim: Aim | None = None
    # The dtypes that get only a part of these cases.
    alike: tuple[str, ...] = ()
    # Two dtypes that share the cases of real sizes out between them.
    paired: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return sum(len(indices) for dtype in self.dtypes for _, indices in self._series_in(dtype))

    def without_systematic(self) -> "Batch":
        """Of the further cases it keeps the random ones. The others need to run only once."""
        return replace(self, further=tuple(each._replace(systematic=0) for each in self.further))

    def cases(self) -> list[CaseId]:
        return [
            CaseId(self.seed, self.place.op, series, dtype, index, self.aim)
            for dtype in self.dtypes
            for series, indices in self._series_in(dtype)
            for index in indices
        ]

    def _series_in(self, dtype: str) -> Iterator[tuple[str, Sequence[int]]]:
        """The walk tries every option early, so its start will do. A further series goes kind by kind."""
        step = ALIKE_ONE_IN if dtype in self.alike else 1
        yield self.series, self.indices[: max(len(self.indices) // step, LEAST_ALIKE_CASES)]
        for each in self.further:
            if each.dtype == dtype:
                indices = each.indices(self.indices)[::step]
                if dtype in self.paired and each.series.endswith(REAL_SIZES_SUFFIX):
                    indices = [index for index in indices if _has_turn(self.paired.index(dtype), index)]
                yield each.series, indices


def _has_turn(position: int, index: int) -> bool:
    """Both dtypes get every fourth case. They take turns at the others, so that each gets every kind."""
    lap, rest = divmod(index, ALIKE_ONE_IN)
    return rest == 0 or (lap + rest) % 2 == position


@dataclass(frozen=True)
class Plan:
    request: Request
    library: SpecLibrary
    ops: Sequence[str]
    # By name: the backends that have started, and why the others did not.
    backends: Mapping[str, BackendInfo]
    unavailable: Mapping[str, str] = field(default_factory=dict)
    # The cases that were read from files, since another machine or release may draw other numbers.
    stored: dict[CaseId, Case] = field(default_factory=dict)
    # Those of the request's workloads.
    calls: Sequence[WorkloadCall] = ()
    # For an export, the dtypes that it holds of each op.
    only_dtypes: dict[str, list[str]] = field(default_factory=dict)
    # What there is to say about the workloads that are models.
    workload_notes: Sequence[str] = ()

    @property
    def asked(self) -> Asked:
        return replace(Asked.of(self.request.ops, self.request.checks), dtypes=self.only_dtypes)

    @property
    def cpu(self) -> Processor:
        return next(iter(self.backends.values())).cpu

    @cached_property
    def places(self) -> list[Place]:
        """All that is asked, whether or not the backend has it. An op's checks are in the order to run."""
        checks = [check for check in CHECK_BY_NAME.values() if check.name in self.request.checks]
        if self.calls:
            checks = [
                check for check in checks if not (check.traits.of_invalid_input or check.traits.of_graphs)
            ]
        return [
            Place(name, op, check.name)
            for name, backend in self.backends.items()
            for op in self.ops
            for check in checks
            if check.applies(self.library, self.library[op], backend)
        ]

    @cached_property
    def book(self) -> Book:
        """The known faults of the ops, and of the steps that their checks run."""
        request, builds = self.request, [backend.identity for backend in self.backends.values()]
        ops = {*self.ops, *(step.op for place in self.places for step in self.steps_of(place))}
        book = open_book(
            self.library,
            builds,
            ops,
            request.known,
            request.shipped_known,
            self.cpu,
            self.asked,
            request.workloads,
            graphs=any(place.check == FUSED and self.route_names(place) for place in self.places),
        )
        for rule in book.rules:
            routes = self.route_names(rule.place)
            # A misspelt route is no error, since an upgrade may have taken one away.
            book.caveats[rule.backend] += [
                f"{rule.where}: {rule.backend} has no route '{route}' for this{suggestion(route, routes)}"
                for route in rule.routes
                if route not in routes and not _spans_cpus(rule)
            ]
        return book

    def case(self, which: CaseId | Case) -> Case:
        if isinstance(which, Case):
            return which
        return self.stored.get(which) or drawn(self.library, which)

    def steps_of(self, place: Place) -> list[Place]:
        """The places that a failure in one of its steps belongs to."""
        if not self.route_names(place):
            return []
        steps = CHECK_BY_NAME[place.check].steps(self.library, self.library[place.op])
        return [Place(place.backend, step, FORWARD.name) for step in steps]

    def route_names(self, place: Place, case: Case | None = None) -> list[str]:
        """Those that could take this case, or any."""
        backend, spec = self.backends[place.backend], self.library[place.op]
        return CHECK_BY_NAME[place.check].route_names(backend, spec, case)

    def needs_of(self, place: Place, route: str) -> Needs | None:
        check = CHECK_BY_NAME[place.check]
        info = check.routes(self.backends[place.backend].routes_of(place.op)).get(route)
        return check.aim_for(self.library[place.op], info) if info else None

    def batches(self, places: Iterable[Place], seed: int | None = None) -> list[Batch]:
        """On the request's seed, unless another is given. A place that its backend lacks has none."""
        seed, cases = self.request.seed if seed is None else seed, self.request.cases
        batches = []
        for place in places:
            for series, dtypes, count in self._counted_series(place):
                further = CHECK_BY_NAME[place.check].further(
                    self.library, self.library[place.op], dtypes, cases
                )
                alike, paired = self._alike(place, dtypes), self._paired(place, dtypes)
                for start in range(0, count, BATCH_CASES):
                    indices = range(start, min(start + BATCH_CASES, count))
                    batch = Batch(place, seed, series, dtypes, indices, further, alike=alike, paired=paired)
                    batches.append(batch.without_systematic() if start else batch)
        return [each for batch in batches for each in aimed(self, batch)]

    def rest_of_walk(self, places: Iterable[Place]) -> list[Batch]:
        """The systematic cases that the request's few leave out."""
        whole = replace(self, request=replace(self.request, cases=WALK))
        # Of each series, the short run has the first indices, and none of the further cases.
        return [
            replace(batch, indices=range(max(done, batch.indices.start), batch.indices.stop))
            for batch in whole.batches(places)
            for done in [self.count(batch.place, batch.dtypes[0])]
        ]

    def count(self, place: Place, dtype: str) -> int:
        """How many cases of one series it draws."""
        return CHECK_BY_NAME[place.check].count(
            self.library, self.library[place.op], dtype, self.request.cases
        )

    def why_unsupported(self, place: Place) -> str:
        """Empty for a place that has batches."""
        if any(self._series(place)):
            return ""
        backend, spec = self.backends[place.backend], self.library[place.op]
        return CHECK_BY_NAME[place.check].why_unsupported(self.library, spec, backend)

    def _alike(self, place: Place, dtypes: Sequence[str]) -> tuple[str, ...]:
        """The first dtype stands for them, and so gets every case."""
        check, backend = CHECK_BY_NAME[place.check], self.backends[place.backend]
        alike = check.alike_dtypes(self.library, self.library[place.op], backend)
        return tuple(dtype for dtype in dtypes[1:] if dtype in alike and not is_combined(dtype))

    def _paired(self, place: Place, dtypes: Sequence[str]) -> tuple[str, ...]:
        """Only if every route pairs them. A run of more than the usual cases gives both of them all."""
        routes = CHECK_BY_NAME[place.check].routes(self.backends[place.backend].routes_of(place.op))
        pairs = {route.paired_dtypes for route in routes.values()}
        if len(pairs) != 1 or self.request.cases > DEFAULT_CASES:
            return ()
        (pair,) = pairs
        return pair if set(pair) <= set(dtypes[1:]) else ()

    def _counted_series(self, place: Place) -> Iterator[tuple[str, tuple[str, ...], int]]:
        """The dtypes that get as many cases share their batches."""
        for series, dtypes in self._series(place):
            for count, alike in groupby(dtypes, partial(self.count, place)):
                yield series, tuple(alike), count

    def _series(self, place: Place) -> Iterator[tuple[str, tuple[str, ...]]]:
        check, spec = CHECK_BY_NAME[place.check], self.library[place.op]
        for series in check.series:
            if dtypes := check.dtypes(self.library, spec, self.backends[place.backend], series):
                # The main dtype goes first, so that crashes in others never cost it a case.
                yield series, tuple(sorted(dtypes, key=lambda dtype: dtype != spec.main_dtype))


def _spans_cpus(rule: FaultRule) -> bool:
    """Some of its routes may exist on only one of them."""
    return len({FAMILIES.get(name, name) for name in rule.isa}) > 1
