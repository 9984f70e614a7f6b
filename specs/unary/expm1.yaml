op: expm1
doc: exp(x) - 1, accurate for tiny x too.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * either(exp(x), y + 1)
examples:
  - given: {x: [1, 1e-10], dy: [2, 2]}
    expect: {y: [1.71828, 1e-10]}
    gradient: {x: [5.43656, 2]}
  - given: {x: [-inf, inf]}
    expect: {y: [-1, inf]}
