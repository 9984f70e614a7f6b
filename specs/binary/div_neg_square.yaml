op: div_neg_square
doc: -a / b², the derivative of a / b with respect to b.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  same_shape: shape(a) == shape(b)
outputs:
  y:
    dtype: T
    shape: shape(a)
define:
  y: -a / (b * b)
gradient:
  a: div_neg_square(dy, b)
  b: -2 * dy * y / b
examples:
  - given: {a: [1, 8], b: [2, -4]}
    expect: {y: [-0.25, -0.5]}
  - given: {a: [1, 8], b: [2]}
    breaks: same_shape
