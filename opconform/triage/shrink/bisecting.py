"""The least length of a long dim at which a case still fails."""

from collections.abc import Callable, Sequence

from opconform.cases.case import Case
from opconform.triage.shrink.reshaping import Dim

# Shorter dims are left to the plain steps.
LONG = 32
# Rules may ask for a multiple of some block, so this many lengths in a row are tried for a valid one.
VALID_TRIES = 32


def bisect(
    case: Case,
    dims: Sequence[Dim],
    at_length: Callable[[int], Case | None],
    keeps: Callable[[Case], bool],
) -> None:
    """Offers shorter cases to `keeps`, which says whether each still fails.

    `dims` change together. `at_length` gives None where the rules refuse a length.
    """
    lengths_now = {case.inputs[position].shape[axis] for position, axis in dims}
    passes, fails = LONG // 2, max(lengths_now)
    if fails <= LONG or len(lengths_now) > 1:
        return
    while fails - passes > 1:
        # Short cases are cheap, so it doubles until one fails. An odd length has a tail for every tile.
        middle = min(2 * (passes - passes % 2) + 1, (passes + fails) // 2)
        lengths = range(middle, min(middle + VALID_TRIES, fails))
        length, shorter = next(((n, found) for n in lengths if (found := at_length(n))), (0, None))
        if shorter is None and len(lengths) == VALID_TRIES:
            break
        if shorter is None:
            fails = middle
        elif keeps(shorter):
            fails = length
        else:
            passes = length
