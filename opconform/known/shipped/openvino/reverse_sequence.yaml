format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reverse_sequence
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and some(rounded(x, 'float32') != x)
    cause: int32-is-computed-in-float32
    reason: It moves int32 through float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: int32, values: [[16777217]]}
        sequence_lens: {dtype: int64, values: [1]}
      attrs: {batch_axis: 1, time_axis: 0}
