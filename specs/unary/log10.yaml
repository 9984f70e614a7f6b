op: log10
doc: The logarithm to base 10; -inf at 0 and NaN below it.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: undefined_where(x < 0, dy / (x * 2.302585092994046))  # log(10)
draw:
  x: tensor(any_shape(), low=0)
examples:
  - given: {x: [1, 100], dy: [2, 2]}
    expect: {y: [0, 2]}
    gradient: {x: [0.868589, 0.00868589]}
  - given: {x: [0, -1, inf]}
    expect: {y: [-inf, nan, inf]}
