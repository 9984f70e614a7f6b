"""Whether two backends are one build. `accept` must record the bugs of the build that was reviewed."""

from collections.abc import Iterable
from typing import NoReturn

from opconform.backends.registry import declared
from opconform.gate.diff_cases import Setback, SharedCases, drew_same_cases, setback_text, unstable_by_place
from opconform.results.home import without_home
from opconform.results.model import BackendData, Results
from opconform.spec.errors import UsageError


def files_differ(one: BackendData, other: BackendData) -> bool:
    """Results of the first release have no hash of the files."""
    return bool(one.files and other.files) and one.files != other.files


def refuse_another_build(saved: Results, backends: Iterable[BackendData]) -> None:
    before = {backend.name: backend for backend in saved.backends}
    for now in backends:
        if now.name in before and (difference := _difference(before[now.name], now)):
            _refuse(now.name, difference)


def refuse_other_failures(saved: Results, rerun: Results) -> None:
    """A change that no hash sees, as in a library that a Python file opens, shows in the verdicts."""
    before = {cell.place: cell for cell in saved.cells}
    was_unstable, now_unstable = unstable_by_place(saved), unstable_by_place(rerun)
    for now in rerun.cells:
        if (was := before.get(now.place)) and drew_same_cases(saved, rerun, now.op):
            unstable = [*was_unstable[was.place], *now_unstable[now.place]]
            shared = SharedCases(was, now, (saved.cases, rerun.cases), unstable)
            if failing := shared.setbacks.get(Setback.FAILS):
                _refuse(now.backend, f"in {now.op} {now.check}, {setback_text(Setback.FAILS, failing)}")


def _difference(was: BackendData, now: BackendData) -> str:
    # The first release saved the home folder as it was.
    of_cpu, (was, now) = declared(now.source).cpu_details, without_home((was, now))
    facts = {"version": (was.version, now.version)} | {
        name: (was.details[name], value)
        for name, value in now.details.items()
        if name in was.details and name not in of_cpu
    }
    for name, (before, after) in facts.items():
        if before != after:
            return f"its {name} was {before}, and is now {after}"
    if files_differ(was, now):
        return "its code, the specs or the references have changed, or are not those that the run was given"
    return ""


def _refuse(backend: str, difference: str) -> NoReturn:
    raise UsageError(
        f"{backend} is not the build in the results: {difference}.\n"
        "Nothing was written. Run it again, and accept those results."
    )
