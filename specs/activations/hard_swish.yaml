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
  line: x / 3 + 1
  # Some kernels divide before they clip and some after, so the bound allows for both.
  y: x * clip(line, 0, 2) / 2
gradient:
  # line is rounded, so at a kink or just beside it, either side passes.
  x: where(line <= 0, 0, where(line >= 2, dy, dy * (x / 3 + 0.5)))
draw:
  x: tensor_with(any_shape(), [-3, 3])
examples:
  - given: {x: [-4, -1.5, 1.5, 4], dy: [2, 2, 2, 2]}
    expect: {y: [0, -0.375, 1.125, 4]}
    gradient: {x: [0, 0, 2, 2]}
  - given: {x: [nan, inf]}
    expect: {y: [nan, inf]}
