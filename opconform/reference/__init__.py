"""The reference: the right answer to a case, and the interval that a correct kernel may land in.

A `value.Value` is a tensor in float64 with a low and a high end for each element. `primitives/` computes the
basic ops on Values, and each inexact one widens the interval by its own error (`bounds`). Any other op is its
spec's formula run on those, so its bound follows from its steps and no op has a tolerance of its own.
`engine` is the way in, with `forward` and `gradient`.
"""
