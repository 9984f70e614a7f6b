op: quantize_multiplier
doc: >-
  A real scale as `fixed_point_multiply` takes it. The multiplier is at least 2^30 and below 2^31, and
  multiplier * 2^(shift - 31) is the nearest such number to the scale. A half goes upward.
types:
  T: [float32, float64]
inputs:
  scale: {dtype: T}
assumes:
  shift_in_range: all_within(scale, 2 ** -31, 2 ** 29)
outputs:
  multiplier:
    dtype: int32
    shape: shape(scale)
  shift:
    dtype: int32
    shape: shape(scale)
draw:
  scale: any_multipliers(any_shape())
examples:
  - given: {scale: [0.5, 0.1875, 6]}
    expect: {multiplier: [1073741824, 1610612736, 1610612736], shift: [0, -2, 3]}
  - dtype: float64
    given: {scale: [0.1, 0.9999999999]}
    expect: {multiplier: [1717986918, 1073741824], shift: [-3, 1]}
