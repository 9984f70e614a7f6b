"""Text that every report of a sweep shows alike."""

import json
from collections.abc import Sequence

from opconform.report.wording import plural
from opconform.results.sweep import InputRange, Measure, Number, RouteSweep, Sweep
from opconform.results.verdicts import FAILURES, NOT_JUDGED, Verdict, total

CASES_FOLDER = "cases"
MEASURES = {
    Measure.ULP: "ULP",
    Measure.GOOD: "ULP, among values that do not fail",
    Measure.SUBNORMAL: "ULP, at a subnormal or zero input or result",
    Measure.STRICT: "times the strict bound",
    Measure.APPROXIMATE: "times the approximate bound, among values beyond the strict one",
}
COUNT_HEADERS = ("backend", "routes", "pass", "approximate", "failed", "not judged")
ACCURACY_HEADERS = ("backend", "routes", "worst ULP", "where it does not fail", "x strict", "x approximate")
WORST_HEADERS = ("worst error in", "size", "input", "got", "expected", "case")
RANGE_HEADERS = ("verdict", "from", "to", "inputs", "fault", "case")

TableRow = list[str | int]


def title(sweep: Sweep) -> str:
    settings = ", ".join(
        f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in sweep.attrs.items()
    )
    op = f"{sweep.op} with {settings}," if settings else sweep.op
    if (sweep.low, sweep.high) == ("-nan", "nan"):
        return f"{op} on every {sweep.dtype} value"
    return f"{op} on {sweep.dtype} from {sweep.low} to {sweep.high}"


def setting_text(sweep: Sweep) -> str:
    versions = ", ".join(f"{backend.name} {backend.version}" for backend in sweep.backends)
    cpu = ", ".join(filter(None, (sweep.cpu.model, sweep.cpu.isa)))
    return (
        f"{plural(sweep.size, 'input')}, in calls of up to {sweep.length:,}. Backends: {versions}. "
        f"CPU: {cpu}. opconform {sweep.opconform}."
    )


def tally_text(sweep: Sweep) -> str:
    """A sweep that went wrong must not end on a line that looks clean."""
    known, new = (len(sweep.failing(known)) for known in (True, False))
    tally = f"Failing ranges: {known:,} known, {new:,} new"
    ranges = (each for route in sweep.routes for each in route.ranges)
    if left_out := sum(each.count for each in ranges if each.verdict in NOT_JUDGED and each.message):
        tally += f"; {plural(left_out, 'value')} not run"
    if sweep.incomplete:
        return f"{tally}; incomplete: {sweep.incomplete}"
    if sweep.errors:
        return f"{tally}; incomplete, with {plural(len(sweep.errors), 'error')}"
    return tally if sweep.judged else f"{tally}; no value was judged"


def notes(sweep: Sweep) -> list[str]:
    return [*(f"{name} was not swept: {why}" for name, why in sweep.unavailable.items()), *sweep.notes]


def routes_text(route: RouteSweep) -> str:
    followed = ", ".join(f"{name}: {variant}" for name, variant in route.conventions.items())
    return ", ".join(route.routes) + (f" ({followed})" if followed else "")


def counts_text(route: RouteSweep) -> str:
    present = [verdict for verdict in Verdict if route.counts.get(verdict)]
    return ", ".join(f"{route.counts[verdict]:,} {verdict}" for verdict in present) or "no value was reached"


def count_rows(sweep: Sweep) -> list[TableRow]:
    groups: Sequence[tuple[Verdict, ...]] = ((Verdict.PASS,), (Verdict.APPROXIMATE,), FAILURES, NOT_JUDGED)
    return [[r.backend, routes_text(r), *(total(r.counts, group) for group in groups)] for r in sweep.routes]


def accuracy_rows(sweep: Sweep) -> list[TableRow]:
    def at(route: RouteSweep, measure: Measure) -> str:
        if (worst := route.worst.get(measure)) is None:
            return "-"
        return f"{brief(worst.size)} at {worst.input}" if worst.size else "0"

    shown = (Measure.ULP, Measure.GOOD, Measure.STRICT, Measure.APPROXIMATE)
    return [[r.backend, routes_text(r), *(at(r, measure) for measure in shown)] for r in sweep.routes]


def worst_rows(route: RouteSweep) -> list[TableRow]:
    rows: list[TableRow] = []
    for measure, label in MEASURES.items():
        worst = route.worst.get(measure)
        if worst and not (measure == Measure.GOOD and worst == route.worst[Measure.ULP]):
            expected = worst.expected if isinstance(worst.expected, str) else f"{worst.expected:.10g}"
            rows.append([label, brief(worst.size), str(worst.input), str(worst.got), expected, worst.case])
    return rows


def range_rows(route: RouteSweep) -> list[TableRow]:
    return [[r.verdict, *ends(r), inputs_text(r), fault_text(r), r.case] for r in route.ranges]


def ends(each: InputRange) -> list[str]:
    """A NaN is told from the others by its bits."""
    pairs = zip((each.low, each.high), each.bits, strict=True)
    return [f"{end} ({bits})" if end in ("nan", "-nan") else str(end) for end, bits in pairs]


def inputs_text(each: InputRange) -> str:
    if each.size == 1:
        return "1"
    count = f"all {each.size:,}" if each.count == each.size else f"{each.count:,} of {each.size:,}"
    return f"{count}, as whole calls" if each.message and each.verdict in FAILURES else count


def fault_text(each: InputRange) -> str:
    if each.verdict in NOT_JUDGED:
        return each.message or "no right answer"
    return ": ".join(filter(None, ("known" if each.known else "NEW", each.reason or each.message)))


def brief(size: Number) -> str:
    """To three digits, or as a whole number."""
    if isinstance(size, str):
        return size
    return f"{size:,.0f}" if 100 <= size < 1e9 else f"{size:.3g}"
