op: swiglu
doc: The gated unit of Llama's feed-forward layer, silu(a) * b. With alpha, the gate is a * sigmoid(alpha * a).
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
attrs:
  alpha: {type: float, optional: true}
requires:
  shapes_fit: broadcastable(shape(a), shape(b))
assumes:
  # A kernel that is made of elementwise steps broadcasts.
  same_shape: shape(a) == shape(b)
outputs:
  y:
    dtype: T
    shape: shape(a)
define:
  z: alpha * a if given(alpha) else a
  share: sigmoid(z)
  gate: a * share
  y: gate * b
gradient:
  # Beyond 40, share rounds to 1 in every dtype, and z would scale up the allowance for cancelling.
  rest: where(z > 40, exp(-z), 1 - share)
  dgate: dy * b
  a: dgate * share + dgate * z * share * rest
  b: dy * gate
draw:
  a: tensor(any_shape())
  b: tensor(shape(a))
  alpha: one_of(1.702, 0.5, any_float(0.25, 3))
examples:
  - given: {a: [0, 1], b: [3, 2], dy: [2, 1]}
    expect: {y: [0, 1.46212]}
    gradient: {a: [3, 1.85534], b: [0, 0.731059]}
  - given: {a: [2], b: [-1], alpha: 0.5}
    expect: {y: [-1.46212]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_fit
