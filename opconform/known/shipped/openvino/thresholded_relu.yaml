format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: thresholded_relu
    check: forward
    verdicts: [special]
    when: some(x == -inf) or any_nan(x)
    cause: selection-multiplies-by-a-mask
    reason: It multiplies by a mask of zeros and ones, so an infinity gives NaN.
    source: src/frontends/onnx/frontend/src/op/thresholded_relu.cpp
    case:
      inputs:
        x: [-.inf]
