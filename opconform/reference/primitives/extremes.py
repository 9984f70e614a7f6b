"""Who gets the gradient of a maximum or minimum that several elements share."""

import numpy as np

from opconform.reference.bounds import QUOTIENT, widened
from opconform.reference.registry import helper
from opconform.reference.structure import gathered_flags
from opconform.reference.value import UNJUDGED, Mode, Value, add_flag


@helper
def winners_share(mode: Mode, wins: Value, like: Value, axes: tuple[int, ...], variant: str) -> Value:
    """Each element's share, in the dtype of `like`, among those for which `wins` holds along `axes`.

    The variant is first, last (both in row-major order), split or all.
    """

    def add_up(array: np.ndarray) -> np.ndarray:
        return array.sum(axes, keepdims=True)

    flags = add_flag(gathered_flags(add_up, wins), UNJUDGED, np.asarray(add_up(wins.low != wins.high) > 0))
    if variant == "split":
        share = np.asarray(wins.data / np.maximum(add_up(wins.data), 1))
        return widened(mode, like.dtype, share, share, share, flags, QUOTIENT)
    chosen = wins.data
    if variant != "all":
        order = np.arange(1, chosen.size + 1).reshape(wins.shape)
        rank = np.where(chosen, order if variant == "last" else chosen.size + 1 - order, 0)
        chosen = chosen & (rank == rank.max(axes, keepdims=True, initial=0))
    return Value(like.dtype, np.asarray(chosen, np.float64), flags=flags)
