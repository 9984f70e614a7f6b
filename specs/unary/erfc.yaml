op: erfc
doc: 1 - erf(x), accurate for large x too.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: -dy * 1.1283791670955126 * exp(-square(x))  # 2 / sqrt(pi)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [1, 0.157299]}
    gradient: {x: [-2.25676, -0.830215]}
  - given: {x: [5, -inf, inf]}
    expect: {y: [1.53746e-12, 2, 0]}
