format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: attention
    check: invalid
    breaks: mask_fits
    verdicts: [accepted]
    cause: attention-mask-length-unchecked
    reason: With key lengths, a mask that is longer than the keys is not refused.
    source: Experiments
    case:
      inputs:
        q: [[[[1]]]]
        k: [[[[1], [1]]]]
        v: [[[[1], [1]]]]
        mask: {dtype: bool, values: [[[[true, true, true]]]]}
        key_lengths: {dtype: int64, values: [2]}
