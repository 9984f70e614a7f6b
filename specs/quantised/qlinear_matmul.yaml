op: qlinear_matmul
doc: >-
  `matmul_integer`, requantised to y_scale and y_zero_point. A scale has the shape of its zero point: a
  scalar, or one element for each row of a or each column of b.
types:
  A: [uint8, int8]
  B: [int8, uint8]
  S: [float32, float16]
inputs:
  a: {dtype: A}
  a_scale: {dtype: S}
  a_zero_point: {dtype: A}
  b: {dtype: B}
  b_scale: {dtype: S}
  b_zero_point: {dtype: B}
  y_scale: {dtype: S}
  y_zero_point: {dtype: A}
requires:
  not_scalars: rank(a) >= 1 and rank(b) >= 1
  inner_sizes_match: shape(a)[-1] == shape(b)[-2 if rank(b) > 1 else 0]
  batches_broadcast: broadcastable(shape(a)[:-2], shape(b)[:-2])
  one_scale_per_row: >-
    all(shape(each) in [[], [1], shape(a)[-2:-1], [*shape(a)[:-1], 1]] for each in [a_scale, a_zero_point])
  one_scale_per_column: >-
    all(shape(each) in [[], [1]] or (rank(b) > 1 and shape(each) in [shape(b)[-1:], with_item(shape(b), -2,
    1)])
    for each in [b_scale, b_zero_point])
  one_output_scale: all(shape(each) in [[], [1]] for each in [y_scale, y_zero_point])
assumes:
  vectors_have_one_scale: min(rank(a), rank(b)) > 1 or size(a_scale) == size(b_scale) == 1
  scales_positive: all(0 < scale < inf for scale in [*values(a_scale), *values(b_scale), *values(y_scale)])
extensions:
  per_row: any(shape(each) not in [[], [1]] for each in [a_scale, a_zero_point])
outputs:
  y:
    dtype: A
    shape: >-
      [*broadcast_shapes(shape(a)[:-2], shape(b)[:-2]), *shape(a)[-2:-1],
      *(shape(b)[-1:] if rank(b) > 1 else [])]
define:
  sums: cast(matmul_integer(a, b, a_zero_point=a_zero_point, b_zero_point=b_zero_point), 'float32')
  rows: a_scale if rank(a_scale) > 1 and size(a_scale) != 1 else per_element(a_scale, shape(a), -2)
  columns: b_scale if size(b_scale) != 1 else reshape(b_scale, [])
  real: sums * cast(rows, 'float32') * cast(columns, 'float32')
  y: quantize_linear(real, cast(y_scale, 'float32'), y_zero_point)
draw:
  shapes: any_matmul_shapes()
  a: any_levels(shapes[0])
  b: any_levels(shapes[1])
  each: shape(b)[1:] if rank(b) <= 2 else with_item(shape(b), -2, 1)
  columns: "[] if rank(a) == 1 else each if prod(each) > 100 else one_of([], each)"
  a_scale: any_level_scales([*shape(a)[:-1], 1] if per_row else [], a)
  b_scale: any_level_scales(columns, b)
  a_zero_point: any_zero_points(shape(a_scale), a)
  b_zero_point: any_zero_points(columns, b)
  y_zero_point: any_zero_points([])
  reach: reach_of_products(a, a_zero_point, b, b_zero_point, shape(a)[-1])
  y_scale: output_scale([], y_zero_point, reach, a_scale, b_scale)
corners:
  # Most models have these, and some kernels take no others.
  symmetric_weights:
    b_zero_point: integers(columns, *([0, 0] if dtype(b) == 'int8' else [128, 128]))
examples:
  - given:
      {a: [[11, 7, 9], [90, 10, 12]], a_scale: 0.5, a_zero_point: 10, b: [[1, 4], [2, 5], [3, 7]],
       b_scale: 0.25,
       b_zero_point: 1, y_scale: 0.375, y_zero_point: 200}
    expect: {y: [[198, 195], [201, 255]]}
  - given:
      {a: [[12, 7]], a_scale: 0.5, a_zero_point: 10, b: [[9, 4], [2, -5]], b_scale: [1, 0.25],
       b_zero_point: [0, 1],
       y_scale: 0.125, y_zero_point: 100}
    expect: {y: [[148, 124]]}
