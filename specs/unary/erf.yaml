op: erf
doc: The error function.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * 1.1283791670955126 * exp(-square(x))  # 2 / sqrt(pi)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 0.842701]}
    gradient: {x: [2.25676, 0.830215]}
  - given: {x: [-inf]}
    expect: {y: [-1]}
