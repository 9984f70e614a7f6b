op: vecdot
doc: The dot products of the vectors along one axis. The other axes broadcast.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
attrs:
  axis: {type: int, default: -1}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
  axis_in_range: axes_in_range([axis], max(rank(a), rank(b)))
assumes:
  # PyTorch broadcasts first and then finds the axis. NumPy finds it in each input, and does not broadcast it.
  axis_in_both: rank(a) == rank(b) or -min(rank(a), rank(b)) <= axis < 0
  lengths_equal: shape(a)[axis] == shape(b)[axis]
outputs:
  y:
    dtype: T
    shape: reduced_shape(broadcast_shapes(shape(a), shape(b)), [axis], false)
define:
  y: reduce_sum(a * b, [axis])
gradient:
  a: expand_dims(dy, axis) * b
  b: expand_dims(dy, axis) * a
draw:
  whole: any_shape(1, 5)
  axis: any_axis(len(whole))
  source: any_broadcast_source(whole)
  from_end: axis if axis < 0 else axis - len(whole)
  padding: max((len(whole) if axis >= 0 else -axis) - len(source), 0)
  part: with_item([*[1 for _ in range(padding)], *source], from_end, whole[axis])
  shapes: one_of([whole, whole], [whole, part], [part, whole])
  a: tensor(shapes[0])
  b: tensor(shapes[1])
examples:
  - given: {a: [[1, 2], [3, 4]], b: [5, 6], dy: [1, 2]}
    expect: {y: [17, 39]}
    gradient: {a: [[5, 6], [10, 12]], b: [7, 10]}
  - given: {a: [[1, 2], [3, 4]], b: [[5, 6], [7, 8]], axis: -2}
    expect: {y: [26, 44]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
