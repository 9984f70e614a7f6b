format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reverse_sequence
    check: forward
    route: [reverse_sequence, reverse_sequence/f, reverse_sequence/view, reverse_sequence/prefilled, SameDiff.ReverseSequence, reverse_sequence/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      size(x) >= 2 and size(x) == max(shape(x)) and values(sequence_lens)[0] == 0 and (time_axis != 0 or
      shape(x)[0] > 1) and (rank(x) == 2 or shape(x)[batch_axis] == 1)
    cause: reverse-array-takes-zero-for-all
    reason: Where only one axis is longer than 1, a first length of 0 reverses the whole tensor.
    source: libnd4j/include/ops/declarable/helpers/cpu/reverse.cpp, reverseSequence_ and reverseArray
    case:
      inputs:
        x: [[1, 2]]
        sequence_lens: [0]
      attrs: {batch_axis: 0, time_axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reverse_sequence
    check: gradient
    route: [SameDiff.ReverseSequence]
    verdicts: [wrong_value, special]
    when: size(x) >= 2 and size(x) == max(shape(x)) and values(sequence_lens)[0] == 0
    cause: reverse-array-takes-zero-for-all
    reason: Where only one axis is longer than 1, a first length of 0 reverses the whole tensor.
    source: libnd4j/include/ops/declarable/helpers/cpu/reverse.cpp, reverseSequence_ and reverseArray
    case:
      inputs:
        x: [[1, 2]]
        sequence_lens: [0]
      attrs: {batch_axis: 0, time_axis: 1}
      dy: [[1, 2]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reverse_sequence
    check: invalid
    route: ["infer: reverse_sequence.calculateOutputShape"]
    verdicts: [accepted]
    breaks: axes_differ
    cause: reverse-sequence-shape-function-defers-its-check
    reason: The shape function does not check that the two axes differ.
    source: libnd4j/include/ops/declarable/generic/transforms/reverseSequence.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[1, 2], [3, 4]]
        sequence_lens: [2, 2]
      attrs: {batch_axis: 1, time_axis: 1}
