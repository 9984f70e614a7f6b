"""Tallies, as the data that reports show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from opconform.cases.records import numbers, plain
from opconform.judge.expectation import Variant, variants
from opconform.modes.sweep.choosing import reference_on
from opconform.modes.sweep.chunk import Target
from opconform.modes.sweep.examples import Examples
from opconform.modes.sweep.measuring import last_places
from opconform.modes.sweep.number_line import spread
from opconform.modes.sweep.selection import Selection
from opconform.modes.sweep.tally import Peak, Stretch, ValueTally
from opconform.reference.value import SPECIAL, UNJUDGED, Value
from opconform.results.sweep import Bins, InputRange, Number, RouteSweep, Worst
from opconform.results.verdicts import FAILURES, Verdict, total
from opconform.spec.dtypes import FLOAT_FORMATS
from opconform.spec.library import SpecLibrary

BOUND_SAMPLES = 256


@dataclass(frozen=True)
class RouteGroup:
    """Routes of one backend that have the same tally, under the conventions that suit them best."""

    backend: str
    routes: list[str]
    variant: Variant
    conventions: dict[str, str]
    tally: ValueTally


def groups_of(backend: str, target: Target, tallies: Mapping[str, Sequence[ValueTally]]) -> list[RouteGroup]:
    groups: dict[str, RouteGroup] = {}
    for route, options in target.variants.items():
        variant, tally = min(zip(options, tallies[route], strict=True), key=lambda pair: _cost(pair[1]))
        rivals = (
            other for other, each in zip(options, tallies[route], strict=True) if repr(each) == repr(tally)
        )
        # Only the conventions that the results decide are named.
        decided = set(variant).intersection(*rivals) - set(variant).intersection(*options)
        # As text, in which a NaN equals a NaN.
        groups.setdefault(
            repr((variant, tally)), RouteGroup(backend, [], variant, dict(sorted(decided)), tally)
        ).routes.append(route)
    return list(groups.values())


def _cost(tally: ValueTally) -> tuple[int, ...]:
    """As in a run, new failures weigh first."""
    new = sum(each.count for each in tally.stretches if each.verdict in FAILURES and each.rule is None)
    return new, total(tally.counts, FAILURES), tally.counts.get(Verdict.APPROXIMATE, 0)


def route_sweep(group: RouteGroup, target: Target, examples: Examples | None) -> RouteSweep:
    selection, tally = target.attribution.selection, group.tally
    failing = [stretch for stretch in tally.stretches if stretch.verdict in FAILURES]

    def worst(peak: Peak) -> Worst:
        case = examples.of_peak(peak) if examples and peak.size else ""
        (output,) = selection.case(
            target.attribution.library, selection.line.values_at([peak.position])
        ).outputs
        (got,) = numbers(np.array(peak.got), output.dtype)
        return Worst(plain(peak.size), number_at(selection, peak.position), got, plain(peak.expected), case)

    def input_range(stretch: Stretch) -> InputRange:
        ends, digits = (stretch.first, stretch.last), len(f"{selection.line.size - 1:#x}")
        return InputRange(
            stretch.verdict,
            low=number_at(selection, stretch.first),
            high=number_at(selection, stretch.last),
            bits=[f"{selection.line.bits(end):#0{digits}x}" for end in ends],
            size=stretch.last - stretch.first + 1,
            count=stretch.count,
            message=stretch.message,
            known=stretch.rule is not None,
            reason="" if stretch.rule is None else target.attribution.rules[stretch.rule].reason,
            case=examples.of_stretch(stretch) if examples and stretch.verdict in FAILURES else "",
        )

    bins = _finite_bins(selection)
    return RouteSweep(
        group.backend,
        group.routes,
        group.conventions,
        tally.counts,
        {measure: worst(peak) for measure, peak in tally.peaks.items()},
        [*map(input_range, tally.stretches)],
        [plain(_rounded(tally.curve[number])) if number in tally.curve else None for number in bins],
        [
            i
            for i, span in enumerate(bins.values())
            if any(s.first <= span[-1] and span[0] <= s.last for s in failing)
        ],
    )


def number_at(selection: Selection, position: int) -> Number:
    if selection.line.side(position) < 0:
        return "-nan"
    number: Number = numbers(selection.line.values_at([position]), selection.dtype)[0]
    return number


def bins_of(library: SpecLibrary, selection: Selection) -> Bins:
    bins, variant = Bins(), variants(library.conventions(selection.op, gradient=False), {})[0]
    for span in _finite_bins(selection).values():
        expectation = reference_on(library, selection, selection.line.values_at(spread(span, BOUND_SAMPLES)))
        bins.low.append(float(number_at(selection, span[0])))
        bins.high.append(float(number_at(selection, span[-1])))
        for approximate, sizes in enumerate((bins.strict, bins.approximate)):
            value = expectation.values(variant, bool(approximate))[0] if expectation else None
            sizes.append(_widest_bound(value) if value is not None and value.floating else None)
    return bins


def _finite_bins(selection: Selection) -> dict[int, range]:
    finite = selection.line.numbers[1:-1]
    spans = (
        range(max(start, finite.start), min(stop, finite.stop)) for start, stop in pairwise(selection.edges)
    )
    return {number: span for number, span in enumerate(spans) if span}


def _widest_bound(y: Value) -> float | None:
    with np.errstate(all="ignore"):
        sizes = np.maximum(y.high - y.data, y.data - y.low) / last_places(y.data, y.dtype)
        normal = np.abs(y.data) >= FLOAT_FORMATS[y.dtype].smallest_normal
    sizes = sizes[normal & np.isfinite(sizes) & ~y.flagged(SPECIAL | UNJUDGED)]
    return _rounded(sizes.max()) if sizes.size else None


def _rounded(size: float) -> float:
    """To three digits, which is more than a plot shows."""
    return float(f"{size:.3g}")
