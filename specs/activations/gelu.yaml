op: gelu
doc: x times the standard normal distribution function of x, computed with erf.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  z: x * 0.7071067811865476  # 1 / sqrt(2)
  # Kernels may let 1 + erf(z) cancel, but far out x would scale that allowance up without limit.
  tail: erfc(-z)
  share: where(x < -40, tail, either(tail, 1 + erf(z))) / 2
  y: x * share
gradient:
  density: 0.3989422804014327 * exp(-square(x) / 2)  # 1 / sqrt(2 pi)
  x: dy * (share + x * density)
examples:
  - given: {x: [-1, 0, 1], dy: [2, 2, 2]}
    expect: {y: [-0.158655, 0, 0.841345]}
    gradient: {x: [-0.166631, 1, 2.16663]}
  - given: {x: [-1e18, 1e18], dy: [2, 2]}
    expect: {y: [0, 1e18]}
    gradient: {x: [0, 2]}
