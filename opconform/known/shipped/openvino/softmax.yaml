format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: softmax
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: softmax-drops-nan
    reason: A row that holds NaN gets zeros where it should be all NaN.
    source: Experiments
    case:
      inputs:
        x: [0, .nan]
      attrs: {axis: 0}
