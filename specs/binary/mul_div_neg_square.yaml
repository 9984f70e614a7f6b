op: mul_div_neg_square
doc: -a·b / c², the gradient of b / c with respect to c when a is the incoming gradient.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
  c: {dtype: T}
requires:
  same_shape: shape(a) == shape(b) == shape(c)
outputs:
  y:
    dtype: T
    shape: shape(a)
define:
  y: -a * b / (c * c)
gradient:
  a: mul_div_neg_square(dy, b, c)
  b: mul_div_neg_square(dy, a, c)
  c: -2 * dy * y / c
examples:
  - given: {a: [1, 2], b: [3, 4], c: [2, -4]}
    expect: {y: [-0.75, -0.5]}
