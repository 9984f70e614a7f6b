op: acos
doc: The inverse cosine, from 0 to pi; NaN outside -1 to 1.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: -dy / sqrt(1 - square(x))
draw:
  x: tensor(any_shape(), low=-1, high=1)
examples:
  - given: {x: [0, 0.6], dy: [2, 2]}
    expect: {y: [1.57080, 0.927295]}
    gradient: {x: [-2, -2.5]}
  - given: {x: [-1, 1, 2]}
    expect: {y: [3.14159, 0, nan]}
