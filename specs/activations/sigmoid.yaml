op: sigmoid
doc: 1 / (1 + exp(-x)), accurate for very negative x too.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: exp(minimum(x, 0)) / (1 + exp(-abs(x)))
gradient:
  x: dy * y * (1 - y)
examples:
  - given: {x: [0, 1, -1000, 1000], dy: [2, 2, 2, 2]}
    expect: {y: [0.5, 0.731059, 0, 1]}
    gradient: {x: [0.5, 0.393224, 0, 0]}
  - given: {x: [-20, -inf, inf, nan]}
    expect: {y: [2.06115e-9, 0, 1, nan]}
