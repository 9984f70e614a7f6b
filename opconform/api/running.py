"""A whole run."""

from collections.abc import Iterable, Mapping
from functools import partial
from os import fspath
from pathlib import Path

from opconform.api.arguments import as_list
from opconform.api.ops import PathName
from opconform.api.saving import replacing_reports
from opconform.backends.protocol import Setup
from opconform.backends.registry import built_in_options, installed_options
from opconform.modes import run as runner
from opconform.plan import Request
from opconform.report.files import write_reports
from opconform.results.checks import CHECKS
from opconform.results.gaps import problems
from opconform.results.model import Results
from opconform.spec.errors import UsageError, suggestion

Paths = PathName | Iterable[PathName]


@replacing_reports
def run(
    backends: Paths = (),
    *,
    ops: str | Iterable[str] = (),
    checks: str | Iterable[str] = CHECKS,
    specs: Paths = (),
    references: Paths = (),
    known: Paths = (),
    shipped_known: bool = True,
    workload: Paths = (),
    cases: int = Request.cases,
    seed: int = 0,
    jobs: int = 1,
    timeout: float = Request.timeout,
    offline: bool = False,
    out: PathName | None = None,
    **backend_options: PathName | None,
) -> Results:
    """As `opconform run`, but it reads no settings, and writes reports only if `out` is given.

    A backend's own options are further keywords, with _ for -.
    Where the command exits 2 this raises UsageError.
    So a result with no new finding and nothing `lost` is a real pass.
    """
    chosen = as_list(checks) or CHECKS
    for check in chosen:
        if check not in CHECKS:
            raise UsageError(f"unknown check '{check}'{suggestion(str(check), CHECKS)}")
    for name, number, least in (("cases", cases, 1), ("seed", seed, 0), ("jobs", jobs, 1)):
        if not isinstance(number, int) or number < least:
            raise UsageError(f"{name} must be a whole number from {least} up, not {number!r}")
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise UsageError(f"timeout must be a number of seconds above 0, not {timeout!r}")
    request = Request(
        backends=list(map(fspath, as_list(backends))),
        ops=as_list(ops),
        checks=chosen,
        specs=list(map(Path, as_list(specs))),
        references=list(map(fspath, as_list(references))),
        known=list(map(Path, as_list(known))),
        shipped_known=shipped_known,
        workloads=list(map(Path, as_list(workload))),
        cases=cases,
        finish_walk=True,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        setup=Setup.of(_by_key(backend_options), offline),
    )
    if out is not None:
        Path(out).mkdir(parents=True, exist_ok=True)
    save = None if out is None else partial(write_reports, folder=Path(out))
    results = runner.run(request, if_stopped=save)
    if save:
        save(results)
    if found := problems(results):
        raise UsageError("\n".join(found))
    return results


def _by_key(keywords: Mapping[str, PathName | None]) -> dict[str, str | Path]:
    options, values = {option.keyword: option for option in built_in_options()}, {}
    for keyword, value in keywords.items():
        if keyword not in options:
            options |= {option.keyword: option for option in installed_options(keyword)}
        if keyword not in options:
            raise TypeError(f"run() got an unexpected keyword argument '{keyword}'")
        if value is not None:
            values[options[keyword].key] = options[keyword].value(fspath(value))
    return values
