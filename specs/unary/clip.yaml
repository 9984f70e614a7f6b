op: clip
doc: >-
  x limited to the range from min to max; NaN for NaN. At either end, the gradient may be anything from 0 to
  dy.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  min: {type: scalar}
  max: {type: scalar}
assumes:
  bounds_in_order: min <= max
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: minimum(maximum(x, min), max)
gradient:
  x: where((x < min) | (x > max), 0, where((x > min) & (x < max), dy, between(0, dy)))
draw:
  # Libraries have kernels of their own for 0 to 6 and -1 to 1.
  ends: >-
    one_of([0, 0, 6, 6], [-1, 0, 1, 1], [-4, 0, 0, 4], [-4, 0, 0, 4], [1, 2, 2, 100], [-100, 0, -1, 0], [3, 3, 3, 3])
  x: tensor(any_shape())
  min: any_scalar(x, ends[0], ends[1])
  max: any_scalar(x, ends[2], ends[3])
examples:
  - given: {x: [-3, 0.5, 4], min: -1, max: 2, dy: [5, 6, 7]}
    expect: {y: [-1, 0.5, 2]}
    gradient: {x: [0, 6, 0]}
  - given: {x: [nan, inf], min: 0, max: 1}
    expect: {y: [nan, 1]}
  - dtype: int32
    given: {x: [-5, 1, 9], min: 0, max: 6}
    expect: {y: [0, 1, 6]}
