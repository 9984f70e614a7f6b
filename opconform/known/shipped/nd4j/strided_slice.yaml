format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: min(steps) < 0 < max(steps) and size(y) >= 1
    unstable: true
    cause: strided-slice-records-no-backward-or-empty-range
    reason: No range is recorded for a backward axis, so the copy reads its ranges from past the end of their list.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
      attrs: {starts: [0, 2], ends: [2, 0], steps: [1, -1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(y) == 0
    unstable: true
    severity: edge
    cause: strided-slice-gives-an-empty-range-size-one
    reason: In a matrix of one row an empty range gets size 1, and the copy then reads past its list of ranges.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [[1, 2]]
      attrs: {starts: [0, 0], ends: [1, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_shape]
    when: max(steps) < 0 and size(y) >= 1
    cause: strided-slice-records-no-backward-or-empty-range
    reason: No range is recorded for a backward axis, and with no range at all the result is taken to be empty.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, SameDiff.StridedSlice, strided_slice/f, strided_slice/view, strided_slice/3 threads]
    verdicts: [wrong_shape]
    when: rank(x) >= 2 and size(y) == 0 and all(step < 0 or n == 0 for step, n in zip(steps, shape(y)))
    cause: strided-slice-records-no-backward-or-empty-range
    reason: If every axis is empty or backward, the result has shape (0) whatever its rank.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 0], ends: [0, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: strided-slice-refuses-empty-lists
    reason: The empty lists that slice a scalar are refused.
    source: "libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice) (\"Strided_Slice: empty arguments\")"
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [rejected]
    when: size(y) >= 1 and any((max(start, end) if step > 0 else max(abs(start), abs(end)) - 1) > n for n, start, end, step in zip(shape(x), starts, ends, steps))
    severity: intended
    cause: strided-slice-refuses-bounds-beyond-the-axis
    reason: A start or end beyond the axis is refused, before the code that would clamp it.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, strided_slice ("end index should be <= corresponding dimension of input array")
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [9], steps: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected, wrong_shape]
    when: size(x) >= 1 and (min(steps) < 0 or size(y) == 0)
    unstable: true
    cause: strided-slice-records-no-backward-or-empty-range
    reason: No range is recorded for a backward or empty axis, so dy is written by ranges from past the end of their list.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(x) >= 2
    unstable: true
    cause: strided-slice-bp-takes-a-row-for-a-vector
    reason: strided_slice_bp takes a matrix of one row for a vector, then reads a second range from past the end of its list.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, vectorize
    case:
      inputs:
        x: [[1, 2, 3]]
      attrs: {starts: [0, 1], ends: [1, 3], steps: [1, 1]}
      dy: [[1, 2]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [wrong_value, special]
    # Its test for one element is that the first axis's step, or 1, is one more than its start.
    when: >-
      size(y) == 1 and any((start > 0 or -n < start < 0) and n > 1 and (i > 0 or size(x) > n) for i, start, n
      in zip(range(rank(x)), starts, shape(x))) and max(starts[0] + shape(x)[0] if starts[0] < 0 else
      starts[0], 0) in [0, steps[0] - 1]
    cause: strided-slice-bp-misplaces-one-element
    reason: For a slice of one element, strided_slice_bp takes the first axis's start as the flat index.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, strided_slice_bp
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 1], ends: [1, 2], steps: [1, 1]}
      dy: [[5]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: any((max(start, end) if step > 0 else max(abs(start), abs(end)) - 1) > n for n, start, end, step in zip(shape(x), starts, ends, steps))
    severity: intended
    cause: strided-slice-refuses-bounds-beyond-the-axis
    reason: A start or end beyond the axis is refused, before the code that would clamp it.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, strided_slice ("end index should be <= corresponding dimension of input array")
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [9], steps: [1]}
      dy: [1, 2, 3]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: sub-array-of-an-empty-array-throws
    reason: NDArray's sub-array method throws on an empty array, so an empty input is refused.
    source: libnd4j/include/array/NDArray.hXX, NDArray::operator()
    case:
      inputs:
        x: {shape: [0, 2]}
      attrs: {starts: [0, 0], ends: [0, 2], steps: [1, 1]}
      dy: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [strided_slice_bp, strided_slice_bp/f, strided_slice_bp/prefilled, strided_slice_bp/view, SameDiff.StridedSlice, strided_slice_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: strided-slice-refuses-empty-lists
    reason: The empty lists that slice a scalar are refused.
    source: "libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice) (\"Strided_Slice: empty arguments\")"
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: max(steps) < 0 and size(y) >= 1
    cause: strided-slice-records-no-backward-or-empty-range
    reason: No range is recorded for a backward axis, and with no range at all the result is taken to be empty.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: rank(x) >= 2 and size(y) == 0 and all(step < 0 or n == 0 for step, n in zip(steps, shape(y)))
    cause: strided-slice-records-no-backward-or-empty-range
    reason: If every axis is empty or backward, the result has shape (0) whatever its rank.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 0], ends: [0, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: strided-slice-refuses-empty-lists
    reason: The empty lists that slice a scalar are refused.
    source: "libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice) (\"Strided_Slice: empty arguments\")"
    case:
      inputs:
        x: 1
      attrs: {starts: [], ends: [], steps: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: infer
    route: [strided_slice.calculateOutputShape]
    verdicts: [wrong_shape]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(y) == 0
    severity: edge
    cause: strided-slice-gives-an-empty-range-size-one
    reason: In a matrix of one row, an empty range gets size 1.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, _preprocess_strided_slice
    case:
      inputs:
        x: [[1, 2]]
      attrs: {starts: [0, 0], ends: [1, 0], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: invalid
    route: [strided_slice]
    breaks: lengths_match
    verdicts: [accepted]
    cause: strided-slice-list-lengths-unchecked
    reason: If the shape function finds an empty result, the op returns before it checks the lengths of the lists.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice)
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [1], ends: [-3, -3], steps: [-1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: invalid
    route: ["infer: strided_slice.calculateOutputShape"]
    breaks: lengths_match
    verdicts: [accepted]
    cause: strided-slice-list-lengths-unchecked
    reason: The shape function cuts its integers into three lists without checking their number.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice)
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: invalid
    route: [strided_slice]
    breaks: steps_not_zero
    verdicts: [accepted]
    when: all(step < 0 for step in steps[:index_of(steps, 0)])
    cause: strided-slice-ignores-a-zero-step
    reason: A step of 0 gives an empty result, unless an earlier axis has a forward range.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice)
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: invalid
    route: ["infer: strided_slice.calculateOutputShape"]
    breaks: steps_not_zero
    verdicts: [accepted]
    cause: strided-slice-ignores-a-zero-step
    reason: The shape function ignores the failure that a step of 0 reports.
    source: libnd4j/include/ops/declarable/generic/tensor/strided_slice.cpp, DECLARE_SHAPE_FN(strided_slice)
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [strided_slice, strided_slice/f, strided_slice/prefilled, strided_slice/view, SameDiff.StridedSlice, strided_slice/3 threads]
    verdicts: [wrong_shape]
    when: any(end >= 2 ** 31 for end in ends)
    cause: integer-arguments-cut-to-32-bits
    reason: An end is cut to 32 bits, so the largest int64, which exporters write for "to the end", becomes -1.
    source: libnd4j/include/graph/impl/Context.cpp, Context::setIArguments (_iArgs is a vector of int)
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [9223372036854775807], steps: [1]}
