format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: fused
    verdicts: [wrong_value]
    when: some(t5 != t7)
    cause: clip-is-moved-before-dequantising
    reason: The clip is done on the quantised levels, so its bounds move to whole steps.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        t3: [-4, 4]
      constants:
        c8: 0.11
        c9: {dtype: uint8, values: 128}
        c10: 0.11
        c11: {dtype: uint8, values: 128}
      nodes:
        - {op: quantize_linear, inputs: {x: t3, y_scale: c8, y_zero_point: c9}, outputs: [t4]}
        - {op: dequantize_linear, inputs: {x: t4, x_scale: c10, x_zero_point: c11}, outputs: [t5]}
        - {op: clip, inputs: {x: t5}, outputs: [t7], attrs: {min: -1, max: 1.5}}
      outputs: [t5, t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: prelu
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.9, 1.4], [-1.3, -1.8]], [[1.2, 0.9], [-1.8, -1.3]]]
      constants:
        c1: [[[[0.75]]]]
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: maximum, inputs: {a: x0, b: t0}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: clip
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[6.8, -6.1], [3.2, 3]], [[-3.3, -7.2], [3.2, -6.1]]]
      constants:
        c1: [[[[-1]]]]
        c2: 4
      nodes:
        - {op: maximum, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: minimum, inputs: {a: t0, b: c2}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pow
    check: fused
    verdicts: [wrong_shape]
    when: rank(c2) > max(rank(x0), rank(x1))
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-0.3, 1.6], [0.6, -1.5]], [[-1.7, 1.6], [-1.5, -0.9]]]
        x1: [[[-1.8, -1.4], [-1.2, 1.6]], [[-0.7, -0.7], [0.4, -2]]]
      constants:
        c2: [[[[-1]]]]
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: multiply, inputs: {a: x1, b: t0}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: silu
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-0.8, 1.8], [1.4, 0.3]], [[1.8, -0.9], [-1.8, 0.4]]]
      constants:
        c1: [[[[1.702]]]]
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: sigmoid, inputs: {x: t0}, outputs: [t1]}
        - {op: multiply, inputs: {a: x0, b: t1}, outputs: [t2]}
      outputs: [t2]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: silu
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1, 1.3], [1, -1.3]], [[-0.4, -1.6], [1.5, 0.5]]]
      constants:
        c1: [[[[1]]]]
      nodes:
        - {op: negative, inputs: {x: x0}, outputs: [t0]}
        - {op: exp, inputs: {x: t0}, outputs: [t1]}
        - {op: add, inputs: {a: c1, b: t1}, outputs: [t2]}
        - {op: divide, inputs: {a: x0, b: t2}, outputs: [t3]}
      outputs: [t3]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: hard_swish
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[4, 7], [3.1, 4.6]], [[-3.5, -6.4], [6.9, 3.9]]]
      constants:
        c1: [[[[3]]]]
      nodes:
        - {op: add, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: clip, inputs: {x: t0}, outputs: [t1], attrs: {min: 0, max: 6}}
        - {op: multiply, inputs: {a: x0, b: t1}, outputs: [t2]}
      outputs: [t2]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: mish
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.7, 1.9], [0.3, -0.6]], [[-0.8, 1.8], [-1.4, 0.6]]]
      constants:
        c1: [[[[1]]]]
      nodes:
        - {op: exp, inputs: {x: x0}, outputs: [t0]}
        - {op: add, inputs: {a: t0, b: c1}, outputs: [t1]}
        - {op: log, inputs: {x: t1}, outputs: [t2]}
      outputs: [t2]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: l2_normalize
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.9, -1.5], [-0.9, 1.3]], [[0.7, 1.8], [-0.6, 1.3]]]
      constants:
        c1: [[[[2]]]]
        c2: 1e-12
      nodes:
        - {op: pow, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: reduce_sum, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1], keepdims: true}}
        - {op: maximum, inputs: {a: t1, b: c2}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: x0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[0.7, 1.3], [1.2, 0.3]], [[1.5, -0.5], [-1.3, -1.6]]]
      constants:
        c1: [[[[1.4142135]]]]
        c2: 1
        c3: 0.5
      nodes:
        - {op: divide, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: erf, inputs: {x: t0}, outputs: [t1]}
        - {op: add, inputs: {a: t1, b: c2}, outputs: [t2]}
        - {op: multiply, inputs: {a: x0, b: t2}, outputs: [t3]}
        - {op: multiply, inputs: {a: t3, b: c3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-0.5, -1.8], [-0.6, -0.5]], [[1.4, 0.7], [0.5, -1.9]]]
      constants:
        c1: [[[[0.5]]]]
        c2: 1.4142135
        c3: 1
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: divide, inputs: {a: x0, b: c2}, outputs: [t1]}
        - {op: erf, inputs: {x: t1}, outputs: [t2]}
        - {op: add, inputs: {a: t2, b: c3}, outputs: [t3]}
        - {op: multiply, inputs: {a: t0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.9, 1.3], [-0.7, -2]], [[1.1, 1.7], [1.8, -1.8]]]
      constants:
        c1: [[[[0.70710677]]]]
        c2: 1
        c3: 0.5
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: erf, inputs: {x: t0}, outputs: [t1]}
        - {op: add, inputs: {a: t1, b: c2}, outputs: [t2]}
        - {op: multiply, inputs: {a: t2, b: x0}, outputs: [t3]}
        - {op: multiply, inputs: {a: t3, b: c3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: hard_swish
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[4.5, -7.7], [-5.9, -5.4]], [[1.9, 6.4], [-2.8, 3.6]]]
      constants:
        c1: [[[[3]]]]
        c2: 6
        c3: 0.16666667
      nodes:
        - {op: add, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: relu, inputs: {x: t0}, outputs: [t1]}
        - {op: minimum, inputs: {a: t1, b: c2}, outputs: [t2]}
        - {op: multiply, inputs: {a: t2, b: c3}, outputs: [t3]}
      outputs: [t3]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: prelu
    check: fused
    verdicts: [wrong_shape]
    when: rank(c1) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[[1.6, 1.8], [-1.3, 1.7]], [[0.3, 1.6], [1.7, 1.3]]], [[[-2, -0.7], [0.3, -1.1]], [[0.4, -0.4], [-1.7, 0.4]]]]
      constants:
        c1: [[[[[1.2]], [[0.6]]]]]
      nodes:
        - {op: relu, inputs: {x: x0}, outputs: [t0]}
        - {op: negative, inputs: {x: x0}, outputs: [t1]}
        - {op: relu, inputs: {x: t1}, outputs: [t2]}
        - {op: multiply, inputs: {a: c1, b: t2}, outputs: [t3]}
        - {op: add, inputs: {a: t0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.7, 1.4], [1, -1.7]], [[0.6, -0.7], [-0.8, -1.2]]]
      constants:
        c2: [[[[2]]]]
        c3: 1e-06
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: x0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[2, 1.2], [-1.8, -0.9]], [[1.2, -1.2], [-1.9, 2]]]
      constants:
        c1: [[[[0.8, 1.2]]]]
        c2: 2
        c3: 1e-06
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: x0, b: t3}, outputs: [t4]}
        - {op: multiply, inputs: {a: t4, b: c1}, outputs: [t5]}
      outputs: [t5]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c2), rank(c3), rank(c4)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[0.9, 0.3], [0.4, 0.6]], [[-1.9, -0.5], [-1.4, -1.7]]]
      constants:
        c2: [[[[2]]]]
        c3: 1e-06
        c4: 1
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: c4, b: t3}, outputs: [t4]}
        - {op: multiply, inputs: {a: x0, b: t4}, outputs: [t5]}
      outputs: [t5]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3), rank(c4)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1, 0.9], [-1.6, -1.2]], [[-1.5, -1], [1.7, 0.9]]]
      constants:
        c1: [[[[1.1, 1.5]]]]
        c2: 2
        c3: 1e-06
        c4: 1
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: c4, b: t3}, outputs: [t4]}
        - {op: multiply, inputs: {a: x0, b: t4}, outputs: [t5]}
        - {op: multiply, inputs: {a: c1, b: t5}, outputs: [t6]}
      outputs: [t6]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3), rank(c4), rank(c5)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.4, -0.7], [1, 1.5]], [[1, 1.8], [1.4, -0.5]]]
      constants:
        c1: 3
        c2: [[[[0.044715]]]]
        c3: 0.7978846
        c4: 1
        c5: 0.5
      nodes:
        - {op: pow, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: multiply, inputs: {a: c2, b: t0}, outputs: [t1]}
        - {op: add, inputs: {a: x0, b: t1}, outputs: [t2]}
        - {op: multiply, inputs: {a: c3, b: t2}, outputs: [t3]}
        - {op: tanh, inputs: {x: t3}, outputs: [t4]}
        - {op: add, inputs: {a: c4, b: t4}, outputs: [t5]}
        - {op: multiply, inputs: {a: c5, b: t5}, outputs: [t6]}
        - {op: multiply, inputs: {a: x0, b: t6}, outputs: [t7]}
      outputs: [t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3), rank(c4), rank(c5)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.8, 0.4], [-1.5, 1]], [[0.7, 1.8], [0.5, -0.6]]]
      constants:
        c1: [[[[0.5]]]]
        c2: 3
        c3: 0.044715
        c4: 0.7978846
        c5: 1
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t1]}
        - {op: multiply, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: add, inputs: {a: x0, b: t2}, outputs: [t3]}
        - {op: multiply, inputs: {a: t3, b: c4}, outputs: [t4]}
        - {op: tanh, inputs: {x: t4}, outputs: [t5]}
        - {op: add, inputs: {a: t5, b: c5}, outputs: [t6]}
        - {op: multiply, inputs: {a: t0, b: t6}, outputs: [t7]}
      outputs: [t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_shape]
    when: max(rank(c1), rank(c2), rank(c3), rank(c4), rank(c5)) > rank(x0)
    cause: fusions-drop-the-rank-of-a-constant
    reason: The chain is replaced without regard to the rank of its constants, so the result lacks the axes that one of them adds.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.3, 0.9], [-0.7, -1.6]], [[-1.2, 0.5], [0.5, 1.9]]]
      constants:
        c1: [[[[0.5]]]]
        c2: 0.7978846
        c3: 0.044715
        c4: 1
        c5: 1
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: multiply, inputs: {a: x0, b: c2}, outputs: [t1]}
        - {op: multiply, inputs: {a: x0, b: c3}, outputs: [t2]}
        - {op: multiply, inputs: {a: t2, b: x0}, outputs: [t3]}
        - {op: add, inputs: {a: t3, b: c4}, outputs: [t4]}
        - {op: multiply, inputs: {a: t1, b: t4}, outputs: [t5]}
        - {op: tanh, inputs: {x: t5}, outputs: [t6]}
        - {op: add, inputs: {a: t6, b: c5}, outputs: [t7]}
        - {op: multiply, inputs: {a: t0, b: t7}, outputs: [t8]}
      outputs: [t8]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: softmax
    check: fused
    verdicts: [wrong_value, special]
    when: not t0_keepdims or not t3_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.4, -1, 1.9, 1.7], [-0.3, -1.7, -1.1, 0.4], [1.4, 1, -1.8, -0.8], [-0.9, -0.8, 0.3, -1.3]], [[1.8, -1.3, -1.3, -0.6], [-1.4, 0.3, -1.8, 1.4], [-1.7, 1.8, 0.9, 0.7], [0.4, 1.5, -1.7, 0.7]], [[1, 1.3, -1.8, 0.5], [1.9, 0.7, -1.8, -0.5], [-1, 1, 1.6, 1.2], [1.1, -1.4, -1.8, -0.6]], [[1.7, 1.6, -0.6, 1.8], [1.6, 0.7, -1.4, -0.5], [2, -1.5, 1.5, 0.4], [-0.5, -1.9, -1, 1.6]]]
      nodes:
        - {op: reduce_max, inputs: {x: x0}, outputs: [t0], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x0, b: t0}, outputs: [t1]}
        - {op: exp, inputs: {x: t1}, outputs: [t2]}
        - {op: reduce_sum, inputs: {x: t2}, outputs: [t3], attrs: {axes: [-1], keepdims: true}}
        - {op: divide, inputs: {a: t2, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: l2_normalize
    check: fused
    verdicts: [wrong_value, special]
    when: not t1_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-0.4, 0.5, -0.5, 1.3], [-1.9, 0.4, -1.3, 0.9], [0.7, -1.3, -1.8, -0.6], [-0.4, 0.4, 0.7, 1.2]], [[-1.2, -1.8, -1.4, 1.2], [-0.4, 1.8, 0.8, -1.2], [-0.5, 1.2, 2, 0.9], [1.7, -1.8, -2, -1]], [[-0.6, -0.7, -0.3, -0.4], [-0.3, -1.8, 1.2, 0.3], [-0.9, -1.8, -0.9, 0.6], [0.3, 1.4, 0.8, -0.4]], [[-1.7, 1.6, -1.7, 1.3], [-1.6, -1.9, 1.6, -0.5], [0.5, 0.3, -1.9, 1.6], [-1.4, -1.9, -1, 0.4]]]
      constants:
        c1: 2
        c2: 1e-12
      nodes:
        - {op: pow, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: reduce_sum, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1]}}
        - {op: maximum, inputs: {a: t1, b: c2}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: x0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_value, special]
    when: not t1_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.6, 0.7, -1.5, -1.3], [1.5, -0.3, -1.2, 1.2], [1.4, -1, -1.2, 0.9], [-1.1, 1.8, 0.8, -1]], [[1.3, -1, 0.3, 1.5], [-2, 1.6, -1.9, -0.4], [-1.9, 1, -0.8, -1.6], [-0.4, 0.4, -1.4, 1.2]], [[-0.5, -1, 0.7, 0.8], [0.8, 0.8, -0.5, -0.6], [-0.7, -0.3, -1.6, -1.6], [2, 1.6, 1.6, 1.7]], [[-1.9, 1.6, 1, -1.5], [0.8, 0.5, 1.7, 0.7], [-0.9, -1.8, -0.7, 1.7], [-1.3, 1.1, -1, -1.5]]]
      constants:
        c2: 2
        c3: 1e-06
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: x0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [avx512]
    op: layer_norm
    check: fused
    verdicts: [wrong_value, special]
    when: not t0_keepdims or not t3_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[-1.7, 0.9, -0.9, -0.8], [-1.8, -0.9, -0.5, 0.3], [-0.7, 0.8, -1.7, -2], [1.4, 1.2, -0.8, 1.4]], [[1.9, 0.8, -0.6, -2], [1.2, -1.7, 0.9, 0.6], [-0.7, -1.2, -0.4, 1.6], [-1.1, 1.7, -1.8, 0.7]], [[-1.3, 0.5, 0.9, 1.9], [-0.5, -1, 1.4, 0.8], [1.5, 1.3, 1.4, 1.5], [0.8, -1.5, 1.3, -1.8]], [[-0.7, -1.7, 0.4, -1.6], [-0.7, 0.8, 0.7, -1.1], [-1, 0.9, -0.4, -1.1], [0.6, -1.7, -1.7, -1.5]]]
      constants:
        c1: 2
        c2: 1e-05
      nodes:
        - {op: reduce_mean, inputs: {x: x0}, outputs: [t0], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x0, b: t0}, outputs: [t1]}
        - {op: pow, inputs: {a: t1, b: c1}, outputs: [t2]}
        - {op: reduce_mean, inputs: {x: t2}, outputs: [t3], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t3, b: c2}, outputs: [t4]}
        - {op: sqrt, inputs: {x: t4}, outputs: [t5]}
        - {op: divide, inputs: {a: t1, b: t5}, outputs: [t6]}
      outputs: [t6]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rms_norm
    check: fused
    verdicts: [wrong_value, special]
    when: not t1_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.2, -1.8, -1.2, -2], [-1.9, -1.2, -0.4, 0.6], [-2, -1.7, 0.4, -1.1], [-0.4, -1.7, -0.4, 1.3]], [[0.4, -0.7, 1.1, 1.2], [0.5, -0.6, -1.7, 1], [-1.3, 0.5, 0.6, -0.9], [1.2, -1.7, -1.3, -0.6]], [[1.4, -1.5, -1.9, -1.5], [-1.8, -0.6, 0.4, 1.5], [1.1, -0.4, -1.9, -0.5], [-1.4, -0.3, -0.8, 0.8]], [[-0.5, 2, -1.7, -1.6], [-1.5, 0.5, -1.9, 1.8], [1.7, -1.5, -0.9, -1.6], [0.9, -1.1, 1.9, 1.2]]]
      constants:
        c2: 2
        c3: 1e-06
        c4: 1
      nodes:
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t0]}
        - {op: reduce_mean, inputs: {x: t0}, outputs: [t1], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: sqrt, inputs: {x: t2}, outputs: [t3]}
        - {op: divide, inputs: {a: c4, b: t3}, outputs: [t4]}
        - {op: multiply, inputs: {a: x0, b: t4}, outputs: [t5]}
      outputs: [t5]

  - backend: openvino
    versions: [2026.5.1]
    isa: [avx512]
    op: layer_norm
    check: fused
    verdicts: [wrong_value, special]
    when: not t0_keepdims or not t3_keepdims
    cause: fusions-ignore-keepdims
    reason: The chain is fused although a reduction drops its axis, so that its result broadcasts along another one.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x2: [[[-0.5, -1.1, 1.5, 0.5], [-0.5, -1.5, 1.9, 1.6], [-1, 2, -0.7, 1.3], [-0.8, -0.3, -1.5, -0.9]], [[1.4, 1.3, 0.6, -1.1], [-0.9, 0.6, 1.7, 0.9], [1.5, 1.4, -1.2, -1.4], [0.9, -1.6, -0.3, 1.9]], [[1.4, 1.7, -1.4, 1.6], [1, -0.6, -0.3, -0.8], [-0.3, 1.1, -0.6, 0.8], [-1, 1.6, 1.2, -0.5]], [[1.5, -1.6, 0.5, -0.6], [1.4, 0.7, 1, -1.9], [0.7, -0.6, -0.3, 1.4], [-0.5, -0.4, -1.6, -0.5]]]
      constants:
        c3: 2
        c4: 1e-05
        c5: 1
      nodes:
        - {op: reduce_mean, inputs: {x: x2}, outputs: [t0], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x2, b: t0}, outputs: [t1]}
        - {op: pow, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: reduce_mean, inputs: {x: t2}, outputs: [t3], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: t3, b: c4}, outputs: [t4]}
        - {op: sqrt, inputs: {x: t4}, outputs: [t5]}
        - {op: divide, inputs: {a: c5, b: t5}, outputs: [t6]}
        - {op: multiply, inputs: {a: t1, b: t6}, outputs: [t7]}
      outputs: [t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul
    check: fused
    verdicts: [wrong_value]
    when: not is_floating(x0)
    cause: fusions-take-integer-division
    reason: The division of integers is fused as one of floats, so it no longer rounds towards zero.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: {dtype: int32, values: [[[-7, -2, -2, -5, 5], [3, 2, 3, -5, 3], [-6, -1, 2, -5, 4]], [[6, -4, 6, -4, -6], [3, 5, 3, -8, -2], [-7, 4, 3, 4, 2]]]}
        x1:
          dtype: int32
          shape: [2, 5, 7]
          values: [
            -5, -6, -8, -6, 6, 2, 2, 7,
            -5, 7, -7, -6, -8, -4, -8, -2,
            -6, 3, -8, -4, -1, -2, 5, 2,
            -4, 3, -1, -4, 2, -6, -2, 4,
            -5, -7, 7, 1, 2, -5, 7, 8,
            -4, -3, -4, -1, 2, 2, -5, -1,
            2, -3, -7, 3, 8, -1, -6, 5,
            3, 1, -3, -5, -1, 7, -1, -2,
            5, -1, 3, -6, 5, 4,
            ]
      constants:
        c2: {dtype: int32, values: 8}
      nodes:
        - {op: matmul, inputs: {a: x0, b: x1}, outputs: [t0]}
        - {op: divide, inputs: {a: t0, b: c2}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_value]
    when: some((abs(c3 - 0.7978846) > 1e-6) & (abs(c3 - 0.7978846) < 0.011))
    cause: gelu-fusion-takes-a-near-constant
    reason: The chain is fused as a GELU although its factor is up to 0.01 from the square root of 2 / pi.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.1, -1.9, -0.4, -0.8], [-1.7, 0.5, -0.4, 1.9], [0.4, -0.7, -0.9, 0.3], [-1.8, 1.7, 0.9, -1.1]], [[1.8, -1.4, -1.4, 1.8], [1.9, 1.1, 1.5, 0.4], [1.1, 1.6, 1.6, -0.3], [-0.9, 0.9, 0.5, -1.7]], [[1.6, 0.8, 0.5, -0.3], [-1.9, 0.5, 1.5, -1.8], [0.6, 1.3, 1.7, 0.7], [-1.8, -0.6, 1.6, 1.5]], [[-1.5, 0.5, -0.6, 1.6], [-0.7, -1.4, 1.8, -0.6], [0.3, 0.4, -0.4, -0.4], [-1.7, 0.9, 0.9, 2]]]
      constants:
        c1: 3
        c2: 0.044715
        c3: 0.8078846
        c4: 1
        c5: 0.5
      nodes:
        - {op: pow, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: multiply, inputs: {a: c2, b: t0}, outputs: [t1]}
        - {op: add, inputs: {a: x0, b: t1}, outputs: [t2]}
        - {op: multiply, inputs: {a: c3, b: t2}, outputs: [t3]}
        - {op: tanh, inputs: {x: t3}, outputs: [t4]}
        - {op: add, inputs: {a: c4, b: t4}, outputs: [t5]}
        - {op: multiply, inputs: {a: c5, b: t5}, outputs: [t6]}
        - {op: multiply, inputs: {a: x0, b: t6}, outputs: [t7]}
      outputs: [t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_value]
    when: some((abs(c4 - 0.7978846) > 1e-6) & (abs(c4 - 0.7978846) < 0.011))
    cause: gelu-fusion-takes-a-near-constant
    reason: The chain is fused as a GELU although its factor is up to 0.01 from the square root of 2 / pi.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.3, -1.5, 1.8, -0.3], [-0.4, -1.8, 1.9, 1.1], [1.9, 1, 1.6, 1.5], [0.7, -1.6, -0.8, -1.9]], [[-0.3, 1.4, 1.5, -1.1], [-1.6, -1.6, -1.7, -1.5], [-1.6, 1.5, -1.5, 2], [0.7, 0.8, 1.2, -1]], [[0.6, -0.5, -1.9, 1], [1.8, 0.3, 1.7, -1.6], [1.5, -0.8, -0.4, 1.1], [-0.9, 1.2, -0.3, 1.2]], [[1.3, -0.3, 1.5, 0.6], [0.3, -0.7, -1.2, -0.4], [-1, -1, -1.1, 1.9], [-1.3, -1.2, -1, 1]]]
      constants:
        c1: 0.5
        c2: 3
        c3: 0.044715
        c4: 0.8078846
        c5: 1
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: pow, inputs: {a: x0, b: c2}, outputs: [t1]}
        - {op: multiply, inputs: {a: t1, b: c3}, outputs: [t2]}
        - {op: add, inputs: {a: x0, b: t2}, outputs: [t3]}
        - {op: multiply, inputs: {a: t3, b: c4}, outputs: [t4]}
        - {op: tanh, inputs: {x: t4}, outputs: [t5]}
        - {op: add, inputs: {a: t5, b: c5}, outputs: [t6]}
        - {op: multiply, inputs: {a: t0, b: t6}, outputs: [t7]}
      outputs: [t7]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gelu_tanh
    check: fused
    verdicts: [wrong_value]
    when: some((abs(c2 - 0.7978846) > 1e-6) & (abs(c2 - 0.7978846) < 0.011))
    cause: gelu-fusion-takes-a-near-constant
    reason: The chain is fused as a GELU although its factor is up to 0.01 from the square root of 2 / pi.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[1.3, 1.8, 0.7, -1.8], [1, 1.3, -0.7, 1], [-0.7, -1.5, 0.4, 1.2], [1.8, 0.3, 0.9, 0.6]], [[0.5, -1, 1.7, 0.8], [-1.4, -0.9, 1.7, 1.6], [1.6, 0.7, 0.9, 1.3], [-1.2, 0.6, -1, 0.6]], [[1.6, -0.9, -0.8, -1.5], [1, -1.7, 1.8, 0.3], [-0.9, 0.6, 0.5, 0.3], [0.8, 0.5, 1.2, 1.5]], [[1.2, -0.8, -1.8, -1.1], [0.5, -0.3, -1.9, 1], [1.3, -1.6, 0.9, 1.4], [1.4, 1.8, -0.4, 1.7]]]
      constants:
        c1: 0.5
        c2: 0.8078846
        c3: 0.044715
        c4: 1
        c5: 1
      nodes:
        - {op: multiply, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: multiply, inputs: {a: x0, b: c2}, outputs: [t1]}
        - {op: multiply, inputs: {a: x0, b: c3}, outputs: [t2]}
        - {op: multiply, inputs: {a: t2, b: x0}, outputs: [t3]}
        - {op: add, inputs: {a: t3, b: c4}, outputs: [t4]}
        - {op: multiply, inputs: {a: t1, b: t4}, outputs: [t5]}
        - {op: tanh, inputs: {x: t5}, outputs: [t6]}
        - {op: add, inputs: {a: t6, b: c5}, outputs: [t7]}
        - {op: multiply, inputs: {a: t0, b: t7}, outputs: [t8]}
      outputs: [t8]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: prelu
    check: fused
    verdicts: [wrong_value, special]
    when: rank(c1) == 1 and size(c1) > 1 and rank(x0) > 2
    cause: prelu-fusion-moves-the-slope
    reason: The chain becomes a PRelu, which lays a vector of slopes along the channels instead of the last axis.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[[[-1, -0.3], [-1.8, 0.5]], [[1.5, -1.8], [-0.9, 0.6]]], [[[1.2, -1.3], [-1.4, -1.4]], [[-0.8, 0.9], [-1.7, -0.5]]]]
      constants:
        c1: [1.2, -0.4]
      nodes:
        - {op: relu, inputs: {x: x0}, outputs: [t0]}
        - {op: negative, inputs: {x: x0}, outputs: [t1]}
        - {op: relu, inputs: {x: t1}, outputs: [t2]}
        - {op: multiply, inputs: {a: c1, b: t2}, outputs: [t3]}
        - {op: add, inputs: {a: t0, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: fused
    parts: [conversion]
    verdicts: [rejected]
    when: "'t1' in constants or 't3' in constants"
    cause: quantised-add-of-a-constant-fails
    reason: The pass AddTransformation throws if one operand is a constant that is quantised and dequantised in the graph.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x5: [[-1.7, 1.9, 2, 1.8], [-1.5, -0.4, 1.2, -0.7], [-1.3, 1, 1.1, -0.3], [-0.8, 1.4, 0.5, -1.9]]
      constants:
        x0: [[-1.3, 1.5, -0.5, -1], [-1, -1.9, -1.9, -1.4], [-0.6, 1.3, -1.3, -0.5], [0.5, -0.9, 0.8, 0.5]]
        c1: 0.015625
        c2: {dtype: uint8, values: 128}
        c3: 0.015625
        c4: {dtype: uint8, values: 128}
        c6: 0.03
        c7: {dtype: uint8, values: 128}
        c8: 0.03
        c9: {dtype: uint8, values: 128}
      nodes:
        - {op: quantize_linear, inputs: {x: x0, y_scale: c1, y_zero_point: c2}, outputs: [t0]}
        - {op: dequantize_linear, inputs: {x: t0, x_scale: c3, x_zero_point: c4}, outputs: [t1]}
        - {op: quantize_linear, inputs: {x: x5, y_scale: c6, y_zero_point: c7}, outputs: [t2]}
        - {op: dequantize_linear, inputs: {x: t2, x_scale: c8, x_zero_point: c9}, outputs: [t3]}
        - {op: add, inputs: {a: t1, b: t3}, outputs: [t4]}
      outputs: [t4]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: fused
    verdicts: [wrong_shape]
    when: rank(t1) == 1
    cause: quantised-matmul-makes-a-vector-a-row
    reason: The quantised product of a vector has an extra axis.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [-1.5, -1.2]
      constants:
        c1: 0.015625
        c2: {dtype: uint8, values: 128}
        c3: 0.015625
        c4: {dtype: uint8, values: 128}
        c5: {dtype: int8, values: [[62, -59], [25, 48]]}
        c6: [0.020365003, 0.02032045]
        c7: {dtype: int8, values: [0, 0]}
      nodes:
        - {op: quantize_linear, inputs: {x: x0, y_scale: c1, y_zero_point: c2}, outputs: [t0]}
        - {op: dequantize_linear, inputs: {x: t0, x_scale: c3, x_zero_point: c4}, outputs: [t1]}
        - {op: dequantize_linear, inputs: {x: c5, x_scale: c6, x_zero_point: c7}, outputs: [t2], attrs: {axis: 1}}
        - {op: matmul, inputs: {a: t1, b: t2}, outputs: [t3]}
      outputs: [t3]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: matmul
    check: fused
    verdicts: [wrong_value, special]
    when: "'c1' in constants and 'c2' in constants and rank(c1) == 1 and size(c2) > 1"
    cause: scale-is-folded-into-a-vector
    reason: A scale for each result is folded into weights that are a vector, along the axis that is summed.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[-0.5, 1.1], [-1.5, 0.7]]
      constants:
        c1: [1.8, -0.3]
        c2: [-0.8, -1.6]
      nodes:
        - {op: matmul, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: multiply, inputs: {a: t0, b: c2}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: fused
    verdicts: [wrong_value, special]
    when: size(c2) > 1 and t0_axis % rank(t0) == rank(t0) - 2
    cause: weight-scales-are-taken-for-columns
    reason: Weights with a scale for each row are scaled as if it were for each column.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: [[-0.8, -0.8, 1.8, -0.6], [-1.6, -0.3, 0.5, -1.6], [-1.2, -1.3, -1.8, 0.8], [1.2, 0.7, 0.6, -1]]
      constants:
        c1: {dtype: int8, values: [[-31, 8, -51, -58], [47, 39, 21, 62], [-24, 56, 40, -44], [-8, 12, 11, 22]]}
        c2: [0.016958386, 0.014722222, 0.018567575, 0.02926447]
        c3: {dtype: int8, values: [0, 0, 0, 0]}
      nodes:
        - {op: dequantize_linear, inputs: {x: c1, x_scale: c2, x_zero_point: c3}, outputs: [t0], attrs: {axis: 0}}
        - {op: matmul, inputs: {a: x0, b: t0}, outputs: [t1]}
      outputs: [t1]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: hard_swish
    check: fused
    verdicts: [wrong_value]
    when: not is_floating(x0)
    cause: fusions-take-integer-division
    reason: A chain of integers is fused into an activation of floats, which divides by 6 and loses the fraction.
    source: Experiments, in which no shorter part of the chain fails
    case:
      inputs:
        x0: {dtype: int32, values: [[[1, -5, -2, -7, 7], [-4, -3, -5, -7, -6], [-7, -3, -6, 5, -7]], [[-1, -6, -1, 1, -2], [-4, 4, -6, 7, 7], [-4, -7, 6, -2, 6]]]}
      constants:
        c1: {dtype: int32, values: 3}
      nodes:
        - {op: add, inputs: {a: x0, b: c1}, outputs: [t0]}
        - {op: clip, inputs: {x: t0}, outputs: [t1], attrs: {min: 0, max: 6}}
        - {op: multiply, inputs: {a: x0, b: t1}, outputs: [t2]}
      outputs: [t2]
