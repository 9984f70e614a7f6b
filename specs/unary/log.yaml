op: log
doc: The natural logarithm; -inf at 0 and NaN below it.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(x < 0, dy / x)
draw:
  x: tensor(any_shape(), low=0)
examples:
  - given: {x: [1, 2], dy: [2, 2]}
    expect: {y: [0, 0.693147]}
    gradient: {x: [2, 1]}
  - given: {x: [0, -1, inf]}
    expect: {y: [-inf, nan, inf]}
