format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: scatter_nd
    check: invalid
    breaks: indices_in_range
    verdicts: [accepted]
    when: size(x) == 0
    cause: scatter-nd-skips-an-empty-input
    reason: Indices into an empty input are not refused.
    source: Experiments
    case:
      inputs:
        x: {shape: [0], values: []}
        indices: {dtype: int64, values: [[0]]}
        updates: [1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: scatter_nd
    check: forward
    verdicts: [special]
    when: reduction in ['min', 'max'] and any_nan(x, updates)
    severity: intended
    cause: scatter-extremes-drop-nan
    reason: Under the reductions min and max, an update of NaN is passed over.
    source: Experiments; ONNX's documentation of the op, which does not say what NaN gives
    case:
      inputs:
        x: [0]
        indices: {dtype: int64, values: [[0]]}
        updates: [.nan]
      attrs: {reduction: min}
