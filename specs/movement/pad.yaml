op: pad
doc: >-
  x with a border. `pads` lists the width before each axis, and then the width after each. The border holds
  `constant_value`, or mirrors x: `reflect` without repeating the edge, and `symmetric` repeating it.
  `edge` repeats only the edge, and `wrap` goes on from the other end. A negative width crops x.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  pads: {type: ints}
  mode: {type: str, choices: [constant, reflect, symmetric], optional_choices: [edge, wrap], default: constant}
  constant_value: {type: scalar, default: 0}
requires:
  two_per_axis: len(pads) == 2 * rank(x)
assumes:
  # Libraries differ on whether they crop or widen first, and some mirror or wrap more than once.
  crops_fit: >-
    all(size + min(before, 0) + min(after, 0) >= 0
    for size, before, after in zip(shape(x), pads[:rank(x)], pads[rank(x):]))
  cropped_or_widened: >-
    mode == "constant" or all(before * after >= 0 for before, after in zip(pads[:rank(x)], pads[rank(x):]))
  mirrored_once: >-
    mode in ["constant", "edge"] or all(width <= (max(size - 1, 0) if mode == "reflect" else size)
    for width, size in zip(pads, shape(x) * 2))
  edge_exists: mode != "edge" or all(size > 0 or width == 0 for width, size in zip(pads, shape(x) * 2))
extensions:
  negative_pads: any(width < 0 for width in pads)
outputs:
  y:
    dtype: T
    shape: "[pads[axis] + shape(x)[axis] + pads[rank(x) + axis] for axis in range(rank(x))]"
gradient:
  x: accumulate(dy, pad(positions(x), pads, mode, 0), shape(x))
draw:
  dims: any_shape()
  x: tensor(sometimes_empty(dims) if mode == "constant" else dims)
  pads: with_crops(any_pads(shape(x), mode), shape(x), mode) if negative_pads else any_pads(shape(x), mode)
examples:
  - given: {x: [[1, 2]], pads: [1, 0, 0, 1], constant_value: 9}
    expect: {y: [[9, 9, 9], [1, 2, 9]]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: reflect, dy: [1, 2, 3, 4, 5, 6]}
    expect: {y: [3, 2, 1, 2, 3, 2]}
    gradient: {x: [3, 12, 6]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: symmetric}
    expect: {y: [2, 1, 1, 2, 3, 3]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: edge, dy: [1, 2, 3, 4, 5, 6]}
    expect: {y: [1, 1, 1, 2, 3, 3]}
    gradient: {x: [6, 4, 11]}
  - given: {x: [1, 2, 3], pads: [2, 1], mode: wrap}
    expect: {y: [2, 3, 1, 2, 3, 1]}
  - given: {x: [1, 2, 3], pads: [-1, 2], dy: [4, 5, 6, 7]}
    expect: {y: [2, 3, 0, 0]}
    gradient: {x: [0, 4, 5]}
  - given: {x: [1, 2], pads: [1]}
    breaks: two_per_axis
