format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'int32' and largest_magnitude(a) * largest_magnitude(b) * shape(a)[-1] > 2 ** 24
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        a: {dtype: int32, values: [[16777217]]}
        b: {dtype: int32, values: [[1]]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [MatMul/static]
    verdicts: [rejected, wrong_shape]
    when: size(b) == 0
    cause: empty-constant-becomes-a-scalar
    reason: Empty weights are taken for a broken constant and replaced by a scalar.
    source: Experiments; src/frontends/onnx/frontend/src/op/expand.cpp, on failsafe nodes
    case:
      inputs:
        a: {shape: [1, 0], values: []}
        b: {shape: [0, 1], values: []}
