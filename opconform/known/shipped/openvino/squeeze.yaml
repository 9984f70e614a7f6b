format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: squeeze
    check: forward
    verdicts: [wrong_shape, rejected]
    when: len(axis) == 0 and rank(x) > 0
    cause: empty-constant-becomes-a-scalar
    reason: An empty list of axes is taken for a broken constant and replaced by a scalar 0, so the first axis is squeezed.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        x: [1]
      attrs: {axis: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: squeeze
    check: infer
    verdicts: [wrong_shape]
    when: len(axis) == 0 and shape(x)[0] == 1
    cause: empty-constant-becomes-a-scalar
    reason: An empty list of axes is taken for a broken constant and replaced by a scalar 0, so the first axis is squeezed.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        x: [1]
      attrs: {axis: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: squeeze
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of Squeeze, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [1]
      attrs: {axis: [0, 0]}
