"""Tiny cases for what a sweep found. Each is run first, since a kernel's vector body and tail can differ."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from opconform.cases.case import Case
from opconform.cases.case_text import case_file_text
from opconform.checks import Trial
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.modes.sweep.chunk import Target
from opconform.modes.sweep.selection import LANES, in_each_rank
from opconform.modes.sweep.tally import Peak, Stretch
from opconform.modes.sweep.task import FailedCall
from opconform.results.sweep import case_name
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.workers import Supervisor

# How many copies of the value are tried: alone, and then filling each width of vector.
COPIES = (1, 4, 8, 16, 32, LANES)


@dataclass
class Examples:
    """For one route. Each method gives the name of a file in `files`, or "" if no tiny case shows it."""

    supervisor: Supervisor
    target: Target
    backend: str
    route: str
    variant: Variant
    conventions: dict[str, str]
    files: dict[str, str]
    _tried: set[tuple[Verdict, int | None]] = field(default_factory=set)
    _of_peaks: dict[int, str] = field(default_factory=dict)

    def of_peak(self, peak: Peak) -> str:
        def same_answer(outcome: Outcome) -> bool:
            answers = outcome.evidence[0] if outcome.evidence else []
            return any(
                # Through their dtype, since the values hold only enough digits to be read back into it.
                repr(float(got)) == repr(peak.got)
                for answer in answers
                if answer.dtype in NUMPY_DTYPES
                for got in np.array(answer.values, np.float64).astype(NUMPY_DTYPES[answer.dtype])
            )

        if peak.position not in self._of_peaks:
            self._of_peaks[peak.position] = self._file(peak.position, "worst", same_answer, risky=False)
        return self._of_peaks[peak.position]

    def of_stretch(self, stretch: Stretch) -> str:
        def file(position: int | None) -> str:
            if position is None:
                return ""
            return self._file(
                position, stretch.verdict, lambda o: o.verdict == stretch.verdict, bool(stretch.message)
            )

        span = range(stretch.first, stretch.last + 1)
        if not stretch.message:
            # An end often fails by a hair.
            return file(span[len(span) // 2] if stretch.count == len(span) else span[0])
        # These may cost a restart each, so only the first of a kind gets a case.
        if (stretch.verdict, stretch.rule) in self._tried:
            return ""
        self._tried.add((stretch.verdict, stretch.rule))
        return file(span[0]) or (file(self._polluter(span, stretch.verdict)) if len(span) > 1 else "")

    def _polluter(self, span: range, verdict: Verdict) -> int | None:
        """A value in the first call that is enough to make a call fail."""
        selection = self.target.attribution.selection
        call: FailedCall | None = FailedCall(
            self.route, selection.calls(span[: selection.length])[0], verdict, ""
        )
        while call and len(call.span) > 1:
            failed = (each for half in self.target.halves(self.supervisor, call) for each in half.failures)
            call = next((each for each in failed if each.verdict == verdict), None)
        return call.span[0] if call else None

    def _file(self, position: int, label: str, shows: Callable[[Outcome], bool], risky: bool) -> str:
        library, selection = self.target.attribution.library, self.target.attribution.selection
        value = selection.line.values_at([position])
        if side := selection.line.side(position):
            # A case file keeps a NaN's sign, but not its payload.
            value = np.array([np.copysign(np.nan, side)]).astype(value.dtype)
        for copies in dict.fromkeys((*COPIES, selection.short_length)):
            for shaped in in_each_rank(value.repeat(copies)):
                case = selection.case(library, shaped)
                outcome = self._outcome(case, risky)
                if outcome.verdict != Verdict.UNSUPPORTED:
                    break
            if shows(outcome):
                return self._keep(case, label, outcome)
        return ""

    def _outcome(self, case: Case, risky: bool) -> Outcome:
        record = self.supervisor.replay_one(self.target.launch, Trial(case, "forward", self.route), risky)
        return record.outcome(self.variant)

    def _keep(self, case: Case, label: str, outcome: Outcome) -> str:
        comment = ": ".join(
            filter(None, (f"From a sweep of {self.backend}", outcome.verdict, outcome.message))
        )
        spec = self.target.attribution.library[case.op]
        text = case_file_text(spec, case, "forward", self.route, self.conventions, comment)
        name = case_name(f"{self.backend}-{label}", text)
        self.files[name] = text
        return name
