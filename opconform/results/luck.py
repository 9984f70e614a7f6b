"""Whether two samples differ by more than chance."""

import math

# How unlikely a difference must be, given that two full runs have tens of thousands of shares to compare.
LUCK = 1e-7


def rose(before: int, out_of_before: int, after: int, out_of_after: int) -> bool:
    """Whether a share is higher than luck explains, by a likelihood-ratio test."""
    if after * out_of_before <= before * out_of_after:
        return False
    pooled = (before + after) / (out_of_before + out_of_after)
    surprise = sum(
        count * math.log(count / (out_of * share))
        for some, out_of in ((before, out_of_before), (after, out_of_after))
        for count, share in ((some, pooled), (out_of - some, 1 - pooled))
        if count > 0 and share > 0
    )
    return surprise > -math.log(LUCK)
