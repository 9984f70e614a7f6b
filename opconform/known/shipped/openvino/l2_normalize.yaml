format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: l2_normalize
    check: forward
    verdicts: [wrong_value]
    when: some((row_sum(x * x, axis) < 0.2) & (row_sum(x * x, axis) > 0))
    cause: lp-normalization-adds-an-epsilon
    reason: It adds 1.2e-7 to the sum of squares, which ONNX does not, so a short vector comes out too short.
    source: Experiments
    case:
      inputs:
        x: [0.001]
