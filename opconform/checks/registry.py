"""Every check, by its name and by the ids of its cases."""

from collections.abc import Mapping

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.aimed.calls import call_case
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.series.registry import further_series
from opconform.checks.aiming import aimed_case
from opconform.checks.check import Check
from opconform.checks.decomposed import Decomposed
from opconform.checks.fused import FUSED_CHECK
from opconform.checks.invalid import Invalid
from opconform.checks.trial import Trial
from opconform.checks.valid import FORWARD, Gradient, Infer
from opconform.known import Matcher, matcher_on
from opconform.spec.library import SpecLibrary

# In the order that an op's batches run. The short ones go last, so that workers end together.
_ALL = (FORWARD, Decomposed(), FUSED_CHECK, Gradient(), Infer(), Invalid())
CHECK_BY_NAME: Mapping[str, Check] = {check.name: check for check in _ALL}
_BY_SERIES = {series: check for check in _ALL for series in check.series}
_BY_SERIES |= {series: check for check in _ALL if check.has_further for series in further_series(check.name)}


def case_of(library: SpecLibrary, which: CaseId | Case) -> Case | None:
    """None where no invalid case could be made."""
    if isinstance(which, Case):
        return which
    if isinstance(which.aim, WorkloadCall):
        check = CHECK_BY_NAME[which.series.partition("_")[0]]
        return call_case(library, which, which.aim, check.traits.of_gradient)
    check = _BY_SERIES[which.series]
    if which.aim:
        return aimed_case(library, which, check.traits.of_gradient, check.draw)
    return check.draw(library, which)


def drawn(library: SpecLibrary, which: CaseId | Case) -> Case:
    """For one that has been run, and so exists."""
    case = case_of(library, which)
    assert case is not None
    return case


def matcher_for(library: SpecLibrary, trial: Trial) -> Matcher:
    return matcher_on(library, trial.check, drawn(library, trial.case))


def only_infers(trial: Trial) -> bool:
    return CHECK_BY_NAME[trial.check].only_infers(trial.route)
