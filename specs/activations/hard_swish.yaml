op: hard_swish
doc: x * relu6(x + 3) / 6. At -3 and 3, the gradient may be anything between its two sides.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  # Some kernels divide before they clip and some after, so the bound allows for both.
  y: x * clip(x / 3 + 1, 0, 2) / 2
gradient:
  inner: dy * (x / 3 + 0.5)
  outer: where(x > 0, dy, 0)
  x: where(abs(x) < 3, inner, where(abs(x) > 3, outer, between(inner, outer)))
draw:
  x: tensor_with(any_shape(), [-3, 3])
examples:
  - given: {x: [-4, -1.5, 1.5, 4], dy: [2, 2, 2, 2]}
    expect: {y: [0, -0.375, 1.125, 4]}
    gradient: {x: [0, 0, 2, 2]}
  - given: {x: [nan, inf]}
    expect: {y: [nan, inf]}
