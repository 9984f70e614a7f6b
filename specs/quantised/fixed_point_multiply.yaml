op: fixed_point_multiply
doc: >-
  x * multiplier * 2^(shift - 31), rounded to an integer: the requantisation of kernels without floating
  point, which gemmlowp and nnacl call MultiplyByQuantizedMultiplier. The multiplier and the shift broadcast
  to x. There is no right answer where x * 2^shift overflows int32.
types:
  T: [int32]
inputs:
  x: {dtype: T}
  multiplier: {dtype: T}
  shift: {dtype: T}
requires:
  scales_broadcast: broadcasts_to(shape(multiplier), shape(x)) and broadcasts_to(shape(shift), shape(x))
assumes:
  multiplier_not_negative: all_within(multiplier, 0, 2 ** 31 - 1)
  shift_in_range: all_within(shift, -31, 30)
outputs:
  y:
    dtype: T
    shape: shape(x)
conventions:
  fixed_point_rounding:
    twice: >-
      The product is rounded with a half upward, and its right shift with a half away from zero, as in
      gemmlowp.
    twice_upward: Both are rounded with a half upward, as by Arm's SQRDMULH and SRSHL.
    once: Only the result is rounded, with a half upward.
draw:
  sizes: any_shape()
  each: one_of([], [], sizes[-1:])
  bits: one_of(5, 12, 20, 31)
  x: any_levels(sizes) if bits == 31 else integers(sizes, -2 ** bits, 2 ** bits)
  half: 2 ** 30
  top: 2 ** 31 - 1
  # Most are normalised. A half and three quarters give ties.
  ends: >-
    one_of([half, top], [half, top], [half, top], [half, half], [3 * half // 2] * 2, [top, top], [0, top], [0,
    30])
  multiplier: integers(each, ends[0], ends[1])
  most: one_of(0, -1, -2, 6 - bits, 2 - bits, min(4, 31 - bits))
  shift: integers(each, most - one_of(0, 2), most)
examples:
  - given: {x: [100, -100, 7], multiplier: 1610612736, shift: -2}
    expect: {y: [19, -19, 1]}
  - given: {x: [[3, 3]], multiplier: [1073741824, 2147483647], shift: [2, 0]}
    expect: {y: [[6, 3]]}
  - conventions: {fixed_point_rounding: twice}
    given: {x: [-6, -2, 1, 2], multiplier: 1073741824, shift: -1}
    expect: {y: [-2, -1, 1, 1]}
  - conventions: {fixed_point_rounding: twice_upward}
    given: {x: [-6, -2, 1, 2], multiplier: 1073741824, shift: -1}
    expect: {y: [-1, 0, 1, 1]}
  - conventions: {fixed_point_rounding: once}
    given: {x: [-6, -2, 1, 2], multiplier: 1073741824, shift: -1}
    expect: {y: [-1, 0, 0, 1]}
