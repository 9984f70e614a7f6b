"""Attempts at a case in which some drawing functions are replaced."""

import random
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.cases.attempt import Attempt
from opconform.cases.case import Case
from opconform.cases.chooser import Chooser, NoSuchChoiceError
from opconform.cases.drawing import Draw
from opconform.cases.generator import CaseId
from opconform.cases.seeded import MOST_LISTED, SEEDS, Seeded, ordinary, whole_numbers
from opconform.spec.dtypes import FLOATS, Shape
from opconform.spec.errors import UsageError
from opconform.spec.model import Spec

MOST_ATTEMPTS = 120
# Their cotangents are positive, since a narrow accumulator stalls only on terms of one sign.
ONE_SIDED_CLASSES = ("far_above", "far_below")


class Steering:
    """For one attempt. A method that is named after a drawing function takes that function's place."""

    values = "normal"

    def __init__(self) -> None:
        self.seeds: list[Seeded] = []

    def __call__(self, usual: Callable[..., Any], draw: Draw, *args: Any, **keywords: Any) -> Any:
        return getattr(self, usual.__name__, usual)(draw, *args, **keywords)


def attempts(
    spec: Spec,
    which: CaseId,
    key: str,
    steering_for: Callable[[int], Steering],
    most: int = MOST_ATTEMPTS,
) -> Iterator[Case]:
    """The valid cases of so many attempts. Their shapes and attributes follow from `key` alone."""
    stream = f"{which.op} {which.series} {which.dtype} {which.index}"
    rng = np.random.default_rng([which.seed, zlib.crc32(stream.encode())])
    for number in range(most):
        steering = steering_for(number)
        draw = Draw(Chooser(f"{which.op} {key} {number}", None), rng, steering.values, which.dtype, False)
        draw.steering = steering
        attempt = Attempt(spec, draw, number)
        try:
            with np.errstate(all="ignore"):
                inputs, attrs, outputs = attempt.run()
        # The first series reports a spec's errors. Here they mean a size that its `draw` did not foresee.
        except (NoSuchChoiceError, OverflowError, UsageError):
            continue
        arrays = tuple([tensor.data for tensor in inputs])
        omitted, seeds = frozenset(attempt.omitted), tuple(steering.seeds)
        yield Case(
            spec.op,
            arrays,
            attrs,
            outputs,
            (),
            omitted,
            steering.values,
            seeds=seeds,
            given=attempt.spec.given,
        )


def with_cotangents(case: Case, which: CaseId) -> Case | None:
    """None if no output is floating."""
    chance, dy, seeds = random.Random(repr(which)), [], []
    for y in case.outputs:
        if y.dtype in FLOATS:
            seed = chance.randrange(SEEDS)
            seeded = ordinary(seed, y.dtype)
            if case.values == "sparse":
                seeded = whole_numbers(seed, y.shape, True)
            elif case.values in ONE_SIDED_CLASSES:
                seeded = replace(seeded, low=0)
            dy.append(seeded.array(y.dtype, y.shape))
            if dy[-1].size > MOST_LISTED:
                seeds.append(seeded)
    return replace(case, dy=tuple(dy), seeds=(*case.seeds, *seeds)) if dy else None


def short_shape(draw: Draw, min_rank: int, max_rank: int, min_size: int = 0) -> Shape:
    """Every dim is above 1, so that a wrong axis shows."""
    rank = draw.random.randint(min(max(min_rank, 1), max_rank), max_rank)
    sizes = (2, 3, 4, 5) if rank < 4 else (2, 2, 3)
    return tuple([max(draw.random.choice(sizes), min_size) for _ in range(rank)])
