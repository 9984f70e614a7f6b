op: gelu_tanh
doc: The approximation of gelu by x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3))) / 2.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  # Beyond 25, share is 0 or 1 in every dtype, and the cube could overflow.
  near: clip(x, -25, 25)
  z: 0.7978845608028654 * near * (1 + 0.044715 * square(near))  # sqrt(2 / pi)
  t: tanh(z)
  # Kernels may let 1 + t cancel, but far out x would scale that allowance up without limit.
  share: where(x < -25, exp(2 * z), (1 + t) / 2)
  y: x * share
gradient:
  # Beyond 8, t rounds to -1 or 1 in every dtype, and 1 - t * t needs no allowance for cancelling.
  flatness: where(abs(x) > 8, 4 * exp(-2 * abs(z)), 1 - square(t))
  steepness: 0.7978845608028654 * (1 + 0.134145 * minimum(square(x), 625))
  x: dy * (share + near * flatness * steepness / 2)
examples:
  - given: {x: [-1, 0, 1], dy: [2, 2, 2]}
    expect: {y: [-0.158808, 0, 0.841192]}
    gradient: {x: [-0.165928, 1, 2.16593]}
  - given: {x: [-1e18, 1e18], dy: [2, 2]}
    expect: {y: [0, 1e18]}
    gradient: {x: [0, 2]}
