"""The ends and the step of a range of numbers."""

from opconform.cases.drawing import Draw, drawing
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES

# Every floating dtype holds these, so a range can end exactly on its stop.
EXACT_STEPS = (1, 1, 1, 2, 3, 0.5, 0.25, 1.5)
INEXACT_STEPS = (0.1, 0.3, 0.01, 1.7)


@drawing
def any_range(draw: Draw, length: int) -> tuple[float, float, float]:
    """The start, the stop and the step of about so many numbers. The step may be negative."""
    sign = draw.pick((1, 1, -1))
    if draw.dtype not in FLOATS:
        return _integer_range(draw, length, sign)
    start = draw.pick((0, 0, 1, -3, 2.5, -0.75, 100))
    if draw.pick((True, True, False)):
        step, short = sign * draw.pick(EXACT_STEPS), draw.pick((0, 0, 0.5))
    else:
        step, short = sign * draw.pick(INEXACT_STEPS), 0.5
        start += draw.pick((0, 1)) * draw.random.random()
    # With no number to give, the stop sometimes lies behind the start.
    steps = length - short if length else draw.pick((0, -2.5))
    return start, start + steps * step, step


def _integer_range(draw: Draw, length: int, sign: int) -> tuple[int, int, int]:
    least, most = INTEGER_RANGES[draw.dtype]
    kind, step = draw.pick(("small", "small", "small", "far", "whole")), draw.pick((1, 1, 1, 2, 3, 7))
    if kind == "whole" and length and not draw.plain:
        # The distance between the ends is more than the dtype holds.
        ends = (least + 1, most - 1)[::sign]
        return ends[0], ends[1], sign * min((most - least) // length + 1, most)
    # Far from zero, a float cannot tell neighbours apart.
    start = -sign * (most - 5) if kind == "far" and not draw.plain else draw.pick((0, 0, 1, -3, 10))
    distance = length * step - draw.random.randrange(step) if length else draw.pick((0, -2))
    return start, min(max(start + sign * distance, least), most), sign * step
