format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: group_norm
    check: forward
    verdicts: [rejected]
    when: size(x) == 0
    cause: group-norm-body-reshapes-with-minus-one
    reason: The op runs as ONNX's function body, whose Reshape to -1 fails on an empty batch.
    source: onnx/defs/nn/defs.cc, the function body of GroupNormalization
    case:
      inputs:
        x: {shape: [0, 2]}
        scale: [1, 1]
        bias: [0, 0]
      attrs: {num_groups: 1}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: group_norm
    check: forward
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64'
    severity: intended
    cause: group-norm-body-computes-in-float32
    reason: The function body normalises in stash_type, which is float32 unless the node says otherwise.
    source: onnx/defs/nn/defs.cc, the function body of GroupNormalization
    case:
      inputs:
        x: {dtype: float64, values: [[1, 2]]}
        scale: {dtype: float64, values: [1, 1]}
        bias: {dtype: float64, values: [0, 0]}
      attrs: {num_groups: 1, epsilon: 0.5}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: group_norm
    check: forward
    verdicts: [wrong_value]
    when: >-
      some(row_min(abs(x), range(1, rank(x))) > 5 * (row_max(x, range(1, rank(x))) - row_min(x, range(1,
      rank(x))))) or (num_groups > 100 or shape(x)[0] > 100) and size(x) <= 4 * shape(x)[0] * num_groups
    cause: group-norm-body-takes-the-variance-in-one-pass
    reason: The function body takes the variance as the mean of squares less the square of the mean, which cancels in a group whose mean is far from zero.
    source: onnx/defs/nn/defs.cc, the function body of GroupNormalization
    case:
      inputs:
        x: [[1000, 1000.1]]
        scale: [1, 1]
        bias: [0, 0]
      attrs: {num_groups: 1}
