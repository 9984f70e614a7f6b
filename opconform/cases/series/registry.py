"""The further series by name, and the cases that each has."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.degenerate import check_steps
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.series import classes, corners, large, pairs, small, state
from opconform.cases.series.steered import with_cotangents
from opconform.reference.elementwise import is_elementwise
from opconform.results.checks import CHECK_TRAITS
from opconform.results.classes import CLASSES_SUFFIX
from opconform.spec.combinations import is_combined
from opconform.spec.dtypes import FLOATS, LOW_BIT_DTYPES
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# In the order that they run. Each has `count`, for the main dtype or another, and `draw`.
KINDS = {
    "small": small,
    "pairs": pairs,
    "state": state,
    "classes": classes,
    "large": large,
    "corners": corners,
}
LARGE_SUFFIX = "_large"
# Beyond the default number of cases, each has a random one for this many of the first series.
RANDOM_STEP = 100
# An index of the first series that no run reaches.
SPARE = 1 << 40


class Further(NamedTuple):
    """A further series in one dtype."""

    series: str
    dtype: str
    systematic: int
    has_random: bool = True

    def indices(self, beside: range) -> list[int]:
        """The systematic ones, and the random ones that go with this stretch of the first series."""
        chance = (
            i for i in range(DEFAULT_CASES, beside.stop, RANDOM_STEP) if i in beside and self.has_random
        )
        return [*range(self.systematic), *chance]


def further_series(check: str) -> list[str]:
    return [f"{check}_{kind}" for kind in KINDS]


def further_of(library: SpecLibrary, spec: Spec, check: str, dtypes: Sequence[str]) -> list[Further]:
    """The first dtype is taken for the main one, and so is every combination of dtypes.

    Of the others, only the floating ones get them.
    """
    main = {dtype for dtype in dtypes if dtype == dtypes[0] or is_combined(dtype)}
    kinds = dict(KINDS)
    # Corners are aimed at the bounds of the op's result.
    if CHECK_TRAITS[check].of_gradient:
        del kinds["corners"], kinds["classes"]
    elif not is_elementwise(library, spec):
        del kinds["classes"]
    return [
        Further(f"{check}_{name}", dtype, count, has_random=kind is not classes)
        for dtype in dtypes
        if dtype in main or dtype in FLOATS
        for name, kind in kinds.items()
        if (count := kind.count(spec, dtype in main))
    ]


def is_large(which: CaseId | Case) -> bool:
    return bool(which.seeds) if isinstance(which, Case) else which.series.endswith((LARGE_SUFFIX, "_corners"))


def is_of_classes(which: CaseId) -> bool:
    return which.series.endswith(CLASSES_SUFFIX)


def is_of_state(which: CaseId | Case) -> bool:
    return (
        bool(which.earlier or which.same_tensor)
        if isinstance(which, Case)
        else which.series.endswith("_state")
    )


def further_case(library: SpecLibrary, which: CaseId) -> Case:
    """Where the spec's rules admit no such case, it is a random one of the check's first series."""
    check, _, kind = which.series.partition("_")
    # A case that is cut from longer vectors has been checked with its group.
    case = classes.draw(library[which.op], which) if kind == "classes" else _checked_case(library, which)
    return case or valid_case(library, CaseId(which.seed, which.op, check, which.dtype, SPARE + which.index))


@np.errstate(all="ignore")
def _checked_case(library: SpecLibrary, which: CaseId) -> Case | None:
    spec, (check, _, kind) = library[which.op], which.series.partition("_")
    if CHECK_TRAITS[check].of_gradient:
        # These series draw a case once, and one with a low-bit result would have no gradient.
        low_bit = tuple(option for option in spec.options if option.partition("=")[2] in LOW_BIT_DTYPES)
        spec = library.without(spec.op, low_bit)[spec.op]
    case: Case | None = KINDS[kind].draw(spec, which)
    if case and CHECK_TRAITS[check].of_gradient:
        case = with_cotangents(case, which)
    if case:
        with suppress(UsageError):
            check_steps(library, spec.taking(case.given), case.inputs, case.attrs)
            return case
    return None
