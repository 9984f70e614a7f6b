format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'c' in constants and rank(w) == 2 and size(c) == shape(t)[-1] and 't' not in shared and (shape(c)[-1:] != [size(c)] and size(c) > 1 or rank(c) > rank(t))"
    cause: matmul-bias-fusion-checks-only-the-size
    reason: Any constant with as many elements as the product has columns becomes its bias, whichever axes it lies along.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp, FuseMatMulBias
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      constants:
        w: [[1, 0], [0, 1]]
        c: [[10], [20]]
      nodes:
        - {op: matmul, inputs: {a: x, b: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'c' in constants and rank(w) == 2 and size(c) == shape(t)[-1] and 't' not in shared and (shape(c)[-1:] != [size(c)] and size(c) > 1 or rank(c) > rank(t))"
    cause: matmul-bias-fusion-checks-only-the-size
    reason: Any constant with as many elements as the product has columns becomes its bias, whichever axes it lies along.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp, FuseMatMulBias
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      constants:
        w: [[1, 0], [0, 1]]
        c: [[10], [20]]
      nodes:
        - {op: gemm, inputs: {a: x, b: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, rejected, special]
    when: "'w' in constants and rank(w) == 1 and rank(x) == 2 and 'c' in constants and rank(c) <= 1"
    cause: squeeze-moved-past-a-bias
    reason: A product by a constant vector becomes a convolution and a squeeze. That squeeze is then moved past the addition, as if it ended a 1-D convolution.
    source: tools/converter/source/optimizer/merge/Conv1dSqueezeMove.cpp
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      constants:
        w: [1, 1]
        c: [10, 20]
      nodes:
        - {op: matmul, inputs: {a: x, b: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'c' in constants and 'w' in constants and size(c) == shape(t)[1] and (shape(y) != shape(t) or size(c) > 1 and not any(shape(c)[i] == size(c) and prod(shape(y)[rank(y) - rank(c) + i + 1:]) == prod(shape(t)[2:]) for i in range(rank(c))))"
    cause: conv-bias-fusion-checks-only-the-size
    reason: Any constant with as many elements as there are filters becomes the bias, whichever axes it lies along, and also across a reshape.
    source: tools/converter/source/optimizer/merge/ConvBiasAdd.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[1]]]]
        c: [10, 20]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'c' in constants and 'w' in constants and size(c) == shape(t)[1] and (shape(y) != shape(t) or size(c) > 1 and not any(shape(c)[i] == size(c) and prod(shape(y)[rank(y) - rank(c) + i + 1:]) == prod(shape(t)[2:]) for i in range(rank(c))))"
    cause: conv-bias-fusion-checks-only-the-size
    reason: Any constant with as many elements as there are filters becomes the bias, whichever axes it lies along, and also across a reshape.
    source: tools/converter/source/optimizer/merge/ConvBiasAdd.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]], [[1]]]]
        c: [10, 20]
      nodes:
        - {op: conv2d_transpose, inputs: {x: x, w: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'c' in constants and 'w' in constants and size(c) == shape(t)[1] and (shape(y) != shape(r) or size(c) > 1 and not any(shape(c)[i] == size(c) and prod(shape(y)[rank(y) - rank(c) + i + 1:]) == prod(shape(t)[2:]) for i in range(rank(c))))"
    cause: conv-bias-fusion-checks-only-the-size
    reason: Any constant with as many elements as there are filters becomes the bias, whichever axes it lies along, and also across a reshape.
    source: tools/converter/source/optimizer/merge/ConvBiasAdd.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[1]]]]
        c: [10, 20]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: reshape, inputs: {x: t}, outputs: [r], attrs: {shape: [1, 2, 2]}}
        - {op: add, inputs: {a: r, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: "'c' in constants and 'w' in constants and size(c) == shape(t)[1] and 't' in outputs"
    cause: conv-bias-fusion-changes-an-output
    reason: Across a reshape, the constant is added to the convolution's own bias, though the convolution's result is an output too.
    source: tools/converter/source/optimizer/merge/ConvBiasAdd.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[1]]]]
        c: [[10], [20]]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: reshape, inputs: {x: t}, outputs: [r], attrs: {shape: [1, 2, 2]}}
        - {op: add, inputs: {a: r, b: c}, outputs: [y]}
      outputs: [y, t]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [rejected]
    when: "'w' in constants and 'bias' not in constants"
    severity: intended
    cause: converter-needs-a-constant-conv-bias
    reason: With constant weights, a bias that is computed or fed is refused.
    source: tools/converter/source/optimizer/onnxextra/OnnxConvolutionMerge.cpp, which says that the bias should be constant
    case:
      inputs:
        x: [[[[1]]]]
        bias: [1]
      constants:
        w: [[[[1]]]]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w, bias: bias}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_norm
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [crash]
    when: "'scale' not in constants or 'bias' not in constants or 'mean' not in constants or 'variance' not in constants"
    cause: converter-reads-batch-norm-parameters
    reason: The parameters are copied as constants. For one that is fed, the check only prints, and a null pointer is read.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxBatchNormTransform
    case:
      inputs:
        x: [[1]]
        mean: [0]
      constants:
        scale: [1]
        bias: [0]
        variance: [1]
      nodes:
        - {op: batch_norm, inputs: {x: x, scale: scale, bias: bias, mean: mean, variance: variance}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: clip
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [rejected]
    when: "'t' in outputs and 't' not in shared"
    cause: relu-merge-removes-an-output
    reason: A relu is merged into the binary op before it, though that op's own result is an output. The model cannot be loaded.
    source: tools/converter/source/optimizer/postconvert/MergeReluToBinary.cpp
    case:
      inputs:
        a: [1]
        b: [1]
      nodes:
        - {op: add, inputs: {a: a, b: b}, outputs: [t]}
        - {op: relu, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [rejected]
    when: "'t' in outputs and 't' not in shared"
    cause: relu-merge-removes-an-output
    reason: A relu is merged into the binary op before it, though that op's own result is an output. The model cannot be loaded.
    source: tools/converter/source/optimizer/postconvert/MergeReluToBinary.cpp
    case:
      inputs:
        a: [1]
        b: [1]
      nodes:
        - {op: multiply, inputs: {a: a, b: b}, outputs: [t]}
        - {op: relu, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [-1, 2]
      nodes:
        - {op: reshape, inputs: {x: x}, outputs: [t], attrs: {shape: [2, 1]}}
        - {op: abs, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [-1, 2]
      nodes:
        - {op: reshape, inputs: {x: x}, outputs: [t], attrs: {shape: [2, 1]}}
        - {op: relu, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [-1, 2]
      nodes:
        - {op: expand_dims, inputs: {x: x}, outputs: [t]}
        - {op: abs, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [[-1, 2]]
      nodes:
        - {op: squeeze, inputs: {x: x}, outputs: [t], attrs: {axis: [0]}}
        - {op: abs, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared and 'r' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [-1, 2]
      nodes:
        - {op: reshape, inputs: {x: x}, outputs: [t], attrs: {shape: [2, 1]}}
        - {op: reshape, inputs: {x: t}, outputs: [r], attrs: {shape: [1, 2]}}
        - {op: abs, inputs: {x: r}, outputs: [y]}
      outputs: [y, t]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared and 'r' not in shared"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [-1, 2]
      nodes:
        - {op: expand_dims, inputs: {x: x}, outputs: [t]}
        - {op: squeeze, inputs: {x: t}, outputs: [r], attrs: {axis: [0]}}
        - {op: abs, inputs: {x: r}, outputs: [y]}
      outputs: [y, t]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [rejected]
    when: "'t' in outputs and 't' not in shared and 'r' not in shared"
    cause: relu-merge-removes-an-output
    reason: A relu is merged into the binary op before it, though that op's own result is an output. The model cannot be loaded.
    source: tools/converter/source/optimizer/postconvert/MergeReluToBinary.cpp
    case:
      inputs:
        a: [1]
        b: [1]
      nodes:
        - {op: multiply, inputs: {a: a, b: b}, outputs: [t]}
        - {op: reshape, inputs: {x: t}, outputs: [r], attrs: {shape: [1, 1]}}
        - {op: relu, inputs: {x: r}, outputs: [y]}
      outputs: [y, t]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared and 'w' in constants and rank(w) <= 2"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [[-1, 2]]
      constants:
        w: [[1, 0], [0, 1]]
      nodes:
        - {op: matmul, inputs: {a: x, b: w}, outputs: [t]}
        - {op: relu, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'t' in outputs and 't' not in shared and 'w' in constants and 'c' in constants and rank(w) == 2"
    cause: unary-moved-before-an-output
    reason: A unary op is moved before a change of shape, though that result is an output too. The output then holds the unary op's result, in the old shape.
    source: tools/converter/source/optimizer/postconvert/MoveUnaryOpBeforeReshape.cpp
    case:
      inputs:
        x: [[-1, 2]]
      constants:
        w: [[1, 0], [0, 1]]
        c: [-1, 1]
      nodes:
        - {op: matmul, inputs: {a: x, b: w}, outputs: [p]}
        - {op: add, inputs: {a: p, b: c}, outputs: [t]}
        - {op: relu, inputs: {x: t}, outputs: [y]}
      outputs: [t, y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: all(each in constants for each in ['root', 'one', 'half']) and max(rank(root), rank(one), rank(half)) == 0 and every(abs(root - 1.4142135) < 1e-6) and every(one == 1) and every(half == 0.5)
    error: {typical: 0.0005, worst: 0.0005}
    severity: intended
    cause: gelu-chain-is-approximated
    reason: The chain of the exact GELU is replaced by the tanh form, unless the converter is given --useGeluApproximation 0.
    source: tools/converter/source/optimizer/merge/FuseTemplateOp.cpp, FuseGELU
    case:
      inputs:
        x: [1]
      constants:
        root: 1.4142135
        one: 1
        half: 0.5
      nodes:
        - {op: divide, inputs: {a: x, b: root}, outputs: [z]}
        - {op: erf, inputs: {x: z}, outputs: [e]}
        - {op: add, inputs: {a: e, b: one}, outputs: [s]}
        - {op: multiply, inputs: {a: x, b: s}, outputs: [p]}
        - {op: multiply, inputs: {a: p, b: half}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: all(each in constants for each in ['root', 'one', 'half']) and max(rank(root), rank(one), rank(half)) == 0 and every(abs(root - 0.7071068) < 1e-6) and every(one == 1) and every(half == 0.5)
    error: {typical: 0.0005, worst: 0.0005}
    severity: intended
    cause: gelu-chain-is-approximated
    reason: The chain of the exact GELU is replaced by the tanh form, unless the converter is given --useGeluApproximation 0.
    source: tools/converter/source/optimizer/merge/FuseTemplateOp.cpp, FuseGELU
    case:
      inputs:
        x: [1]
      constants:
        root: 0.70710677
        one: 1
        half: 0.5
      nodes:
        - {op: multiply, inputs: {a: x, b: root}, outputs: [z]}
        - {op: erf, inputs: {x: z}, outputs: [e]}
        - {op: add, inputs: {a: e, b: one}, outputs: [s]}
        - {op: multiply, inputs: {a: x, b: s}, outputs: [p]}
        - {op: multiply, inputs: {a: p, b: half}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu_tanh
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: all(each in constants for each in ['k', 'root', 'one', 'half']) and (some(three != 3) or some(abs(k - 0.044715) > 1e-6) or some(abs(root - 0.7978846) > 1e-6) or some(one != 1) or some(half != 0.5) or some(x1 != x2) or some(x2 != x3) or shape(y) != shape(x2))
    cause: gelu-fusion-checks-only-the-ops
    reason: A chain with the ops of the tanh GELU is replaced by it, whatever its constants are and whether or not it has one input.
    source: tools/converter/source/optimizer/merge/FuseGeLu.cpp
    case:
      inputs:
        x1: [1]
        x2: [1]
        x3: [1]
      constants:
        three: 3
        k: 0.044715
        root: 0.7978846
        one: 1
        half: 2
      nodes:
        - {op: pow, inputs: {a: x1, b: three}, outputs: [p]}
        - {op: multiply, inputs: {a: k, b: p}, outputs: [kp]}
        - {op: add, inputs: {a: x2, b: kp}, outputs: [a]}
        - {op: multiply, inputs: {a: root, b: a}, outputs: [z]}
        - {op: tanh, inputs: {x: z}, outputs: [th]}
        - {op: add, inputs: {a: one, b: th}, outputs: [s]}
        - {op: multiply, inputs: {a: half, b: s}, outputs: [h]}
        - {op: multiply, inputs: {a: x3, b: h}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and (max(wrap_axes(v_axes, rank(x))) - min(wrap_axes(v_axes, rank(x))) >= len(v_axes) or not v_keepdims and rank(x) > len(v_axes) or size(eps) > 1 or rank(eps) > rank(x))
    cause: norm-fusion-ignores-axes
    reason: The chain becomes a norm over adjacent axes with one epsilon, though a mean drops its axes or takes some that lie apart, or epsilon has a shape.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMS.cpp, FuseLayerNormRMS
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: x, b: r}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and (max(wrap_axes(v_axes, rank(x))) - min(wrap_axes(v_axes, rank(x))) >= len(v_axes) or not v_keepdims and rank(x) > len(v_axes) or size(eps) > 1 or rank(eps) > rank(x))
    cause: norm-fusion-ignores-axes
    reason: The chain becomes a norm over adjacent axes with one epsilon, though a mean drops its axes or takes some that lie apart, or epsilon has a shape.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMS.cpp, FuseLayerNormRMS
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        one: 1
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: x, b: q}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(scale) != prod(shape(x)[-len(v_axes):]) or size(scale) != prod(shape(scale)[-len(v_axes):]) or rank(scale) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        scale: [[1], [2]]
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: x, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(scale) != prod(shape(x)[-len(v_axes):]) or size(scale) != prod(shape(scale)[-len(v_axes):]) or rank(scale) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        one: 1
        scale: [[1], [2]]
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: x, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(scale) != prod(shape(x)[-len(v_axes):]) or size(scale) != prod(shape(scale)[-len(v_axes):]) or rank(scale) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        scale: [[1], [2]]
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: x, b: r}, outputs: [n]}
        - {op: divide, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rms_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(scale) != prod(shape(x)[-len(v_axes):]) or size(scale) != prod(shape(scale)[-len(v_axes):]) or rank(scale) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        one: 1
        scale: [[1], [2]]
      nodes:
        - {op: pow, inputs: {a: x, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: x, b: q}, outputs: [n]}
        - {op: divide, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and size(scale) == size(bias) and 'bias' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(bias) != prod(shape(x)[-len(v_axes):]) or size(bias) != prod(shape(bias)[-len(v_axes):]) or rank(bias) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        scale: [1, 1]
        bias: [[10], [20]]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and size(scale) == size(bias) and 'bias' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(bias) != prod(shape(x)[-len(v_axes):]) or size(bias) != prod(shape(bias)[-len(v_axes):]) or rank(bias) > rank(x))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormRMSGamm.cpp and FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        one: 1
        scale: [1, 1]
        bias: [[10], [20]]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and 'bias' in constants and not m_keepdims and rank(x) > len(m_axes)
    cause: norm-fusion-ignores-axes
    reason: The chain becomes a norm over adjacent axes with one epsilon, though a mean drops its axes or takes some that lie apart, or epsilon has a shape.
    source: tools/converter/source/optimizer/merge/FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        scale: [1, 1]
        bias: [0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: rank(two) == 0 and every(two == 2) and 'eps' in constants and 'scale' in constants and 'bias' in constants and not m_keepdims and rank(x) > len(m_axes)
    cause: norm-fusion-ignores-axes
    reason: The chain becomes a norm over adjacent axes with one epsilon, though a mean drops its axes or takes some that lie apart, or epsilon has a shape.
    source: tools/converter/source/optimizer/merge/FuseLayerNorm.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        two: 2
        eps: 1e-05
        one: 1
        scale: [1, 1]
        bias: [0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: two}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: all(each in constants for each in ['eps', 'scale', 'bias']) and size(scale) == size(bias) and m_axes == v_axes and (max(wrap_axes(v_axes, rank(x))) - min(wrap_axes(v_axes, rank(x))) >= len(v_axes) or not v_keepdims and rank(x) > len(v_axes) or not m_keepdims or size(eps) > 1 or rank(eps) > rank(x))
    cause: norm-fusion-ignores-axes
    reason: The chain becomes a norm over adjacent axes with one epsilon, though a mean drops its axes or takes some that lie apart, or epsilon has a shape.
    source: tools/converter/source/optimizer/merge/FuseLayerNormV2.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        eps: 1e-05
        one: 1
        scale: [1, 1]
        bias: [0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: multiply, inputs: {a: d, b: d}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: q, b: scale}, outputs: [f]}
        - {op: multiply, inputs: {a: x, b: f}, outputs: [xf]}
        - {op: multiply, inputs: {a: m, b: f}, outputs: [mf]}
        - {op: subtract, inputs: {a: bias, b: mf}, outputs: [o]}
        - {op: add, inputs: {a: xf, b: o}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: all(each in constants for each in ['eps', 'scale', 'bias']) and size(scale) == size(bias) and ('scale' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(scale) != prod(shape(x)[-len(v_axes):]) or size(scale) != prod(shape(scale)[-len(v_axes):]) or rank(scale) > rank(x)) or 'bias' in constants and (min(wrap_axes(v_axes, rank(x))) < rank(x) - len(v_axes) or size(bias) != prod(shape(x)[-len(v_axes):]) or size(bias) != prod(shape(bias)[-len(v_axes):]) or rank(bias) > rank(x)))
    cause: norm-fusion-ignores-parameter-shapes
    reason: A constant scale or shift becomes a parameter of the norm whatever its shape. It is read along the wrong axis, or past its end.
    source: tools/converter/source/optimizer/merge/FuseLayerNormV2.cpp
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        eps: 1e-05
        one: 1
        scale: [1, 1]
        bias: [[10], [20]]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: multiply, inputs: {a: d, b: d}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: q, b: scale}, outputs: [f]}
        - {op: multiply, inputs: {a: x, b: f}, outputs: [xf]}
        - {op: multiply, inputs: {a: m, b: f}, outputs: [mf]}
        - {op: subtract, inputs: {a: bias, b: mf}, outputs: [o]}
        - {op: add, inputs: {a: xf, b: o}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    op: quantize_linear
    check: fused
    route: [converter]
    isa: [avx2, avx512, arm]
    verdicts: [wrong_value, special]
    when: "dtype(table) == 'uint8' and rank(g) > 1 and size(g) > shape(g)[1] and 'g' not in constants"
    cause: uint8-tensor-is-not-repacked
    reason: A computed uint8 tensor is packed in blocks of 4 channels, and dequantised as if in blocks of 8, so its elements are misplaced or stray.
    source: source/backend/cpu/x86_x64/AVX2Backend.cpp, onCreate and onCopyBuffer
    case:
      inputs:
        indices: {dtype: int64, values: [0, 1]}
      constants:
        table: {dtype: uint8, values: [[1, 2], [3, 4]]}
        scale: 1
        zero: {dtype: uint8, values: 0}
      nodes:
        - {op: take, inputs: {x: table, indices: indices}, attrs: {axis: 0}, outputs: [g]}
        - {op: dequantize_linear, inputs: {x: g, x_scale: scale, x_zero_point: zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    op: quantize_linear
    check: fused
    route: [converter]
    isa: [x86]
    verdicts: [wrong_value]
    when: "rank(x) > 1 and size(x) // shape(x)[-1] > 4 * (127 // ((shape(x)[-1] + 3) // 4) + 1)"
    cause: int8-product-removes-its-offset-twice
    reason: Once the rows fill more tiles than there are threads (from 5 rows of 512, on one), the offset of 128 that x86 adds to each level is removed twice, so each result is short of 128 times its column's weights, scaled.
    source: source/backend/cpu/compute/ConvInt8TiledExecutor.cpp, DenseConvInt8TiledExecutor::onExecute
    case:
      inputs:
        x: {shape: [513, 1], seed: 0}
      constants:
        w: {dtype: int8, values: [[1]]}
        w_zero: {dtype: int8, values: 0}
        w_scale: 0.5
      nodes:
        - {op: dynamic_quantize_linear, inputs: {x: x}, outputs: [q, scale, zero]}
        - {op: matmul_integer, inputs: {a: q, b: w, a_zero_point: zero, b_zero_point: w_zero}, outputs: [n]}
        - {op: cast, inputs: {x: n}, attrs: {dtype: float32}, outputs: [f]}
        - {op: multiply, inputs: {a: scale, b: w_scale}, outputs: [s]}
        - {op: multiply, inputs: {a: f, b: s}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: "every(x > 0) or every(x < 0)"
    cause: dynamic-range-leaves-out-zero
    reason: DynamicQuantizeLinear does not widen the range to hold 0, so values of one sign get other levels than ONNX's, and equal values a scale of 0.
    source: source/backend/cpu/CPUDynamicQuant.cpp, onExecute
    case:
      inputs:
        x: [[1], [1]]
      constants:
        w: {dtype: int8, values: [[1]]}
        w_zero: {dtype: int8, values: 0}
        w_scale: 0.5
      nodes:
        - {op: dynamic_quantize_linear, inputs: {x: x}, outputs: [q, scale, zero]}
        - {op: matmul_integer, inputs: {a: q, b: w, a_zero_point: zero, b_zero_point: w_zero}, outputs: [n]}
        - {op: cast, inputs: {x: n}, attrs: {dtype: float32}, outputs: [f]}
        - {op: multiply, inputs: {a: scale, b: w_scale}, outputs: [s]}
        - {op: multiply, inputs: {a: f, b: s}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [wrong_shape]
    cause: dynamic-scale-is-a-vector
    reason: The scale and the zero point of DynamicQuantizeLinear have the shape [1], where ONNX has scalars.
    source: source/shape/ShapeDynamicQuant.cpp
    case:
      inputs:
        x: [-1, 1]
      nodes:
        - {op: dynamic_quantize_linear, inputs: {x: x}, outputs: [q, scale, zero]}
      outputs: [scale]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [crash]
    when: "dtype(w) == 'int8' or 'w' not in constants"
    cause: gemm-reads-missing-inputs
    reason: For a Gemm of two dequantised tensors, the converter asks for their scales as inputs that they do not have, and aborts.
    source: tools/converter/source/optimizer/onnxextra/OnnxGemm.cpp
    case:
      inputs:
        x: [[1]]
      constants:
        w: {dtype: int8, values: [[1]]}
        scale: 1
        zero: {dtype: int8, values: 0}
        a_scale: 1
        a_zero: {dtype: int8, values: 0}
        w_scale: 0.5
        w_zero: {dtype: int8, values: 0}
      nodes:
        - {op: quantize_linear, inputs: {x: x, y_scale: scale, y_zero_point: zero}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: a_scale, x_zero_point: a_zero}, outputs: [a]}
        - {op: dequantize_linear, inputs: {x: w, x_scale: w_scale, x_zero_point: w_zero}, outputs: [b]}
        - {op: gemm, inputs: {a: a, b: b}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [wrong_shape, wrong_value, rejected]
    when: "rank(q) == 4 and shape(q)[:2] != [1, 1]"
    cause: dequantise-swaps-two-axes
    reason: DequantizeLinear takes every tensor of rank 4 for a convolution's weights, and swaps its first two axes.
    source: tools/converter/source/optimizer/onnxextra/OnnxDeQuantizeLinear.cpp
    case:
      inputs:
        x: [[[[1]], [[2]]]]
      constants:
        scale: 1
        zero: {dtype: uint8, values: 0}
        q_scale: 1
        q_zero: {dtype: uint8, values: 0}
      nodes:
        - {op: quantize_linear, inputs: {x: x, y_scale: scale, y_zero_point: zero}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: q_scale, x_zero_point: q_zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    parts: [conversion]
    severity: intended
    verdicts: [rejected]
    cause: integer-product-only-in-its-chain
    reason: MatMulInteger is converted only with constant weights, both zero points, and the product with the two scales after it.
    source: tools/converter/source/optimizer/merge/MergeDynamicQuantV1.cpp and MergeDynamicQuantV2.cpp
    case:
      inputs:
        x: [[-1, 1]]
      constants:
        w: {dtype: int8, values: [[1], [1]]}
      nodes:
        - {op: dynamic_quantize_linear, inputs: {x: x}, outputs: [q, scale, zero]}
        - {op: matmul_integer, inputs: {a: q, b: w}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [rejected, wrong_value]
    when: "rank(q) != 4"
    cause: quantise-pair-is-removed
    reason: A QuantizeLinear and the DequantizeLinear after it are removed, whatever their scales, so nothing is rounded or clamped. If they made an output, its name is lost.
    source: tools/converter/source/optimizer/merge/EliminateQuantAndDequant.cpp
    case:
      inputs:
        x: [[0.25]]
      constants:
        scale: 1
        zero: {dtype: uint8, values: 0}
        q_scale: 1
        q_zero: {dtype: uint8, values: 0}
      nodes:
        - {op: quantize_linear, inputs: {x: x, y_scale: scale, y_zero_point: zero}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: q_scale, x_zero_point: q_zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    op: quantize_linear
    check: fused
    route: [converter]
    isa: [x86]
    verdicts: [wrong_value, special]
    when: "dtype(table) == 'int8' and 'g' not in constants"
    cause: gathered-int8-lacks-its-offset
    reason: The x86 kernels take each level to have 128 added, which rows gathered from an int8 table have not, so they are dequantised 128 steps off.
    source: source/backend/cpu/x86_x64, MNNInt8ScaleToFloat
    case:
      inputs:
        indices: {dtype: int64, values: [0]}
      constants:
        table: {dtype: int8, values: [[1]]}
        scale: 1
        zero: {dtype: int8, values: 0}
      nodes:
        - {op: take, inputs: {x: table, indices: indices}, attrs: {axis: 0}, outputs: [g]}
        - {op: dequantize_linear, inputs: {x: g, x_scale: scale, x_zero_point: zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [wrong_value, wrong_shape, special]
    when: "'w' in constants and size(scale) > 1 and given(y_axis) and y_axis % rank(w) != rank(w) - 1"
    cause: dequantise-ignores-its-axis
    reason: The scales of a constant are applied along its last axis, whatever DequantizeLinear's axis is.
    source: tools/converter/source/optimizer/onnxextra/OnnxDeQuantizeLinear.cpp, and merge/ConstantFolding.cpp
    case:
      inputs:
        scale: [1, 2]
      constants:
        w: {dtype: uint8, values: [[1, 1], [1, 1]]}
        zero: {dtype: uint8, values: [0, 0]}
      nodes:
        - {op: dequantize_linear, inputs: {x: w, x_scale: scale, x_zero_point: zero}, attrs: {axis: 0}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [crash]
    when: "'scale' not in constants or 'zero' not in constants"
    cause: quantise-reads-its-parameters
    reason: The converter copies QuantizeLinear's scale and zero point, and dies if one is not a constant.
    source: tools/converter/source/optimizer/onnxextra/OnnxQuantizeLinear.cpp, _Float2Int8
    case:
      inputs:
        x: [[1]]
        scale: 1
      constants:
        zero: {dtype: uint8, values: 0}
        q_scale: 1
        q_zero: {dtype: uint8, values: 0}
      nodes:
        - {op: quantize_linear, inputs: {x: x, y_scale: scale, y_zero_point: zero}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: q_scale, x_zero_point: q_zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    parts: [conversion]
    verdicts: [crash]
    when: "rank(a) != 4 and rank(b) != 4"
    cause: sum-of-dequantised-tensors-crashes
    reason: Once the pairs are removed, a pass for sums follows a null pointer if the first operand comes straight from an input of the model.
    source: tools/converter/source/optimizer/merge/BinaryAddToEltwise.cpp
    case:
      inputs:
        x1: [[1]]
        x2: [[1]]
      constants:
        s1: 1
        z1: {dtype: uint8, values: 0}
        s2: 1
        z2: {dtype: uint8, values: 0}
        s3: 1
        z3: {dtype: uint8, values: 0}
        s4: 1
        z4: {dtype: uint8, values: 0}
      nodes:
        - {op: quantize_linear, inputs: {x: x1, y_scale: s1, y_zero_point: z1}, outputs: [p]}
        - {op: dequantize_linear, inputs: {x: p, x_scale: s2, x_zero_point: z2}, outputs: [a]}
        - {op: quantize_linear, inputs: {x: x2, y_scale: s3, y_zero_point: z3}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: s4, x_zero_point: z4}, outputs: [b]}
        - {op: add, inputs: {a: a, b: b}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(c) == 1 and rank(c) > 4 and size(t) > 1
    cause: packed-operand-not-repacked-beside-one-element
    reason: A convolution's result is packed. Beside an operand of one element and higher rank it is not repacked, so it is read out of order.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[2]]]]
        c: [[[[[2]]]]]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(c) == 1 and rank(c) > 4 and size(t) > 1
    cause: packed-operand-not-repacked-beside-one-element
    reason: A convolution's result is packed. Beside an operand of one element and higher rank it is not repacked, so it is read out of order.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[2]]]]
        c: [[[[[2]]]]]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: subtract, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(c) == 1 and rank(c) > 4 and size(t) > 1
    cause: packed-operand-not-repacked-beside-one-element
    reason: A convolution's result is packed. Beside an operand of one element and higher rank it is not repacked, so it is read out of order.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        x: [[[[1, 2]]]]
      constants:
        w: [[[[1]]], [[[2]]]]
        c: [[[[[2]]]]]
      nodes:
        - {op: conv2d, inputs: {x: x, w: w}, outputs: [t]}
        - {op: multiply, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: fused
    route: [converter]
    verdicts: [wrong_value]
    when: "rank(q) == 4 and shape(q)[:2] == [1, 1] and dtype(q) == 'uint8'"
    cause: dequantise-keeps-an-unsigned-zero-point
    reason: QuantizeLinear holds uint8 levels as int8, less 128. DequantizeLinear goes by that dtype, and so does not take 128 from its zero point.
    source: tools/converter/source/optimizer/onnxextra/OnnxDeQuantizeLinear.cpp
    case:
      inputs:
        x: [[[[0]]]]
      constants:
        scale: 1
        zero: {dtype: uint8, values: 128}
        q_scale: 1
        q_zero: {dtype: uint8, values: 128}
      nodes:
        - {op: quantize_linear, inputs: {x: x, y_scale: scale, y_zero_point: zero}, outputs: [q]}
        - {op: dequantize_linear, inputs: {x: q, x_scale: q_scale, x_zero_point: q_zero}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: matmul
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: "'c' in constants and size(c) == shape(t)[-1] == 1 and 't' not in shared"
    cause: one-column-product-adds-its-bias-to-each-lane
    reason: The constant becomes the bias of MatMul. For one column, every lane of the sum starts at the bias, so it is added 4 times.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNComputeMatMulForH_1
    case:
      inputs:
        x: [[0]]
        w: [[0]]
      constants:
        c: [1]
      nodes:
        - {op: matmul, inputs: {a: x, b: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: gemm
    check: fused
    route: [converter]
    verdicts: [wrong_value, special]
    when: "'c' in constants and size(c) == shape(t)[-1] == 1 and 't' not in shared"
    cause: one-column-product-adds-its-bias-to-each-lane
    reason: The constant becomes the bias of MatMul. For one column, every lane of the sum starts at the bias, so it is added 4 times.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNComputeMatMulForH_1
    case:
      inputs:
        x: [[0]]
        w: [[0]]
      constants:
        c: [1]
      nodes:
        - {op: gemm, inputs: {a: x, b: w}, outputs: [t]}
        - {op: add, inputs: {a: t, b: c}, outputs: [y]}
      outputs: [y]
