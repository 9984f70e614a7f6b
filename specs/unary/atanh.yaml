op: atanh
doc: The inverse hyperbolic tangent; infinite at -1 and 1, and NaN beyond them.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(abs(x) > 1, dy / (1 - square(x)))
draw:
  x: tensor(any_shape(), low=-1, high=1)
examples:
  - given: {x: [0, 0.6], dy: [2, 2]}
    expect: {y: [0, 0.693147]}
    gradient: {x: [2, 3.125]}
  - given: {x: [-1, 2]}
    expect: {y: [-inf, nan]}
