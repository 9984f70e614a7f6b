format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: hard_shrink
    check: forward
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and some((abs(x) > lambd) & (rounded(x, 'float32') != x))
    cause: shrink-computes-in-float32
    reason: float64 is computed in float32.
    source: Experiments
    case:
      inputs:
        x: {dtype: float64, values: [1.1]}
      attrs: {lambd: 0.5}
