format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: mean_variance_norm
    check: forward
    verdicts: [wrong_value, special]
    when: some(row_max(x, axes) - row_min(x, axes) < 0.002)
    cause: mean-variance-norm-has-no-epsilon
    reason: The kernel leaves out ONNX's epsilon of 1e-9, so a constant slice gives NaN, and a nearly constant one is too large.
    source: onnxruntime/core/providers/cpu/tensor/mean_variance_normalization.cc, ComputeMeanVarianceNormalization2D
    case:
      inputs:
        x: [0, 0]
      attrs: {axes: [0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: mean_variance_norm
    check: invalid
    verdicts: [accepted]
    breaks: axes_in_range
    severity: intended
    cause: mean-variance-norm-drops-axes-out-of-range
    reason: The kernel drops the axes that are out of range.
    source: onnxruntime/core/providers/cpu/tensor/mean_variance_normalization.cc, NormalizeAxes
    case:
      inputs:
        x: [1, 2]
      attrs: {axes: [0, 1]}
