format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: compress
    check: forward
    verdicts: [rejected]
    when: not given(axis) and size(x) == 1
    cause: compress-squeezes-a-single-element
    reason: Without an axis the input is flattened and then squeezed, which leaves a single element no axis.
    source: src/frontends/onnx/frontend/src/op/compress.cpp
    case:
      inputs:
        x: [1]
        condition: {dtype: bool, values: [true]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: compress
    check: infer
    verdicts: [rejected]
    when: not given(axis) and size(x) == 1
    cause: compress-squeezes-a-single-element
    reason: Without an axis the input is flattened and then squeezed, which leaves a single element no axis.
    source: src/frontends/onnx/frontend/src/op/compress.cpp
    case:
      inputs:
        x: [1]
        condition: {dtype: bool, values: [true]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: compress
    check: forward
    parts: [conversion]
    verdicts: [crash]
    when: size(condition) == 0
    cause: compress-divides-by-an-empty-size
    reason: Compiling a model with an empty condition dies of a division by zero.
    source: Experiments
    case:
      inputs:
        x: {shape: [3, 0], values: []}
        condition: {dtype: bool, shape: [0], values: []}
      attrs: {axis: -1}
