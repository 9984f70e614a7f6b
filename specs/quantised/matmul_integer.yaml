op: matmul_integer
doc: >-
  The exact `matmul` of a - a_zero_point and b - b_zero_point, in int32. A zero point is a scalar, or has one
  element for each row of a or each column of b. A sum that may overflow int32 has no right answer.
types:
  A: [uint8, int8]
  B: [int8, uint8]
inputs:
  a: {dtype: A}
  b: {dtype: B}
  a_zero_point: {dtype: A, optional: true}
  b_zero_point: {dtype: B, optional: true}
requires:
  not_scalars: rank(a) >= 1 and rank(b) >= 1
  inner_sizes_match: shape(a)[-1] == shape(b)[-2 if rank(b) > 1 else 0]
  batches_broadcast: broadcastable(shape(a)[:-2], shape(b)[:-2])
  one_zero_point_per_row: >-
    not given(a_zero_point) or shape(a_zero_point) in [[], [1], shape(a)[-2:-1], [*shape(a)[:-1], 1]]
  one_zero_point_per_column: >-
    not given(b_zero_point) or shape(b_zero_point) in [[], [1]]
    or (rank(b) > 1 and shape(b_zero_point) in [shape(b)[-1:], with_item(shape(b), -2, 1)])
extensions:
  per_row: given(a_zero_point) and shape(a_zero_point) not in [[], [1]]
outputs:
  y:
    dtype: int32
    shape: >-
      [*broadcast_shapes(shape(a)[:-2], shape(b)[:-2]), *shape(a)[-2:-1],
      *(shape(b)[-1:] if rank(b) > 1 else [])]
define:
  row_zero: >-
    0 if not given(a_zero_point) else cast(a_zero_point, 'int32') if rank(a_zero_point) > 1
    else per_element(cast(a_zero_point, 'int32'), shape(a), -2)
  column_zero: cast(b_zero_point, 'int32') if given(b_zero_point) else 0
  y: (cast(a, 'int32') - row_zero) @ (cast(b, 'int32') - column_zero)
draw:
  shapes: any_matmul_shapes()
  a: any_levels(shapes[0])
  b: any_levels(shapes[1])
  columns: shape(b)[1:] if rank(b) <= 2 else with_item(shape(b), -2, 1)
  a_zero_point: any_zero_points([*shape(a)[:-1], 1] if per_row else [], a)
  b_zero_point: any_zero_points(columns if prod(columns) > 100 else one_of([], columns), b)
corners:
  # Every other batch of matrices has a short side, which a kernel may leave to plain loops.
  heads:
    shapes: "[[2, 3, 33, 40], [2, 3, 40, 35]]"
  shared_weights:
    shapes: "[[3, 33, 40], [40, 35]]"
  # Its sums are past the whole numbers of float32.
  sums_past_24_bits:
    shapes: "[[3, 2051], [2051, 5]]"
    a: integers(shapes[0], 100, 127)
    b: integers(shapes[1], 100, 127)
examples:
  - given: {a: [[255, 255], [1, 2]], b: [[127, -128], [127, -128]]}
    expect: {y: [[64770, -65280], [381, -384]]}
  - given: {a: [[11, 7, 9]], b: [[1, 4], [2, 5], [3, 7]], a_zero_point: 10, b_zero_point: [1, -1]}
    expect: {y: [[-5, -21]]}
  - given: {a: [[1, 2], [3, 4]], b: [1, 10], a_zero_point: [1, 4]}
    expect: {y: [10, -1]}
  - given: {a: [[1, 2]], b: [[1, 2], [3, 4]], b_zero_point: [1, 2, 3]}
    breaks: one_zero_point_per_column
