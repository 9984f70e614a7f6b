op: dequantize_linear
doc: >-
  (x - x_zero_point) * x_scale. The scale and the zero point are scalars, vectors along `axis`, or have one
  element for each block of `block_size` along it. The last block may be short.
types:
  Q: [uint8, int8, uint16, int16, int32, uint4, int4, float8_e4m3fn, float8_e5m2, float4_e2m1fn]
  T: [float32, float16, bfloat16]
inputs:
  x: {dtype: Q}
  x_scale: {dtype: T}
  x_zero_point: {dtype: Q}
attrs:
  axis: {type: int, optional: true}
  block_size: {type: int, default: 0, optional: true}
requires:
  block_size_not_negative: block_size >= 0
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
  scales_match: >-
    shape(x_scale) == with_item(shape(x), axis, -(-shape(x)[axis] // block_size)) if block_size
    else shape(x_scale) in [[], [1]] or (given(axis) and shape(x_scale) == [shape(x)[axis]])
  zero_points_match: >-
    shape(x_zero_point) == shape(x_scale) or all(shape(each) in [[], [1]] for each in [x_scale, x_zero_point])
assumes:
  int32_and_floats_have_no_zero_point: >-
    (dtype(x) != 'int32' and not is_floating(x)) or all_within(x_zero_point, 0, 0)
  scale_is_fine_enough: dtype(x_scale) == 'float32' or dtype(x) not in ['uint16', 'int16']
outputs:
  y:
    dtype: T
    shape: shape(x)
draw:
  sizes: any_shape()
  axis: any_axis(len(sizes))
  block_size: one_of(0, 1, 2, 3, 16, 32, 32, 128) if given(axis) else none
  each: >-
    with_item(sizes, axis, -(-sizes[axis] // block_size)) if block_size
    else [sizes[axis]] if given(axis) else []
  x: any_levels(sizes)
  x_scale: any_level_scales(each, x)
  x_zero_point: integers(each, 0, 0) if dtype(x) == 'int32' else any_zero_points(each, x)
examples:
  - given: {x: [0, 3, 128, 255], x_scale: 0.5, x_zero_point: 128}
    expect: {y: [-64, -62.5, 0, 63.5]}
  - given: {x: [[1, 2, 3], [4, 8, 12]], x_scale: [0.5, 4], x_zero_point: [2, 10], axis: 0}
    expect: {y: [[-0.5, 0, 0.5], [-24, -8, 8]]}
  - given: {x: [[2, 4, 6]], x_scale: [[1, 3]], x_zero_point: [[0, 10]], axis: 1, block_size: 2}
    expect: {y: [[2, 4, -12]]}
  - dtype: int4+float32
    given: {x: [-8, 7], x_scale: 2, x_zero_point: 7}
    expect: {y: [-30, 0]}
  - dtype: float8_e4m3fn+float16
    given: {x: [0.5, -448], x_scale: 2, x_zero_point: 0}
    expect: {y: [1, -896]}
  - given: {x: [[1, 2]], x_scale: [1, 1], x_zero_point: [0, 0, 0], axis: 1}
    breaks: zero_points_match
