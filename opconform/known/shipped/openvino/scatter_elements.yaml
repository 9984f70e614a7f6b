format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: scatter_elements
    check: invalid
    breaks: indices_fit
    verdicts: [accepted, corrupted, crash, timeout]
    unstable: true
    cause: scatter-elements-sizes-unchecked
    reason: Indices that are longer than the input along another axis are not refused, and it writes outside the output.
    source: Experiments
    case:
      inputs:
        x: [[0]]
        indices: {dtype: int64, values: [[0], [0]]}
        updates: [[1], [1]]
      attrs: {axis: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: scatter_elements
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
        indices: {dtype: int64, values: [0]}
        updates: [.nan]
      attrs: {reduction: min}
