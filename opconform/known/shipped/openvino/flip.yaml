format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: flip
    check: forward
    verdicts: [rejected]
    when: len(axis) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Slice's empty lists are taken for broken constants and replaced by scalars, which it refuses.
    source: src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes; the shapes in the runtime's own message
    case:
      inputs:
        x: [1]
      attrs: {axis: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: flip
    check: infer
    verdicts: [rejected]
    when: len(axis) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Slice's empty lists are taken for broken constants and replaced by scalars, which it refuses.
    source: src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes; the shapes in the runtime's own message
    case:
      inputs:
        x: [1]
      attrs: {axis: []}
