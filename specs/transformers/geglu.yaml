op: geglu
doc: The gated unit of T5's and Gemma's feed-forward layer, gelu(a) * b, or with `approximate` gelu_tanh(a) * b.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
attrs:
  approximate: {type: str, choices: [none, tanh], default: none, optional: true}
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
  gate: gelu_tanh(a) if approximate == 'tanh' else gelu(a)
  y: gate * b
gradient:
  # Beyond 25 the slope is 0 or 1 in every dtype, and the powers of a could overflow.
  near: clip(a, -25, 25)
  z: 0.7071067811865476 * near  # 1 / sqrt(2)
  t: tanh(0.7978845608028654 * near * (1 + 0.044715 * square(near)))  # sqrt(2 / pi)
  share: (1 + t if approximate == 'tanh' else either(erfc(-z), 1 + erf(z))) / 2
  # The slope of the share.
  density: >-
    0.3989422804014327
    * ((1 - square(t)) * (1 + 0.134145 * square(near)) if approximate == 'tanh' else exp(-square(z)))
  a: undefined_where(isinf(a), dy * b * (share + near * density))
  b: dy * gate
draw:
  a: tensor(any_shape())
  b: tensor(shape(a))
examples:
  - given: {a: [-1, 0, 1], b: [2, 2, 2], dy: [1, 1, 1]}
    expect: {y: [-0.317311, 0, 1.68269]}
    gradient: {a: [-0.166631, 1, 2.16663], b: [-0.158655, 0, 0.841345]}
  - given: {a: [1], b: [2], approximate: tanh, dy: [1]}
    expect: {y: [1.68238]}
    gradient: {a: [2.16593], b: [0.841192]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_fit
