op: pad
doc: >-
  x with a border. `pads` lists the width before each axis, and then the width after each. The border holds
  `constant_value`, or mirrors x: `reflect` without repeating the edge, and `symmetric` repeating it.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  pads: {type: ints}
  mode: {type: str, choices: [constant, reflect, symmetric], default: constant}
  constant_value: {type: scalar, default: 0}
requires:
  two_per_axis: len(pads) == 2 * rank(x)
assumes:
  # Some libraries crop by a negative width, and mirror more than once.
  pads_not_negative: all(width >= 0 for width in pads)
  mirrored_once: >-
    mode == "constant" or all(width <= (size if mode == "symmetric" else max(size - 1, 0))
    for width, size in zip(pads, shape(x) * 2))
outputs:
  y:
    dtype: T
    shape: "[pads[axis] + shape(x)[axis] + pads[rank(x) + axis] for axis in range(rank(x))]"
gradient:
  x: accumulate(dy, pad(positions(x), pads, mode, 0), shape(x))
draw:
  dims: any_shape()
  x: tensor(sometimes_empty(dims) if mode == "constant" else dims)
  pads: any_pads(shape(x), mode)
examples:
  - given: {x: [[1, 2]], pads: [1, 0, 0, 1], constant_value: 9}
    expect: {y: [[9, 9, 9], [1, 2, 9]]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: reflect, dy: [1, 2, 3, 4, 5, 6]}
    expect: {y: [3, 2, 1, 2, 3, 2]}
    gradient: {x: [3, 12, 6]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: symmetric}
    expect: {y: [2, 1, 1, 2, 3, 3]}
  - given: {x: [1, 2], pads: [1]}
    breaks: two_per_axis
