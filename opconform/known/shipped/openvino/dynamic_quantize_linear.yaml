format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: dynamic_quantize_linear
    check: forward
    parts: [y_scale]
    verdicts: [wrong_value]
    when: largest_magnitude(x) == 0
    cause: dynamic-quantize-gives-a-scale-of-zero
    reason: An input of only zeros gets a scale of 0, where ONNX's reference and ONNX Runtime give 1.
    source: Experiments
    case:
      inputs:
        x: [0]
