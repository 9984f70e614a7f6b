format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: log_softmax
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: softmax-drops-nan
    reason: A row that holds NaN gets -inf where it should be all NaN.
    source: Experiments
    case:
      inputs:
        x: [.nan, 0]
      attrs: {axis: 0}
