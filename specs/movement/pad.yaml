op: pad
doc: >-
  x with a border. `pads` lists the width before each axis, and then the width after each. The border holds
  `constant_value`, or mirrors x: `reflect` without repeating the edge, and `symmetric` repeating it. `edge`
  repeats only the edge, and `wrap` goes on from the other end. A negative width crops x first.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  pads: {type: ints}
  mode:
    type: str
    choices: [constant, reflect, symmetric]
    optional_choices: [edge, wrap]
    default: constant
  constant_value: {type: scalar, default: 0}
requires:
  two_per_axis: len(pads) == 2 * rank(x)
assumes:
  # Some libraries crop into the border, and mirror or wrap more than once.
  crops_fit: >-
    all(size + min(before, 0) + min(after, 0) >= 0
    for size, before, after in zip(shape(x), pads[:rank(x)], pads[rank(x):]))
  mirrored_once: >-
    mode == "constant" or all(max(before, after)
    <= {"reflect": max(kept - 1, 0), "symmetric": kept, "wrap": kept, "edge": inf if kept else 0}[mode]
    for size, before, after in zip(shape(x), pads[:rank(x)], pads[rank(x):])
    for kept in [size + min(before, 0) + min(after, 0)])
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
corners:
  # Around the frames of a short-time Fourier transform.
  wide_mirror:
    mode: "'reflect'"
    dims: "[2, 400]"
    pads: "[0, 200, 0, 200]"
  # Before a max pool, or to the length of a batch of logits.
  wide_mask:
    mode: "'constant'"
    dims: "[2, 37]"
    pads: "[0, one_of(0, 3), 0, 131]"
    constant_value: -inf if is_floating(x) else 1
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
