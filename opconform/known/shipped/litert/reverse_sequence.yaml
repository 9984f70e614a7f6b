format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reverse_sequence
    check: forward
    route: [REVERSE_SEQUENCE/builtin]
    verdicts: [crash, rejected]
    when: size(sequence_lens) == 0
    cause: reverse-sequence-checks-one-length
    reason: The check of the lengths loops to their rank and not to their count, so with an empty batch it reads a length that is not there.
    source: tflite/kernels/reverse_sequence.cc, ReverseSequenceImpl
    case:
      inputs:
        x: {shape: [1, 0]}
        sequence_lens: {shape: [0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reverse_sequence
    check: invalid
    route: [REVERSE_SEQUENCE/builtin]
    breaks: lengths_fit
    verdicts: [accepted, corrupted, crash, timeout]
    when: values(sequence_lens)[0] <= shape(x)[time_axis]
    unstable: true
    cause: reverse-sequence-checks-one-length
    reason: The check of the lengths loops to their rank and not to their count. Only the first is checked, and a later one that is too long writes outside the result.
    source: tflite/kernels/reverse_sequence.cc, ReverseSequenceImpl
    case:
      inputs:
        x: [[1, 2], [3, 4]]
        sequence_lens: [2, 3]
      attrs: {batch_axis: 0, time_axis: 1}
