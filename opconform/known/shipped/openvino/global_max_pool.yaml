format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: global_max_pool
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: reduced-extremes-pass-over-nan
    reason: NaN is passed over.
    source: Experiments; ONNX's documentation of GlobalMaxPool, which does not say what NaN gives
    case:
      inputs:
        x: [[[0, .nan, 1]]]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: global_max_pool
    check: forward
    verdicts: [special]
    when: some(row_max(x, range(2, rank(x))) == -inf)
    cause: extremes-start-from-a-finite-number
    reason: It starts from the last finite number, which is then the result for a channel of -inf.
    source: Experiments
    case:
      inputs:
        x: [[[-.inf, -.inf]]]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: global_max_pool
    check: invalid
    breaks: has_spatial_axes
    verdicts: [accepted]
    when: rank(x) == 2
    cause: no-spatial-axes-needed
    reason: A matrix is taken as an image with no spatial axes.
    source: Experiments
    case:
      inputs:
        x: [[1]]
