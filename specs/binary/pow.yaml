op: pow
doc: >-
  a to the power b, with the special cases of C's pow: anything to the power 0 is 1, and a negative base
  with a fractional exponent gives NaN. An integer power has no right answer if it overflows or its exponent
  is negative.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
gradient:
  # b - 1 is rounded, so the sign of a ** (b - 1) is taken from b itself.
  power: abs(a) ** (b - 1) * where(a < 0, -pow(-1, b), 1)
  a: undefined_where((a < 0) & (b - 1 >= b), dy * b * power)
  b: where((a == 0) & (b > 0), 0, dy * y * log(a))
draw:
  shapes: any_broadcast()
  exponents: one_of("any", "moderate", "whole", "common")
  a: tensor(shapes[0], low=0) if exponents in ["any", "moderate"] else tensor(shapes[0])
  common: one_of(2, 2, 3, 1, 0, 0.5, -0.5, -1, -2) if is_floating(a) else one_of(2, 3, 1, 0)
  least: -4 if is_floating(a) else 0
  b: >-
    filled(shapes[1], common) if exponents == "common"
    else integers(shapes[1], least, 7) if exponents == "whole"
    else tensor(shapes[1], low=least, high=4) if exponents == "moderate" or not is_floating(a)
    else tensor(shapes[1])
examples:
  - given: {a: [2, 4], b: [3, 0.5], dy: [1, 1]}
    expect: {y: [8, 2]}
    gradient: {a: [12, 0.25], b: [5.54518, 2.77259]}
  - given: {a: [-2, 0], b: [3, 2], dy: [1, 1]}
    expect: {y: [-8, 0]}
    gradient: {a: [12, 0]}
  - given: {a: [-2, 0, nan, 0, 1], b: [0.5, 0, 0, -1, nan]}
    expect: {y: [nan, 1, 1, inf, 1]}
  - dtype: int32
    given: {a: [-3, 3, 0], b: [3, 19, 0]}
    expect: {y: [-27, 1162261467, 1]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
