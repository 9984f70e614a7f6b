"""The path of a case, put together once: plan, draw, call, judge, triage, and the results for the reports.

`run`, `fuzz`, `accept`, `judge` and the pytest plugin differ only in which rounds they give it.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version

from opconform.cases.chooser import WALK
from opconform.checks import CHECK_BY_NAME
from opconform.known import FaultRule
from opconform.plan import Batch, Plan, command_for, machine_of
from opconform.reference.op_data import op_data
from opconform.results.model import AbsentFault, Cell, ErrorCurve, Finding, Place, Results
from opconform.results.ranking import by_place
from opconform.results.verdicts import Verdict
from opconform.runner import (
    Fault,
    Round,
    Session,
    Totals,
    annotated,
    losses,
    offers,
    run_batch,
    untested_notes,
)
from opconform.triage import Presentation, Triage, findings_of, in_report_order
from opconform.workers import Supervisor

# The parent keeps up with fewer workers than this by itself.
MANY_JOBS = 4
# With fewer cases for each job, a deputy would not repay its start.
CASES_PER_DEPUTY = 5000


class Pipeline:
    def __init__(self, plan: Plan, session: Session | None = None) -> None:
        """With no session, records come from files, and triage can try no case of its own."""
        self.plan = plan
        self.session = session
        self.totals = Totals(plan.book.rules)
        self.triage = Triage(plan, session)
        self._began = time.monotonic()
        # The round that is under way.
        self._round: Round | None = None
        self._first_cells: list[Cell] | None = None

    def begin_round(self, drafts: Sequence[FaultRule] = ()) -> Round:
        self._round = Round(self.plan, drafts)
        self._round.own_cases.update(self.totals.own_cases)
        return self._round

    def execute(
        self,
        round_: Round,
        batches: Sequence[Batch],
        stage: str = "running",
        wanted: Callable[[Batch], bool] = lambda batch: True,
    ) -> None:
        """`wanted` is asked as each batch's turn comes."""
        session = self.session
        assert session

        def work(supervisor: Supervisor, batch: Batch) -> None:
            if wanted(batch):
                run_batch(round_, session, supervisor, batch)

        jobs = session.pool.jobs
        if jobs >= MANY_JOBS and sum(batch.size for batch in batches) >= jobs * CASES_PER_DEPUTY:
            session.hire_deputies()
        session.stage(stage, work, batches, lambda batch: batch.size, assigning=True)

    def end_round(self, round_: Round, relearn: bool = False) -> set[Place]:
        """Finds the causes of its new failures. Returns the places with some beyond the earlier causes."""
        round_.tally.close()
        surprised = self.triage.find_causes(round_.tally, relearn)
        self._round = None
        self.totals.add(round_)
        if self._first_cells is None:
            self._first_cells = round_.tally.cells
        return surprised

    def check(self, places: Collection[Place], complete: bool = True) -> Results:
        """One round over these places, and its results."""
        round_ = self.begin_round()
        self.execute(round_, self._slowest_first(self.plan.batches(places)))
        self.end_round(round_)
        if self.plan.request.finish_walk and self.plan.request.cases < WALK and not self.plan.calls:
            self._finish_walk(places)
        self.triage.confirm()
        return self.results(places, complete=complete)

    def results(
        self,
        places: Collection[Place],
        had_chance: Callable[[FaultRule], bool] = lambda rule: True,
        complete: bool = True,
        repeatable: bool = True,
    ) -> Results:
        """For these places. If `complete`, workers add reproducers, other backends' answers and curves.

        They are `repeatable` if the request's seed and number of cases say which cases were drawn.
        """
        faults = self._faults()
        findings, curves = findings_of(self.plan, faults, self.totals.places), dict[str, ErrorCurve]()
        if complete and self.session:
            findings, curves = Presentation(self.session, faults, findings).complete(self.totals.places)
        asked = set(places)
        due = (rule for rule in self.plan.book.rules if rule.place in asked and had_chance(rule))
        return self._results(places, findings, curves, self.totals.absent(due), repeatable=repeatable)

    def first_results(self) -> Results:
        """With the cells of the first round alone, which is what a run would have counted."""
        findings = findings_of(self.plan, self._faults(), self.totals.places)
        return self._results(self.plan.places, findings, {}, [], counted=self._first_cells)

    def results_so_far(self, places: Collection[Place], why: str) -> Results:
        """After an interruption, so it needs no worker."""
        if round_ := self._round:
            round_.tally.close()
            self.triage.take_in(round_.tally)
            self._round = None
            self.totals.add(round_)
        findings = findings_of(self.plan, self._faults(), self.totals.places)
        return self._results(places, findings, {}, [], f"{why}, so its results are incomplete")

    @property
    def errors(self) -> list[str]:
        """Faults of opconform, an adapter or a spec."""
        of_places = (error for errors in self.totals.errors.values() for error in errors)
        return sorted({*of_places, *(self.session.errors if self.session else ())})

    def _slowest_first(self, batches: Sequence[Batch]) -> list[Batch]:
        """Of each backend. At a run's end, every other job would wait for a slow batch.

        A known hang takes its whole time limit, and the further series hold the large cases.
        With few jobs an op's checks stay together, so that they find its worker warm.
        """
        hanging = {rule.place[:2] for rule in self.plan.book.rules if rule.only_hangs}
        names, many_jobs = list(self.plan.backends), self.plan.request.jobs >= MANY_JOBS

        def rank(batch: Batch) -> tuple[int, bool, bool]:
            place = batch.place
            can_wait = many_jobs and not CHECK_BY_NAME[place.check].has_further
            return names.index(place.backend), place[:2] not in hanging, can_wait

        return sorted(batches, key=rank)

    def _finish_walk(self, places: Iterable[Place]) -> None:
        """Too few cases can show that a place fails, but never that it passes.

        The rest are counted only where they fail, so that runs with the same `--cases` stay comparable.
        """
        failing = self._failing()
        batches = self.plan.rest_of_walk(place for place in places if place not in failing)
        if not batches:
            return
        round_ = self.begin_round()
        self.execute(round_, batches, "finishing the walk")
        round_.tally.close()
        self.triage.find_causes(round_.tally)
        self._round = None
        self.totals.add(round_, only=self._failing() - failing)
        self.totals.notes.add(
            f"--cases {self.plan.request.cases} is short of the systematic cases. The rest of them were run "
            "wherever nothing had failed, and are counted only where they found something."
        )

    def _failing(self) -> set[Place]:
        return self.triage.where_seen({fault.rule.place for fault in self.triage.faults()})

    def _faults(self) -> list[Fault]:
        return in_report_order(self.plan, [*self.totals.known.values(), *self.triage.faults()])

    def _results(
        self,
        places: Collection[Place],
        findings: list[Finding],
        curves: Mapping[str, ErrorCurve],
        absent: Iterable[FaultRule],
        incomplete: str = "",
        repeatable: bool = True,
        counted: Sequence[Cell] | None = None,
    ) -> Results:
        """`incomplete` is listed among the errors too, so that whatever reads those cannot pass the run."""
        plan, names = self.plan, list(self.plan.backends)
        # Under emulation, a rule that names no CPU was written on another.
        absent = [rule for rule in absent if rule.isa or not plan.cpu.emulated]
        missing = [AbsentFault(*rule.place, rule.reason, str(rule.where), rule.unstable) for rule in absent]
        surprising = {each.backend for each in findings if not each.known} | {
            each.backend for each in missing
        }
        caveats = (why for name in surprising for why in plan.book.caveats[name])
        cells = [*(self.totals.tally.cells if counted is None else counted), *self._unsupported_cells(places)]
        cells = annotated(plan, cells, findings, repeatable and not incomplete)
        lost = [] if incomplete else losses(plan, places, cells, findings, self.totals.errors)
        return Results(
            opconform=version("opconform"),
            seed=plan.request.seed,
            cases=plan.request.cases,
            machine=machine_of(plan.cpu),
            seconds=round(time.monotonic() - self._began, 1),
            backends=[backend.identity for backend in plan.backends.values()],
            unavailable=dict(plan.unavailable),
            cells=by_place(cells, names),
            findings=by_place(findings, names),
            errors=sorted({*self.errors, *filter(None, [incomplete])}),
            absent=by_place(missing, names),
            notes=sorted(
                {
                    *plan.library.notes,
                    *(note for backend in plan.backends.values() for note in backend.notes),
                    *self.totals.notes,
                    *self.triage.notes,
                    *caveats,
                    *untested_notes(plan, cells),
                }
            ),
            command=command_for(plan.request),
            cpu=plan.cpu,
            ops={op: op_data(plan.library, op) for op in sorted({place.op for place in places})},
            curves=dict(curves),
            incomplete=incomplete,
            lost=by_place(lost, names),
            asked=plan.asked,
            offered=offers(plan, places, self.totals.places),
            workloads=list(map(str, plan.request.workloads)),
        )

    def _unsupported_cells(self, places: Iterable[Place]) -> Iterator[Cell]:
        cases = self.plan.request.cases
        for place in places:
            if CHECK_BY_NAME[place.check].lists_unsupported and (reason := self.plan.why_unsupported(place)):
                yield Cell(*place, {Verdict.UNSUPPORTED: cases}, reasons={reason: cases})
