op: median
doc: >-
  The middle element along one axis, in order of size. It is not judged where there is a NaN. Tied elements
  may share their gradients in any way.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int}
  keepdims: {type: bool, default: false}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), [axis], keepdims)
conventions:
  even_median:
    mean: Of an even number of elements, it is the mean of the middle two, as in NumPy.
    lower: Of an even number of elements, it is the lower of the middle two, as in PyTorch.
define:
  first: (shape(x)[axis] - 1) // 2
  last: shape(x)[axis] // 2 if even_median == "mean" else first
  ordered: sort(x, axis)
  lower: take(ordered, constant([first], dtype="int64"), axis)
  upper: take(ordered, constant([last], dtype="int64"), axis)
  middle: lower if first == last else either((lower + upper) / 2, lower + (upper - lower) / 2)
  y: reshape(middle, reduced_shape(shape(x), [axis], keepdims))
gradient:
  ranks: reshape(arange(shape(x)[axis], dtype="int64"), with_item([1 for _ in shape(x)], axis, shape(x)[axis]))
  share: reshape(dy if first == last else dy / 2, shape(lower))
  x: unsort(where((ranks >= first) & (ranks <= last), share, 0), x, axis, false)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [[3, 9, 5], [-1, -inf, 2]], axis: 1, dy: [2, 3]}
    expect: {y: [5, -1]}
    gradient: {x: [[0, 0, 2], [3, 0, 0]]}
  - conventions: {even_median: mean}
    given: {x: [8, 1, 2, 5], axis: 0, dy: 2}
    expect: {y: 3.5}
    gradient: {x: [0, 0, 1, 1]}
  - conventions: {even_median: lower}
    given: {x: [8, 1, 2, 5], axis: 0, keepdims: true}
    expect: {y: [2]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
