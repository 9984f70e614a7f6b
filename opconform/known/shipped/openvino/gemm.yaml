format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gemm
    check: invalid
    breaks: ranks_fit
    verdicts: [accepted]
    cause: gemm-ranks-unchecked
    reason: An operand that is no matrix is not refused.
    source: Experiments
    case:
      inputs:
        a: [[1]]
        b: [1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gemm
    check: forward
    route: [Gemm/static]
    verdicts: [rejected, wrong_shape]
    when: size(b) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Empty weights are taken for a broken constant and replaced by a scalar.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        a: {shape: [1, 0], values: []}
        b: {shape: [0, 1], values: []}
