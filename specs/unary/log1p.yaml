op: log1p
doc: log(1 + x), accurate for tiny x too; -inf at -1 and NaN below it.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(x < -1, dy / (1 + x))
draw:
  x: tensor(any_shape(), low=-1)
examples:
  - given: {x: [1, 1e-10], dy: [2, 2]}
    expect: {y: [0.693147, 1e-10]}
    gradient: {x: [1, 2]}
  - given: {x: [-1, -2]}
    expect: {y: [-inf, nan]}
