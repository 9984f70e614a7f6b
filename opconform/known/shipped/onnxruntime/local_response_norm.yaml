format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: local_response_norm
    check: forward
    verdicts: [rejected]
    when: rank(x) != 4 or size % 2 == 0
    severity: intended
    cause: lrn-takes-only-images-and-odd-windows
    reason: The kernel demands four dims and an odd size, though ONNX allows any.
    source: onnxruntime/core/providers/cpu/nn/lrn.cc, Compute; nn/lrn.h, the constructor
    case:
      inputs:
        x: [[[1]]]
      attrs: {size: 1}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: local_response_norm
    check: infer
    verdicts: [rejected]
    when: size % 2 == 0
    severity: intended
    cause: lrn-takes-only-images-and-odd-windows
    reason: The kernel demands an odd size, though ONNX allows any, so no session can be made.
    source: onnxruntime/core/providers/cpu/nn/lrn.h, the constructor
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {size: 2}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: local_response_norm
    check: forward
    verdicts: [wrong_value, special]
    when: >-
      shape(x)[1] > size // 2 + 1 and (any_nonfinite(x) or some(row_max(x * x, 1) * max(shape(x)[1] / 16, 1)
      ** 0.5 > 8 * (bias * size / alpha + window_sum(x * x, [size, 1, 1], [1, 1, 1], [size // 2, 0, 0] * 2))))
    cause: lrn-keeps-a-running-sum
    reason: The window's sum is a running one that subtracts the square which leaves it. A large value or a NaN therefore spoils every later channel, and rounding errors add up.
    source: onnxruntime/core/providers/cpu/nn/lrn.cc, Compute
    case:
      inputs:
        x: [[[[1e5]], [[1]]]]
      attrs: {size: 1, alpha: 1}
