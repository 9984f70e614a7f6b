format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: invalid
    breaks: one_weight_per_class
    verdicts: [accepted]
    cause: class-weights-unchecked
    reason: The number of weights is not compared with that of the classes.
    source: Experiments
    case:
      inputs:
        logits: [[0, 0]]
        labels: {dtype: int64, values: [0]}
        weight: [1, 1, 1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    verdicts: [special]
    when: any_nan(logits)
    cause: softmax-drops-nan
    reason: A sample whose logits hold NaN can get an infinite loss where it should be NaN.
    source: Experiments
    case:
      inputs:
        logits: [[.nan, 0]]
        labels: {dtype: int64, values: [1]}
