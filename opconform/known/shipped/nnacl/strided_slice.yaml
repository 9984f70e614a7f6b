format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: ["CreateKernel(StridedSlice)", "CreateKernel(StridedSlice)/3 tasks"]
    verdicts: [wrong_value, special]
    when: len([n for n, m in zip(shape(x), shape(y)) if n != m]) == 1 and any(step < 0 and n == m > 1 for n, m, step in zip(shape(x), shape(y), steps))
    cause: slice-fast-path-ignores-reversal
    reason: If just one axis changes its length, the fast path copies the others as they are, even those that are reversed.
    source: kernel/strided_slice.c, StridedSliceMatchFastPattern
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {starts: [0, 1], ends: [1, -3], steps: [1, -1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: ["CreateKernel(StridedSlice)", "CreateKernel(StridedSlice)/3 tasks"]
    verdicts: [wrong_shape, wrong_value, crash, corrupted, timeout, special, rejected]
    when: any(step < 0 and max(start, 0) == n > end for n, start, end, step in zip(shape(x), starts, ends, steps))
    unstable: true
    cause: slice-start-at-the-end-is-not-clamped
    reason: With a negative step, a start just past the end of its axis is not clamped, so it reads past the input.
    source: infer/strided_slice_infer.c, HandleAxesInputExist
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: ["CreateKernel(StridedSlice)/3 tasks", "CreateKernel(StridedSlice)"]
    verdicts: [rejected]
    when: any(start > n for n, start in zip(shape(x), starts))
    severity: intended
    cause: slice-refuses-a-start-past-the-end
    reason: Shape inference refuses a start past the end of its axis, instead of clamping it.
    source: infer/strided_slice_infer.c, HandleAxesInputExist exempts such a start from its clamp, and a guard in TransIndexToPositive refuses it
    case:
      inputs:
        x: [0, 0]
      attrs: {starts: [3], ends: [0], steps: [1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: ["CreateKernel(StridedSlice)", "CreateKernel(StridedSlice)/3 tasks"]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: empty-list-is-refused
    reason: Shape inference refuses a scalar, because it refuses any empty list of axes or starts.
    source: "infer/common_infer.c, GetInt32DataFromTensor: a guard on a list with no elements"
    case:
      inputs:
        x: 0
      attrs: {starts: [], ends: [], steps: []}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [StridedSliceInferShape]
    verdicts: [wrong_shape]
    when: any(step < 0 and max(start, 0) == n > end and (n - 1 - (end if end >= 0 else max(end + n, -1))) % step == 0 for n, start, end, step in zip(shape(x), starts, ends, steps))
    cause: slice-start-at-the-end-is-not-clamped
    reason: With a negative step, a start just past the end of its axis is not clamped, so the slice is too long.
    source: infer/strided_slice_infer.c, HandleAxesInputExist
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [2], ends: [0], steps: [-1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [StridedSliceInferShape]
    verdicts: [rejected]
    when: any(start > n for n, start in zip(shape(x), starts))
    severity: intended
    cause: slice-refuses-a-start-past-the-end
    reason: Shape inference refuses a start past the end of its axis, instead of clamping it.
    source: infer/strided_slice_infer.c, HandleAxesInputExist exempts such a start from its clamp, and a guard in TransIndexToPositive refuses it
    case:
      inputs:
        x: [0]
      attrs: {starts: [2], ends: [0], steps: [1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [StridedSliceInferShape]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: empty-list-is-refused
    reason: Shape inference refuses a scalar, because it refuses any empty list of axes or starts.
    source: "infer/common_infer.c, GetInt32DataFromTensor: a guard on a list with no elements"
    case:
      inputs:
        x: 0
      attrs: {starts: [], ends: [], steps: []}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: strided_slice
    check: invalid
    route: ["infer: StridedSliceInferShape"]
    breaks: lengths_match
    verdicts: [accepted]
    when: len(starts) == len(steps)
    cause: slice-end-count-unchecked
    reason: Shape inference does not check the number of ends.
    source: infer/strided_slice_infer.c, HandleAxesInputExist
    case:
      inputs:
        x: [0]
      attrs: {starts: [0], ends: [0, 0], steps: [1]}
