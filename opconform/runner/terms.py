"""The limits, accumulators and options that routes declare, set beside those that were accepted.

Counts cannot show a change in them: limits steer the draw, and a narrow accumulator widens the bounds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from opconform.backends.description import takes_option
from opconform.backends.names import BUILT_IN
from opconform.cases.aimed.aims import Needs
from opconform.cases.chooser import WALK
from opconform.checks import CHECK_BY_NAME, FORWARD, case_of, target_of
from opconform.known import CellBaseline, dropped_options_text, loosened_dtypes, loosened_text, new_limits
from opconform.plan import Plan
from opconform.results.checks import CHECK_TRAITS, DIRECT_CHECKS
from opconform.results.model import Cell, Loss, LossKind, Place, Terms
from opconform.spec.combinations import is_combined, mentioned
from opconform.spec.errors import UsageError

COMBINATIONS_SHOWN = 4


def terms_of(plan: Plan, place: Place) -> dict[str, Terms]:
    """By route, for those that declare any. A built-in adapter's limits are no choice of the user's."""
    backend, spec = plan.backends[place.backend], plan.library[place.op]
    if CHECK_TRAITS[place.check].of_invalid_input:
        return {}
    is_users = place.check in DIRECT_CHECKS and _is_users(plan, place.backend)
    declared = {}
    for name, route in CHECK_BY_NAME[place.check].routes(backend.routes_of(place.op)).items():
        declared[name] = Terms(
            options=[option for option in spec.options if takes_option(spec, route, option)]
        )
        if is_users:
            # A workload is not steered, so its counts show what a limit excludes.
            needs = route.needs if route.needs and not plan.calls else Needs()
            only_if = [source.strip() for source in needs.only_if]
            let = {key: source.strip() for key, source in needs.let}
            declared[name] = Terms(only_if, let, route.accumulator, declared[name].options)
    return {name: terms for name, terms in declared.items() if terms != Terms()}


def untested_notes(plan: Plan, cells: Sequence[Cell]) -> Iterator[str]:
    """What the user's backends lack, since a misspelt parameter or a missing dtype is no error."""
    own = [cell for cell in cells if cell.check == FORWARD.name and cell.routes]
    own = sorted((cell for cell in own if _is_users(plan, cell.backend)), key=lambda cell: cell.op)
    for what, lacked in (("options", _lacked_options), ("combinations of dtypes", _lacked_combinations)):
        by_backend = defaultdict[str, list[str]](list)
        for cell in own:
            if text := lacked(plan, cell):
                by_backend[cell.backend].append(text)
        for backend, texts in by_backend.items():
            yield f"{backend} does not name these {what}, so they were not checked: {'; '.join(texts)}"


def _lacked_options(plan: Plan, cell: Cell) -> str:
    taken = {option for terms in cell.terms.values() for option in terms.options}
    options = [option for option in plan.library[cell.op].options if option not in taken]
    return f"{cell.op} with {', '.join(options)}" if options else ""


def _lacked_combinations(plan: Plan, cell: Cell) -> str:
    spec = plan.library[cell.op]
    taken = FORWARD.dtypes(plan.library, spec, plan.backends[cell.backend], FORWARD.name)
    lacked = [dtype for dtype in spec.dtypes if is_combined(dtype) and dtype not in taken]
    # The likeliest oversights come first: those with the fewest dtypes that the kernel never takes.
    known = mentioned(taken)
    lacked.sort(key=lambda dtype: len(mentioned([dtype]) - known))
    shown, rest = ", ".join(lacked[:COMBINATIONS_SHOWN]), len(lacked[COMBINATIONS_SHOWN:])
    return f"{cell.op} in {shown}" + f" and {rest} more" * bool(rest) if lacked else ""


def _is_users(plan: Plan, backend: str) -> bool:
    return plan.backends[backend].identity.source not in BUILT_IN


def losses_by_terms(plan: Plan, cell: Cell, accepted: CellBaseline) -> Iterator[Loss]:
    # The routes of a kernel's layouts share its limits.
    excluded: dict[str, str] = {}
    for route in cell.routes:
        old, new = (each.terms.get(route, Terms()) for each in (accepted, cell))
        dtypes = [dtype for dtype in cell.routes.get(route, ()) if (route, dtype) in accepted.samples]
        if loosened := loosened_dtypes(old, new, dtypes):
            yield Loss(*cell.place, LossKind.ACCURACY, loosened_text(old, new), route, loosened)
        if dtypes and (dropped := dropped_options_text(old, new)):
            yield Loss(*cell.place, LossKind.CASES, dropped, route)
        if dtypes and new_limits(old, new):
            if (change := repr((old, new, dtypes))) not in excluded:
                excluded[change] = _excluding_limit(plan, cell.place, old, new, dtypes)
            if limit := excluded[change]:
                message = f"it no longer takes some cases that it took, since it needs {limit}"
                yield Loss(*cell.place, LossKind.CASES, message, route)


def _excluding_limit(plan: Plan, place: Place, old: Terms, new: Terms, dtypes: list[str]) -> str:
    """The first new condition that refuses a case of the old limits, if any does."""
    spec, gradient = plan.library[place.op], CHECK_TRAITS[place.check].of_gradient
    without = tuple(option for option in spec.options if option not in new.options)
    added, before = new_limits(old, new), Needs(tuple(old.only_if), tuple(old.let.items()), without=without)
    try:
        took = target_of(spec, gradient, before)
    except UsageError:
        # The spec has changed under them.
        return " ".join(added[0].split())
    limits = {each: target_of(spec, gradient, Needs((each,), tuple(new.let.items()))) for each in added}
    whole = replace(plan, request=replace(plan.request, cases=max(plan.request.cases, WALK)))
    ids = (replace(which, aim=before) for batch in whole.batches([place]) for which in batch.cases())
    for which in dict.fromkeys(each for each in ids if each.dtype in dtypes):
        if (case := case_of(plan.library, which)) and took.takes(case):
            for source, limit in limits.items():
                if not limit.takes(case):
                    return " ".join(source.split())
    return ""
