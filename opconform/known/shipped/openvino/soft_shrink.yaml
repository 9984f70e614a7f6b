format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: soft_shrink
    check: forward
    verdicts: [special]
    when: any_infinite(x)
    cause: selection-multiplies-by-a-mask
    reason: It multiplies by a mask of zeros and ones, so an infinity gives NaN.
    source: src/frontends/onnx/frontend/src/op/shrink.cpp
    case:
      inputs:
        x: [.inf]
      attrs: {lambd: 0.5}
