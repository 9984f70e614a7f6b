format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: forward
    route: [unsorted_segment_sum, unsorted_segment_sum/f, unsorted_segment_sum/prefilled, unsorted_segment_sum/view, segment_sum, segment_sum/f, segment_sum/prefilled, segment_sum/view, SameDiff.UnsortedSegmentSum, SameDiff.SegmentSum, unsorted_segment_sum/3 threads, segment_sum/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(x) >= 2
    cause: segment-sum-takes-a-row-for-a-vector
    reason: A matrix of one row is taken for a vector, so only its first element is used.
    source: libnd4j/include/ops/declarable/helpers/cpu/segment.cpp, segmentSumFunctor_ (and unsortedSegmentSumFunctor)
    case:
      inputs:
        x: [[1, 2]]
        segment_ids: [1]
      attrs: {num_segments: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: forward
    route: [unsorted_segment_sum, unsorted_segment_sum/f, unsorted_segment_sum/prefilled, unsorted_segment_sum/view, SameDiff.UnsortedSegmentSum, unsorted_segment_sum/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['int64', 'uint64'] and rank(x) <= 2 and largest_magnitude(x) * size(x) >= 2 ** 53
    cause: unsorted-segment-sum-adds-in-a-double
    reason: A vector is summed in a double, so 64-bit integers beyond 2^53 are rounded.
    source: libnd4j/include/ops/declarable/helpers/cpu/segment.cpp, unsortedSegmentSumFunctor
    case:
      inputs:
        x: {dtype: int64, values: [9007199254740993]}
        segment_ids: [0]
      attrs: {num_segments: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: forward
    route: [unsorted_segment_sum, unsorted_segment_sum/prefilled, SameDiff.UnsortedSegmentSum, unsorted_segment_sum/3 threads]
    verdicts: [rejected]
    when: size(segment_ids) == 0
    cause: unsorted-segment-sum-has-no-empty-case
    reason: An input with no rows is refused.
    source: libnd4j/include/ops/declarable/generic/parity_ops/unsorted_segment_sum.cpp, unsorted_segment_sum
    case:
      inputs:
        x: {shape: [0]}
        segment_ids: {shape: [0]}
      attrs: {num_segments: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: gradient
    route: [unsorted_segment_sum_bp, unsorted_segment_sum_bp/f, unsorted_segment_sum_bp/prefilled, unsorted_segment_sum_bp/view, segment_sum_bp, segment_sum_bp/f, segment_sum_bp/prefilled, segment_sum_bp/view, SameDiff.UnsortedSegmentSum, SameDiff.SegmentSum, unsorted_segment_sum_bp/3 threads, segment_sum_bp/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) == 2 and shape(x)[0] == 1 and size(x) >= 2
    cause: segment-sum-bp-takes-a-row-for-a-vector
    reason: A matrix of one row is taken for a vector, so only its first element is given a gradient.
    source: libnd4j/include/ops/declarable/helpers/cpu/segment.cpp, segmentSumFunctorBP (and unsortedSegmentSumFunctorBP)
    case:
      inputs:
        x: [[0, 0]]
        segment_ids: [0]
      attrs: {num_segments: 1}
      dy: [[1, 2]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: gradient
    route: [unsorted_segment_sum_bp, unsorted_segment_sum_bp/3 threads]
    verdicts: [rejected]
    when: size(segment_ids) == 0
    cause: unsorted-segment-sum-bp-has-no-empty-case
    reason: The op reads an element of an empty array and throws, so an input with no rows is refused.
    source: libnd4j/include/ops/declarable/helpers/cpu/segment.cpp, unsortedSegmentSumFunctorBP
    case:
      inputs:
        x: {shape: [0]}
        segment_ids: {shape: [0]}
      attrs: {num_segments: 1}
      dy: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: invalid
    route: ["infer: unsorted_segment_sum.calculateOutputShape"]
    breaks: one_id_per_row
    verdicts: [accepted]
    cause: segment-sum-shape-function-ignores-ids
    reason: The shape function does not compare the number of ids with the number of rows.
    source: libnd4j/include/ops/declarable/generic/parity_ops/unsorted_segment_sum.cpp, DECLARE_SHAPE_FN(unsorted_segment_sum)
    case:
      inputs:
        x: [1, 2]
        segment_ids: [0]
      attrs: {num_segments: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: segment_sum
    check: forward
    route: [unsorted_segment_sum, unsorted_segment_sum/f, unsorted_segment_sum/view, unsorted_segment_sum/prefilled, SameDiff.UnsortedSegmentSum, segment_sum, segment_sum/f, segment_sum/view, segment_sum/prefilled, SameDiff.SegmentSum, unsorted_segment_sum/3 threads, segment_sum/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[0] >= 3
    narrow_sums: true
    cause: segment-sum-adds-in-16-bits
    reason: Rows are added one by one into the 16-bit output, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/segment.cpp, segmentSumFunctor_ (and unsortedSegmentSumFunctor)
    case:
      dtype: float16
      inputs:
        x: [[2048, 0], [1, 0], [-2048, 0]]
        segment_ids: [0, 0, 0]
      attrs: {num_segments: 1}
