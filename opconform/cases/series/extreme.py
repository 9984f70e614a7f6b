"""Long rows of values that are far from zero, or not finite.

A kernel's code for long rows may leave out what its code for short ones has: the subtraction of the maximum,
a second pass for the variance, or a wide accumulator. The mild values of the large cases need none of those.
"""

from functools import lru_cache

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.series.large import LONG, VOCABULARY, case_for, long_rows
from opconform.cases.series.sizes import Goal
from opconform.spec.combinations import parts
from opconform.spec.dtypes import HALF_FLOATS
from opconform.spec.model import Spec

# Around these, the dtype still tells dozens of values apart within a span of 4. Only bfloat16 has fewer.
CENTRE = 10_000
HALF_CENTRE = 100
# In float32, exp overflows from 89.
REACH = 100
# No seed stands for NaN or infinity, so such a row is listed in a case file.
LISTED_LENGTH = 259


def count(spec: Spec, main: bool) -> int:
    return len(_goals(spec, CENTRE, main))


def draw(spec: Spec, which: CaseId) -> Case | None:
    goals = _goals(spec, HALF_CENTRE if parts(which.dtype)[0] in HALF_FLOATS else CENTRE, True)
    return case_for(spec, which, goals[which.index]) if which.index < len(goals) else None


@lru_cache(maxsize=1024)
def _goals(spec: Spec, centre: int, main: bool) -> list[Goal]:
    goals = [
        *long_rows(spec, LONG, values="far_above", span=(centre - 2, centre + 2), stretched=True),
        *long_rows(spec, LONG, values="far_below", span=(-centre - 2, -centre + 2)),
        # The maximum comes last, and is far above all before it.
        *long_rows(spec, LONG, values="positive", span=(REACH / 2, REACH), tail=4),
        *long_rows(spec, LISTED_LENGTH, values="infinite"),
        *long_rows(spec, LISTED_LENGTH, values="nan"),
    ]
    return goals + long_rows(spec, VOCABULARY, span=(-REACH, REACH)) if main else goals
