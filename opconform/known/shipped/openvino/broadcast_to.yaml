format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: broadcast_to
    check: forward
    verdicts: [wrong_shape]
    when: len(shape) == 0
    cause: empty-constant-becomes-a-scalar
    reason: An empty target shape is taken for a broken constant and replaced by (1), so a scalar becomes a vector.
    source: src/frontends/onnx/frontend/src/op/expand.cpp
    case:
      inputs:
        x: 1
      attrs: {shape: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: broadcast_to
    check: infer
    verdicts: [wrong_shape]
    when: len(shape) == 0
    cause: empty-constant-becomes-a-scalar
    reason: An empty target shape is taken for a broken constant and replaced by (1), so a scalar becomes a vector.
    source: src/frontends/onnx/frontend/src/op/expand.cpp
    case:
      inputs:
        x: 1
      attrs: {shape: []}
