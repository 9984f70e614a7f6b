format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    verdicts: [rejected]
    when: any(size(each) != 1 for each in [a_scale, a_zero_point, b_scale, b_zero_point])
    cause: qlinear-matmul-takes-one-scale
    reason: A scale or zero point for each row or column is refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_matmul.cpp (interpret_as_scalar)
    case:
      inputs:
        a: {dtype: uint8, values: [[1]]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [[1, 1]]}
        b_scale: [1, 2]
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: infer
    verdicts: [rejected]
    when: any(size(each) != 1 for each in [a_scale, a_zero_point, b_scale, b_zero_point])
    cause: qlinear-matmul-takes-one-scale
    reason: A scale or zero point for each row or column is refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_matmul.cpp (interpret_as_scalar)
    case:
      inputs:
        a: {dtype: uint8, values: [[1]]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [[1, 1]]}
        b_scale: [1, 2]
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    verdicts: [rejected]
    when: rank(a) == 1 or rank(b) == 1
    cause: qlinear-matmul-takes-no-vectors
    reason: Each operand is dequantised along axis 1, which a vector lacks.
    source: src/frontends/onnx/frontend/src/op/qlinear_matmul.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [1]}
        b_scale: 1
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: infer
    verdicts: [rejected]
    when: rank(a) == 1 or rank(b) == 1
    cause: qlinear-matmul-takes-no-vectors
    reason: Each operand is dequantised along axis 1, which a vector lacks.
    source: src/frontends/onnx/frontend/src/op/qlinear_matmul.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [1]}
        b_scale: 1
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: invalid
    breaks: one_output_scale
    verdicts: [accepted]
    cause: zero-points-only-need-to-broadcast
    reason: A scale or zero point of the result is taken in any shape that broadcasts.
    source: src/frontends/onnx/frontend/src/op/qlinear_matmul.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [[1]]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [[1, 1]]}
        b_scale: 1
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: [1, 2]
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    route: [QLinearMatMul/static]
    parts: [conversion]
    verdicts: [rejected]
    when: rank(b) > 2 and prod(shape(b)[:-2]) == 1
    cause: compressed-weights-of-higher-rank
    reason: Constant weights with leading axes of size 1 can break the pass that keeps them compressed.
    source: The runtime's own message, from the pass ConvertFullyConnectedToFullyConnectedCompressed
    case:
      inputs:
        a: {dtype: uint8, values: [[[[[[1, 2]]]]]]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, values: [[[[[[1, 2], [3, 4]]]]]]}
        b_scale: 0.5
        b_zero_point: {dtype: uint8, values: 3}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    route: [QLinearMatMul/static]
    verdicts: [rejected, wrong_shape]
    when: size(b) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Empty weights are taken for a broken constant and replaced by a scalar.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        a: {dtype: uint8, shape: [1, 0], values: []}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: uint8, shape: [0, 1], values: []}
        b_scale: 1
        b_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}
