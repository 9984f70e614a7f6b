op: quantize_linear
doc: >-
  x / y_scale, rounded to the nearest, plus y_zero_point, and saturated to the range of that one's dtype. The
  scale and the zero point are scalars, vectors along `axis`, or have one element for each block of
  `block_size` along it. The last block may be short. To float8 or float4, the quotient is `cast`, with
  `saturate`. NaN has no right answer as an integer, and nor has a scale that is not positive and finite.
types:
  T: [float32, float16, bfloat16]
  Q: [uint8, int8, uint16, int16, uint4, int4, float8_e4m3fn, float8_e5m2, float4_e2m1fn]
inputs:
  x: {dtype: T}
  y_scale: {dtype: T}
  y_zero_point: {dtype: Q}
attrs:
  axis: {type: int, optional: true}
  block_size: {type: int, default: 0, optional: true}
  saturate: {type: bool, default: true, optional: true}
requires:
  block_size_not_negative: block_size >= 0
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
  scales_match: >-
    shape(y_scale) == with_item(shape(x), axis, -(-shape(x)[axis] // block_size)) if block_size
    else shape(y_scale) in [[], [1]] or (given(axis) and shape(y_scale) == [shape(x)[axis]])
  zero_points_match: >-
    shape(y_zero_point) == shape(y_scale) or all(shape(each) in [[], [1]] for each in [y_scale, y_zero_point])
assumes:
  floats_have_no_zero_point: not is_floating(y_zero_point) or all_within(y_zero_point, 0, 0)
  scale_is_fine_enough: dtype(x) == 'float32' or dtype(y_zero_point) not in ['uint16', 'int16']
outputs:
  y:
    dtype: Q
    shape: shape(x)
conventions:
  rounding:
    half_even: A half goes to the even neighbour, as in ONNX and PyTorch.
    half_away: A half goes away from zero, as in C's round and gemmlowp.
    half_up: A half goes upward, as when a half is added before a shift.
  zero_point_added:
    after_rounding: The quotient is rounded, as in ONNX.
    before_rounding: The sum is rounded. Only a tie tells the two apart.
draw:
  sizes: any_shape()
  axis: any_axis(len(sizes))
  block_size: one_of(0, 1, 2, 3, 16, 32, 32, 128) if given(axis) else none
  each: >-
    with_item(sizes, axis, -(-sizes[axis] // block_size)) if block_size
    else [sizes[axis]] if given(axis) else []
  y_zero_point: any_zero_points(each)
  saturate: one_of(false, true)
  y_scale: any_level_scales(each, y_zero_point)
  x: any_reals(sizes, y_scale, y_zero_point, axis, block_size)
examples:
  - given: {x: [0, 2.5, -3.5, 1000, -inf], y_scale: 2, y_zero_point: 128}
    expect: {y: [128, 129, 126, 255, 0]}
  - conventions: {rounding: half_even, zero_point_added: after_rounding}
    given: {x: [-3, -1, 1, 3], y_scale: 2, y_zero_point: 11}
    expect: {y: [9, 11, 11, 13]}
  - conventions: {rounding: half_away, zero_point_added: after_rounding}
    given: {x: [-3, -1, 1, 3], y_scale: 2, y_zero_point: 11}
    expect: {y: [9, 10, 12, 13]}
  - conventions: {rounding: half_even, zero_point_added: before_rounding}
    given: {x: [-3, -1, 1, 3], y_scale: 2, y_zero_point: 11}
    expect: {y: [10, 10, 12, 12]}
  - given: {x: [[1, 2, 3], [4, 8, 12]], y_scale: [0.5, 4], y_zero_point: [10, 20], axis: 0}
    expect: {y: [[12, 14, 16], [21, 22, 23]]}
  - given: {x: [[2, 4, 6]], y_scale: [[1, 3]], y_zero_point: [[0, 10]], axis: 1, block_size: 2}
    expect: {y: [[2, 4, 12]]}
  - dtype: float32+int4
    given: {x: [-30, -5, 4.4, 13], y_scale: 2.5, y_zero_point: 3}
    expect: {y: [-8, 1, 5, 7]}
  - dtype: float32+float8_e4m3fn
    given: {x: [1, 200, 100000], y_scale: 2, y_zero_point: 0}
    expect: {y: [0.5, 96, 448]}
  - dtype: float32+float8_e5m2
    given: {x: [200, 1000000], y_scale: 2, y_zero_point: 0, saturate: false}
    expect: {y: [96, inf]}
  - given: {x: [[1, 2, 3]], y_scale: [1, 1], y_zero_point: [0, 0], axis: 1}
    breaks: scales_match
