op: acosh
doc: The inverse hyperbolic cosine, from 0 up; NaN below 1.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(x < 1, dy / either(sqrt(square(x) - 1), sinh(y)))
draw:
  x: tensor(any_shape(), low=1)
examples:
  - given: {x: [1.25], dy: [2]}
    expect: {y: [0.693147]}
    gradient: {x: [2.66667]}
  - given: {x: [1, 0, inf]}
    expect: {y: [0, nan, inf]}
