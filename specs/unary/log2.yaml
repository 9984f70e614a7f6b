op: log2
doc: The logarithm to base 2; -inf at 0 and NaN below it.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(x < 0, dy / (x * 0.6931471805599453))  # log(2)
draw:
  x: tensor(any_shape(), low=0)
examples:
  - given: {x: [1, 8], dy: [2, 2]}
    expect: {y: [0, 3]}
    gradient: {x: [2.88539, 0.360674]}
  - given: {x: [0, -1, inf]}
    expect: {y: [-inf, nan, inf]}
