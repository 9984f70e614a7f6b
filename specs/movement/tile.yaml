op: tile
doc: Copies of the whole of x, laid side by side along each axis. A repetition of 0 gives an empty result.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  repetitions: {type: ints}
requires:
  repetitions_not_negative: all(count >= 0 for count in repetitions)
assumes:
  # ONNX refuses other lengths, and the array API standard pads with ones.
  one_per_axis: len(repetitions) == rank(x)
outputs:
  y:
    dtype: T
    shape: "[size * count for size, count in zip(shape(x), repetitions)]"
gradient:
  x: accumulate(dy, tile(positions(x), repetitions), shape(x))
draw:
  x: tensor(any_shape())
  repetitions: any_repetitions(shape(x))
examples:
  - given: {x: [[1, 2]], repetitions: [2, 2], dy: [[1, 2, 3, 4], [5, 6, 7, 8]]}
    expect: {y: [[1, 2, 1, 2], [1, 2, 1, 2]]}
    gradient: {x: [[16, 20]]}
  - given: {x: [1, 2], repetitions: [-1]}
    breaks: repetitions_not_negative
