"""Cases of real sizes. One long dim among short ones is cheap, so most are of that kind."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.generator import CaseId
from opconform.cases.series.sizes import Goal, LargeShapes, Site
from opconform.cases.series.steered import attempts
from opconform.spec.model import Spec

# Past 1,024, with a tail for every tile.
LONG = 1037
# Past 2^18 together.
WIDE = (517, 509)
# Two such rows are past 2^16.
VOCABULARY = 32_771
# For every dtype, and for the main one alone.
THRESHOLDS = (128, 257, 512, 129, 1024, 256)
MORE_THRESHOLDS = (127, 513, 255, 1025, 511, 1023)
SEVERAL_LONG = ((128, 256), (131, 129), (17, 33, 35))
# A narrow accumulator's long sums can be judged only on sparse values. These are their lengths, in turn.
SPARSE_LENGTHS = (LONG, 4133, LONG, LONG)
# Of the goals with one long dim, so many of each site come again with sparse values, or along another axis.
MOST_REPEATS = 10
# A spec's `draw` may cut a long dim short, or leave it unused. It gets this many valid tries.
TRIES = 12
GIANT_TRIES = 4
# The attempts that keep to the goal's own turn.
FAITHFUL_ATTEMPTS = 12
# A `draw` may do away with the axis that it picks, as `squeeze`'s does. This attempt has one to spare.
SPARE_AXIS_ATTEMPT = 7
NO_GOAL = Goal(-1, "long", 0)


def count(spec: Spec, main: bool) -> int:
    shared, more = _goals(sites_of(spec))
    return min(len(shared) + main * len(more), DEFAULT_CASES)


def draw(spec: Spec, which: CaseId) -> Case | None:
    sites = sites_of(spec)
    systematic = [goal for goals in _goals(sites) for goal in goals][:DEFAULT_CASES]
    if which.index < len(systematic):
        return case_for(spec, which, systematic[which.index])
    key = f"{_key(which)} {which.seed}"
    return case_for(spec, which, _random_goal(random.Random(f"{which.op} {key}"), sites), key)


def case_for(spec: Spec, which: CaseId, goal: Goal, key: str = "") -> Case | None:
    """One that meets the goal, or else the largest that was drawn for it."""
    sites, key = sites_of(spec), key or _key(which)
    cases = attempts(spec, which, key, lambda number: LargeShapes(_eased(goal, number), len(sites)))
    best = None
    for case in islice(cases, GIANT_TRIES if goal.kind == "giant" else TRIES):
        if _meets(case, goal):
            return case
        best = max(best or case, case, key=lambda each: each.elements)
    return best


def _key(which: CaseId) -> str:
    return f"{which.series} {which.dtype} {which.index}"


def long_rows(spec: Spec, length: int, **details: Any) -> list[Goal]:
    """For each site, a goal that the op works along: a row, the terms of a product, channels or a window."""
    return [
        Goal(i, "rows", -1, (length,), **details)
        if site.rows
        else Goal(i, "long", site.along, (min(length, LONG),), **details)
        for i, site in enumerate(sites_of(spec))
        if site.rows or site.long
    ]


@lru_cache(maxsize=1024)
def sites_of(spec: Spec) -> tuple[Site, ...]:
    """Those of the first attempt that gets anywhere."""
    tried: list[LargeShapes] = []

    def steering(number: int) -> LargeShapes:
        tried.append(LargeShapes(NO_GOAL, 0))
        return tried[-1]

    cases = attempts(spec, CaseId(0, spec.op, "", spec.main_dtype, 0), "sites", steering, most=TRIES)
    first = list(islice(cases, 1))
    sites = max(tried, key=lambda each: len(each.sites)).sites
    if any(map(_has_smaller_operand, chain(first, islice(cases, GIANT_TRIES)))):
        return tuple(sites)
    return tuple(replace(site, giant=0) for site in sites)


def _has_smaller_operand(case: Case) -> bool:
    """A bias, or the result of a reduction, is past 2^18 elements only if one dim is."""
    shapes = [*(x.shape for x in case.inputs), *(y.shape for y in case.outputs)]
    return min(map(math.prod, shapes)) < case.inputs[0].size


@lru_cache(maxsize=64)
def _goals(sites: tuple[Site, ...]) -> tuple[list[Goal], list[Goal]]:
    """Those for every dtype, and those for the main one alone."""
    long = [
        Goal(i, "long", turn, (LONG,), tail=4) for i, site in enumerate(sites) for turn in range(site.long)
    ]
    shared, more = list(long), []
    for i, site in enumerate(sites):
        shared += [Goal(i, "wide", turn, WIDE) for turn in range(site.wide)]
        shared += [Goal(i, "rows", turn, (VOCABULARY,), tail=4) for turn in range(site.rows)]
        shared += [Goal(i, "layers", turn) for turn in range(site.layers)]
        if site.wide:
            more += [Goal(i, "wide", turn, each, everywhere=False) for turn, each in enumerate(SEVERAL_LONG)]
    shared += _at_thresholds(long, THRESHOLDS)
    shared += [
        replace(goal, lengths=(goal.among(SPARSE_LENGTHS),), values="sparse")
        for goal in long
        if goal.turn < MOST_REPEATS
    ]
    shared += [replace(goal, values="whole") for goal in long if goal.turn < 2]
    shared += [
        Goal(i, "giant", turn, (math.prod(WIDE),), tail=4)
        for i, site in enumerate(sites)
        for turn in range(site.giant)
    ]
    shared += [
        replace(goal, across=True) for goal in long if sites[goal.site].giant and goal.turn < MOST_REPEATS
    ]
    more += _at_thresholds(long[1:] + long[:1], MORE_THRESHOLDS)
    return shared, more


def _at_thresholds(long: list[Goal], lengths: tuple[int, ...]) -> Iterator[Goal]:
    """A narrow accumulator stalls on positive terms, and a heavy tail shows a short loop best."""
    for number, length in enumerate(lengths if long else ()):
        values, tail = ("normal", 8) if number % 2 else ("positive", 1)
        goal = long[number % len(long)]
        yield replace(goal, lengths=(length,), values=values, tail=tail, everywhere=False, short=(1, 3, 4, 8))


def _random_goal(chance: random.Random, sites: tuple[Site, ...]) -> Goal:
    def length(low: float, high: float) -> int:
        if chance.random() < 0.5:
            return int(2 ** chance.uniform(low, high))
        return int(2 ** round(chance.uniform(low, high))) + chance.choice((-1, 0, 0, 1))

    site, turn = chance.randrange(len(sites) or 1), chance.randrange(1 << 16)
    if chance.random() < 0.5:
        goal = Goal(site, "long", turn, (length(6, 13),))
    else:
        goal = Goal(site, "wide", turn, (length(4, 9.2), length(4, 9.2)))
    values = chance.choice(("normal", "normal", "normal", "positive", "whole", "sparse"))
    return replace(goal, values=values, tail=chance.choice((1, 4)), everywhere=chance.random() < 0.5)


def _eased(goal: Goal, attempt: int) -> Goal:
    """For rules that refuse the goal as it is: they may want whole blocks, or another rank."""
    if attempt >= FAITHFUL_ATTEMPTS:
        goal = replace(goal, turn=goal.turn + attempt // 3)
        # A rule that lists a tensor's values has a limit of its own.
        if goal.lengths == WIDE and attempt >= 2 * FAITHFUL_ATTEMPTS:
            goal = replace(goal, lengths=(WIDE[0] // 2, WIDE[1] // 2))
    if attempt % 3 == 2:
        lengths = tuple(-(-length // 32) * 32 for length in goal.lengths)
        goal = replace(goal, lengths=lengths, short=(2, 4, 8) if attempt >= FAITHFUL_ATTEMPTS else goal.short)
    elif goal.kind == "wide" and attempt == SPARE_AXIS_ATTEMPT:
        goal = replace(goal, lengths=(*goal.lengths, 1))
    return goal


def _meets(case: Case, goal: Goal) -> bool:
    shapes = [x.shape for x in case.inputs]
    if max(size for shape in shapes for size in (0, *shape)) < 16:
        shapes = [y.shape for y in case.outputs]
    if goal.kind == "long":
        return any(size >= goal.lengths[0] for shape in shapes for size in shape)
    if goal.kind == "giant" and goal.turn == 1:
        shapes = []
    shapes += [y.shape for y in case.outputs]
    return any(math.prod(shape) >= math.prod(goal.lengths) for shape in shapes)
