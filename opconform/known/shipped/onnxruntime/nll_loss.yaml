format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: nll_loss
    check: invalid
    breaks: one_label_per_sample
    verdicts: [accepted]
    cause: loss-body-checks-no-sizes
    reason: Fewer labels than samples are not refused, and the surplus samples are ignored.
    source: Experiments
    case:
      inputs:
        log_probabilities: [[0, 0], [0, 0], [0, 0]]
        labels: {dtype: int64, values: [0, 1]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: nll_loss
    check: invalid
    breaks: one_weight_per_class
    verdicts: [accepted]
    cause: loss-body-checks-no-sizes
    reason: The number of weights is not compared with that of the classes.
    source: Experiments
    case:
      inputs:
        log_probabilities: [[0, 0]]
        labels: {dtype: int64, values: [0]}
        weight: [1, 1, 1]
