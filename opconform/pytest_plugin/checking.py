"""One backend, kept running, that is checked for one op and check at a time."""

from contextlib import ExitStack
from dataclasses import replace

from opconform.cases.aimed.calls import series_of
from opconform.checks import CHECK_BY_NAME
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.pytest_plugin.calls import JUDGED, LEFT_OUT, NOTE, UNJUDGED
from opconform.report.wording import one_line
from opconform.results.checks import CHECKS
from opconform.results.home import without_home
from opconform.results.model import Cell, Place, Results
from opconform.results.verdicts import Verdict
from opconform.runner import open_session, unjudged_message
from opconform.spec.library import SpecLibrary


def checks_of(library: SpecLibrary, op: str) -> list[str]:
    """From the spec alone, so that collecting starts no backend and is the same in every process."""
    return [name for name in CHECKS if CHECK_BY_NAME[name].applies(library, library[op])]


def _call_properties(pipeline: Pipeline, place: Place) -> list[tuple[str, str]]:
    log = pipeline.totals.calls
    judged = [(JUDGED, series_of("", call)) for call in pipeline.plan.calls if call in log.judged]
    unjudged = [
        (
            LEFT_OUT if call.of_model else UNJUDGED,
            f"{series_of('', call)} {one_line(without_home(unjudged_message(call, reasons)))}",
        )
        for call, reasons in log.unjudged(pipeline.plan, [place]).items()
    ]
    return judged + unjudged + [(NOTE, one_line(without_home(note))) for note in pipeline.plan.workload_notes]


class Checker:
    def __init__(self, request: Request, library: SpecLibrary) -> None:
        """`request` names one backend."""
        with ExitStack() as stack:
            self._session = stack.enter_context(open_session(request, library=library))
            # Now, so that a mistake in the known faults fails the start and not each test.
            _ = self._session.plan.book
            self.close = stack.pop_all().close
        # Of the last place that was checked: which of the workload's calls it judged, and which not.
        self.calls: list[tuple[str, str]] = []

    def check(self, place: Place) -> Results:
        """Its only cell is the place's. A step, or a case that polluted the worker, may be of another op."""
        session, plan = self._session, self._session.plan
        session.errors.clear()
        pipeline = Pipeline(plan, session)
        results = pipeline.check([place], complete=False)
        self.calls = _call_properties(pipeline, place)
        cases = plan.request.cases
        unlisted = Cell(*place, {Verdict.UNSUPPORTED: cases}, reasons={plan.why_unsupported(place): cases})
        cells = [cell for cell in results.cells if cell.place == place] or [unlisted]
        # An op or a dtype need be judged in only one check, so the first that the backend has answers for it.
        earlier = (Place(place.backend, place.op, check) for check in CHECKS[: CHECKS.index(place.check)])
        answered = any(each.check in plan.request.checks and plan.route_names(each) for each in earlier)
        return replace(
            results,
            cells=cells,
            lost=[loss for loss in results.lost if loss.place == place],
            offered={} if answered else results.offered,
        )
