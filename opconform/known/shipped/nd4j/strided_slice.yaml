format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: min(steps) < 0 < max(steps) and size(y) >= 1
    unstable: true
    reason: No range is recorded for a backward axis, so the copy reads its ranges from past the end of their list.
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
      attrs: {starts: [0, 2], ends: [2, 0], steps: [1, -1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(y) == 0
    unstable: true
    reason: In a matrix of one row an empty range gets size 1, and the copy then reads past its list of ranges.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {starts: [0, 0], ends: [1, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_shape]
    when: max(steps) < 0 and size(y) >= 1
    reason: No range is recorded for a backward axis, and with no range at all the result is taken to be empty.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, SameDiff.StridedSlice, strided_slice/f, strided_slice/view, strided_slice/3 threads]
    verdicts: [wrong_shape]
    when: rank(x) >= 2 and size(y) == 0 and all(step < 0 or n == 0 for step, n in zip(steps, shape(y)))
    reason: If every axis is empty or backward, the result has shape (0) whatever its rank.
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 0], ends: [0, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    reason: The empty lists that slice a scalar are refused.
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [rejected]
    when: size(y) >= 1 and any((max(start, end) if step > 0 else max(abs(start), abs(end)) - 1) > n for n, start, end, step in zip(shape(x), starts, ends, steps))
    reason: A start or end beyond the axis is refused, before the code that would clamp it.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [9], steps: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected, wrong_shape]
    when: size(x) >= 1 and (min(steps) < 0 or size(y) == 0)
    unstable: true
    reason: No range is recorded for a backward or empty axis, so dy is written by ranges from past the end of their list.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(x) >= 2
    unstable: true
    reason: strided_slice_bp takes a matrix of one row for a vector, then reads a second range from past the end of its list.
    case:
      inputs:
        x: [[1, 2, 3]]
      attrs: {starts: [0, 1], ends: [1, 3], steps: [1, 1]}
      dy: [[1, 2]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) >= 2 and size(x) >= 2 and size(y) == 1
    reason: For a slice of one element, strided_slice_bp takes the first axis's start as the flat index.
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 1], ends: [1, 2], steps: [1, 1]}
      dy: [[5]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: any((max(start, end) if step > 0 else max(abs(start), abs(end)) - 1) > n for n, start, end, step in zip(shape(x), starts, ends, steps))
    reason: A start or end beyond the axis is refused, before the code that would clamp it.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [9], steps: [1]}
      dy: [1, 2, 3]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    reason: NDArray's sub-array method throws on an empty array, so an empty input is refused.
    case:
      inputs:
        x: {shape: [0, 2]}
      attrs: {starts: [0, 0], ends: [0, 2], steps: [1, 1]}
      dy: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    reason: The empty lists that slice a scalar are refused.
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: max(steps) < 0 and size(y) >= 1
    reason: No range is recorded for a backward axis, and with no range at all the result is taken to be empty.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: rank(x) >= 2 and size(y) == 0 and all(step < 0 or n == 0 for step, n in zip(steps, shape(y)))
    reason: If every axis is empty or backward, the result has shape (0) whatever its rank.
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 0], ends: [0, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [rejected]
    when: rank(x) == 0
    reason: The empty lists that slice a scalar are refused.
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(y) == 0
    reason: In a matrix of one row, an empty range gets size 1.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {starts: [0, 0], ends: [1, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: invalid
    route: [strided_slice]
    breaks: lengths_match
    verdicts: [accepted]
    reason: If the shape function finds an empty result, the op returns before it checks the lengths of the lists.
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [1], ends: [-3, -3], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: invalid
    route: ["infer: strided_slice.calculateOutputShape"]
    breaks: lengths_match
    verdicts: [accepted]
    reason: The shape function cuts its integers into three lists without checking their number.
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: invalid
    route: [strided_slice]
    breaks: steps_not_zero
    verdicts: [accepted]
    when: all(step < 0 for step in steps[:index_of(steps, 0)])
    reason: A step of 0 gives an empty result, unless an earlier axis has a forward range.
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: strided_slice
    check: invalid
    route: ["infer: strided_slice.calculateOutputShape"]
    breaks: steps_not_zero
    verdicts: [accepted]
    reason: The shape function ignores the failure that a step of 0 reports.
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [0]}
