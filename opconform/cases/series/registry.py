"""The further series by name, and the cases that each has."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np

from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.degenerate import check_steps
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.series import classes, extreme, integers, large, pairs, small, state
from opconform.cases.series.corners import Corners
from opconform.cases.series.steered import with_cotangents
from opconform.reference.elementwise import is_elementwise
from opconform.results.checks import CHECK_TRAITS
from opconform.results.classes import CLASSES_SUFFIX
from opconform.spec.combinations import is_combined, parts
from opconform.spec.dtypes import FLOATS, INTEGERS, LOW_BIT_DTYPES
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


class Source(Protocol):
    """What draws a further series."""

    def count(self, spec: Spec, main: bool) -> int:
        """Its systematic cases, in the main dtype or in another."""

    def draw(self, spec: Spec, which: CaseId) -> Case | None: ...


def _is_main_or_floating(dtype: str, is_main: bool) -> bool:
    return is_main or dtype in FLOATS


def _starts_floating(dtype: str, is_main: bool) -> bool:
    return parts(dtype)[0] in FLOATS


def _is_other_integer(dtype: str, is_main: bool) -> bool:
    return dtype in INTEGERS and not is_main


@dataclass(frozen=True)
class Kind:
    """A further series."""

    source: Source
    comes_in: Callable[[str, bool], bool] = _is_main_or_floating
    is_large: bool = False
    # Whether its values are ones that no class of values would give in its shapes.
    is_about_values: bool = False
    # Otherwise it has only its systematic cases, however long the run.
    has_random: bool = True


# In the order that they run.
KINDS = {
    "small": Kind(small),
    "pairs": Kind(pairs),
    "state": Kind(state),
    "classes": Kind(classes, has_random=False),
    "large": Kind(large, is_large=True),
    "corners": Kind(Corners(in_layers=True), is_large=True, is_about_values=True),
    "extreme": Kind(extreme, _starts_floating, is_large=True, is_about_values=True, has_random=False),
    "integers": Kind(integers, _is_other_integer, is_large=True, has_random=False),
}
# A corner in every real layer is aimed at the bound of the op's result, and is slow.
GRADIENT_KINDS = {**KINDS, "corners": replace(KINDS["corners"], source=Corners(in_layers=False))}
REAL_SIZES_SUFFIX = "_large"
_LARGE_SUFFIXES = tuple(f"_{name}" for name, kind in KINDS.items() if kind.is_large)
_VALUE_SUFFIXES = tuple(f"_{name}" for name, kind in KINDS.items() if kind.is_about_values)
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
    """The first dtype is taken for the main one, and so is every combination of dtypes."""
    main = {dtype for dtype in dtypes if dtype == dtypes[0] or is_combined(dtype)}
    kinds = dict(_kinds_of(check))
    if CHECK_TRAITS[check].of_gradient or not is_elementwise(library, spec):
        del kinds["classes"]
    return [
        Further(f"{check}_{name}", dtype, count, kind.has_random)
        for dtype in dtypes
        for name, kind in kinds.items()
        if kind.comes_in(dtype, dtype in main) and (count := kind.source.count(spec, dtype in main))
    ]


def _kinds_of(check: str) -> dict[str, Kind]:
    return GRADIENT_KINDS if CHECK_TRAITS[check].of_gradient else KINDS


def is_large(which: CaseId | Case) -> bool:
    return bool(which.seeds) if isinstance(which, Case) else which.series.endswith(_LARGE_SUFFIXES)


def is_about_values(which: CaseId) -> bool:
    return which.series.endswith(_VALUE_SUFFIXES)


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
    case = _kinds_of(check)[kind].source.draw(spec, which)
    if case and CHECK_TRAITS[check].of_gradient:
        case = with_cotangents(case, which)
    if case:
        with suppress(UsageError):
            check_steps(library, spec.taking(case.given), case.inputs, case.attrs)
            return case
    return None
