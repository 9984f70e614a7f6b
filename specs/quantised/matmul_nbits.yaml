op: matmul_nbits
doc: >-
  a times weights that are quantised in blocks, plus a bias: y[..., n] is the sum over k of a[..., k] *
  (level[n, k] - zero point) * scale. This is ONNX Runtime's MatMulNBits. b has the shape (outputs, blocks,
  block_size * bits / 8). With 4 bits a byte holds two levels, the first in its low half. The last block may
  have unused levels. scales has the shape (outputs, blocks), and zero_points is packed as b is, with each row
  padded to whole bytes. Left out, the zero point is 2^(bits - 1). A row of a that holds an infinity has no
  right answer, and nor has an output with a scale that is not finite.
types:
  T: [float32, float16, bfloat16]
inputs:
  a: {dtype: T}
  b: {dtype: uint8}
  scales: {dtype: T}
  zero_points: {dtype: uint8, optional: true}
  bias: {dtype: T, optional: true}
attrs:
  block_size: {type: int}
  bits: {type: int, default: 4, optional: true}
requires:
  not_a_scalar: rank(a) >= 1
  weights_match: >-
    rank(b) == 3 and shape(b)[1:] == [-(-shape(a)[-1] // block_size), block_size * bits // 8]
  one_scale_per_block: shape(scales) == shape(b)[:2]
  one_zero_point_per_block: >-
    not given(zero_points) or shape(zero_points) == [shape(b)[0], -(-shape(b)[1] * bits // 8)]
  one_bias_per_output: not given(bias) or shape(bias) == shape(b)[:1]
assumes:
  usual_bits: bits in [4, 8]
  usual_block_size: block_size in [16, 32, 64, 128, 256]
  has_weights: size(b) > 0
outputs:
  y:
    dtype: T
    shape: "[*shape(a)[:-1], shape(b)[0]]"
draw:
  bits: one_of(8, 8, 8, 4)
  block_size: one_of(16, 32, 32, 32, 64, 128, 256)
  rows: any_length()
  outputs: any_length()
  length: any_length()
  # A short length counts blocks, so that most cases have several. One case in three ends in a short block.
  whole: block_size * (length if length < 8 else -(-length // block_size))
  terms: one_of(whole, whole, one_of(whole - 3, length, length, outputs))
  blocks: -(-terms // block_size)
  a: tensor([*one_of([rows], [rows], [rows], [1, rows], [2, rows], [1], []), terms])
  b: integers([outputs, blocks, block_size * bits // 8], 0, 255)
  # Symmetric quantisers give a block's scale the sign of its largest weight.
  scales: tensor([outputs, blocks], one_of(0.03, 0.03, -2) / 2 ** bits, 2 / 2 ** bits)
  zero_points: integers([outputs, -(-blocks * bits // 8)], 0, 255)
  bias: tensor([outputs])
examples:
  # The first row's levels are 1, 2, 15 and 0, less 8. The second's are 8, 9, 9 and 8.
  - given:
      {a: [[1, 10, 100, 1000]], b: [[[33, 15, 0, 0, 0, 0, 0, 0]], [[152, 137, 7, 7, 7, 7, 7, 7]]],
       scales: [[0.5], [2]], block_size: 16}
    expect: {y: [[-3683.5, 220]]}
  # Two blocks, whose zero points are 1 and 2.
  - given:
      {a: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 3],
       b: [[[5, 0, 0, 0, 0, 0, 0, 64], [9, 0, 0, 0, 0, 0, 0, 0]]], scales: [[1, 10]], zero_points: [[33]],
       bias: [0.5], block_size: 16}
    expect: {y: [220.5]}
  - given:
      {a: [[1, 10]], b: [[[255, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]], scales: [[2]], bits: 8,
       block_size: 16}
    expect: {y: [[-2306]]}
  - given: {a: [[1, 2]], b: [[[0, 0, 0, 0, 0, 0, 0, 0]]], scales: [[1, 1]], block_size: 16}
    breaks: one_scale_per_block
