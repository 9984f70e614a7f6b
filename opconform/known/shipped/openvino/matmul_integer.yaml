format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: forward
    parts: [conversion]
    verdicts: [rejected]
    when: given(b_zero_point) and not given(a_zero_point)
    cause: left-out-zero-point-is-not-recognised
    reason: A first zero point that is left out before a second is taken for a tensor, and the model cannot be compiled.
    source: src/frontends/onnx/frontend/src/op/matmul_integer.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [[1]]}
        b: {dtype: uint8, values: [[1]]}
        b_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: forward
    verdicts: [wrong_shape]
    when: rank(a) == 1 and (not given(a_zero_point) and not given(b_zero_point) or rank(a_zero_point) == 1)
    cause: matmul-integer-makes-a-vector-a-row
    reason: The zero point of a is given a second axis, which makes a vector a into a matrix.
    source: src/frontends/onnx/frontend/src/op/matmul_integer.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        b: {dtype: uint8, values: [1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: infer
    verdicts: [wrong_shape]
    when: rank(a) == 1 and (not given(a_zero_point) and not given(b_zero_point) or rank(a_zero_point) == 1)
    cause: matmul-integer-makes-a-vector-a-row
    reason: The zero point of a is given a second axis, which makes a vector a into a matrix.
    source: src/frontends/onnx/frontend/src/op/matmul_integer.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        b: {dtype: uint8, values: [1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: invalid
    breaks: one_zero_point_per_row
    verdicts: [accepted]
    cause: zero-points-only-need-to-broadcast
    reason: A zero point of a wrong shape is taken if it broadcasts.
    source: src/frontends/onnx/frontend/src/op/matmul_integer.cpp
    case:
      inputs:
        a: {dtype: uint8, values: [1, 1]}
        b: {dtype: uint8, values: [1, 1]}
        a_zero_point: {dtype: uint8, values: [0, 0]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: forward
    verdicts: [wrong_value]
    when: shape(a)[-1] > 258 and shape(a)[-1] * largest_magnitude(a - (lowest(a_zero_point) if given(a_zero_point) else 0)) * largest_magnitude(b - (lowest(b_zero_point) if given(b_zero_point) else 0)) > 2 ** 24
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        a: {dtype: uint8, values: [[255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255]]}
        b: {dtype: uint8, values: [[255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255], [255]]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul_integer
    check: forward
    route: [MatMulInteger/static]
    verdicts: [rejected, wrong_shape]
    when: size(b) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Empty weights are taken for a broken constant and replaced by a scalar.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        a: {dtype: uint8, shape: [1, 0], values: []}
        b: {dtype: uint8, shape: [0, 1], values: []}
