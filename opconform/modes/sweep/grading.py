"""The judge's verdict on each value of a call, and the measures of its error."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from opconform.judge.elements import misses, unjudged
from opconform.judge.expectation import Expectation, Variant
from opconform.modes.sweep.attribution import Attribution
from opconform.modes.sweep.measuring import Yardstick
from opconform.modes.sweep.tally import ValueTally, merged, stretches_of
from opconform.reference.value import Value
from opconform.results.sweep import Measure
from opconform.results.verdicts import FAILURES, Verdict
from opconform.spec.dtypes import Array


class _Grade(NamedTuple):
    """That of one answer to one piece."""

    tally: ValueTally
    # The positions that failed or were not judged.
    marked: dict[Verdict, Array]


def graded(
    attribution: Attribution,
    call: range,
    inputs: Array,
    answers: Mapping[str, Array],
    variants: Mapping[str, Sequence[Variant]],
) -> dict[str, list[ValueTally]]:
    """By route, a tally for each of its variants. Routes whose answers are the same bytes are judged once."""
    library, selection = attribution.library, attribution.selection
    twins = {route: next(r for r in answers if _same(answers[r], got)) for route, got in answers.items()}
    work = {(twins[route], variant): list[_Grade]() for route in answers for variant in variants[route]}
    for piece in selection.pieces(call):
        inside = slice(piece.start - call.start, piece.stop - call.start)
        expectation = Expectation(library, selection.case(library, inputs[inside]))
        references: dict[int, _Reference] = {}
        grades: dict[tuple[str, int], _Grade] = {}
        for (route, variant), into in work.items():
            # Variants that differ only in conventions which the formula does not read share their values.
            shared = id(expectation.values(variant))
            if shared not in references:
                subnormal = selection.line.is_subnormal(piece.start)
                references[shared] = _Reference(expectation, variant, piece, subnormal)
            if (route, shared) not in grades:
                got = answers[route][inside]
                grades[route, shared] = references[shared].grade(got, selection.bin_of(piece.start))
            into.append(grades[route, shared])

    done: dict[object, ValueTally] = {}

    def tally(route: str, variant: Variant) -> ValueTally:
        key = (twins[route], variant, attribution.applying(route))
        if key not in done:
            done[key] = _attributed(attribution, route, call, work[twins[route], variant])
        return done[key]

    return {route: [tally(route, variant) for variant in variants[route]] for route in answers}


def _same(first: Array, second: Array) -> bool:
    return first is second or np.array_equal(
        first.view(f"u{first.itemsize}"), second.view(f"u{first.itemsize}")
    )


def _attributed(attribution: Attribution, route: str, call: range, grades: Sequence[_Grade]) -> ValueTally:
    side, stretches = attribution.selection.line.side(call.start), []
    for verdict in dict.fromkeys(verdict for grade in grades for verdict in grade.marked):
        positions = np.concatenate([grade.marked[verdict] for grade in grades if verdict in grade.marked])
        groups = (
            attribution.of_values(route, verdict, positions, call)
            if verdict in FAILURES
            else [(None, positions)]
        )
        stretches += [each for rule, group in groups for each in stretches_of(group, verdict, side, rule)]
    return merged([*(grade.tally for grade in grades), ValueTally(stretches=stretches)])


class _Reference:
    """That of one piece, under one choice of conventions."""

    def __init__(self, expectation: Expectation, variant: Variant, piece: range, subnormal: bool) -> None:
        self._expectation, self._variant, self._piece = expectation, variant, piece
        self._strict = strict = self._value(approximate=False)
        self._judged = ~unjudged(strict, expectation.case.inputs)
        self._yardstick = Yardstick(strict, self._judged, piece.start, subnormal) if strict.floating else None

    def grade(self, got: Array, bin_number: int) -> _Grade:
        missed = misses(got, self._strict, self._judged, self._value)
        judged = int(np.count_nonzero(self._judged))
        counts, marked = Counter({Verdict.PASS: judged}), {}
        masks = {Verdict.SKIPPED: ~self._judged} if judged < got.size else {}
        if missed:
            masks |= {Verdict.WRONG_VALUE: missed.ordinary, Verdict.SPECIAL: missed.special}
        for verdict, mask in masks.items():
            if count := int(np.count_nonzero(mask)):
                counts[verdict] = count
                marked[verdict] = np.flatnonzero(mask) + self._piece.start
        if missed:
            beyond = int(np.count_nonzero(missed.strict))
            counts[Verdict.PASS] -= beyond
            counts[Verdict.APPROXIMATE] = beyond - counts[Verdict.WRONG_VALUE] - counts[Verdict.SPECIAL]
        tally = ValueTally(dict(+counts))
        if self._yardstick:
            peaks = self._yardstick.peaks(got, missed, self._value() if missed else None)
            curve = {bin_number: peaks[Measure.ULP].size} if Measure.ULP in peaks else {}
            tally = replace(tally, peaks=peaks, curve=curve)
        return _Grade(tally, marked)

    def _value(self, approximate: bool = True) -> Value:
        (value,) = self._expectation.values(self._variant, approximate)
        assert value is not None
        return value
