format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: some(e != 2)
    cause: layer-norm-fusion-ignores-exponent
    reason: The chain is fused as a layer norm whatever its exponent is, so the result is that of an exponent of 2.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 4
        eps: 1e-05
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: some(e != 2)
    cause: layer-norm-fusion-ignores-exponent
    reason: The chain is fused as a layer norm whatever its exponent is, so the result is that of an exponent of 2.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 4
        eps: 1e-05
        one: 1
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    cause: layer-norm-fusion-ignores-operand-order
    reason: The chain is fused as a layer norm though the operands of one of its steps are the other way round.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 2
        eps: 1e-05
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: m, b: x}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    cause: layer-norm-fusion-ignores-operand-order
    reason: The chain is fused as a layer norm though the operands of one of its steps are the other way round.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 2
        eps: 1e-05
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: e, b: d}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    cause: layer-norm-fusion-ignores-operand-order
    reason: The chain is fused as a layer norm though the operands of one of its steps are the other way round.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 2
        eps: 1e-05
        one: 1
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: m, b: x}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    cause: layer-norm-fusion-ignores-operand-order
    reason: The chain is fused as a layer norm though the operands of one of its steps are the other way round.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 2
        eps: 1e-05
        one: 1
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: e, b: d}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    cause: layer-norm-fusion-ignores-operand-order
    reason: The chain is fused as a layer norm though the operands of one of its steps are the other way round.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc, LayerNormFusion::ApplyImpl
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: 2
        eps: 1e-05
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1], keepdims: true}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: r, b: d}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: not m_keepdims and rank(x) >= 2
    cause: layer-norm-fusion-ignores-keepdims
    reason: A mean that drops its axis is broadcast along another one, but the chain is fused as if the axis were kept.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        e: 2
        eps: 1e-05
        scale: [1, 1]
        bias: [0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: d, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: rms_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: not v_keepdims and rank(x) >= 2
    cause: layer-norm-fusion-ignores-keepdims
    reason: A mean that drops its axis is broadcast along another one, but the chain is fused as if the axis were kept.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        e: 2
        eps: 1e-05
        scale: [1, 1]
      nodes:
        - {op: pow, inputs: {a: x, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: x, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: layer_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: not m_keepdims and rank(x) >= 2
    cause: layer-norm-fusion-ignores-keepdims
    reason: A mean that drops its axis is broadcast along another one, but the chain is fused as if the axis were kept.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        e: 2
        eps: 1e-05
        one: 1
        scale: [1, 1]
        bias: [0, 0]
      nodes:
        - {op: reduce_mean, inputs: {x: x}, outputs: [m], attrs: {axes: [-1]}}
        - {op: subtract, inputs: {a: x, b: m}, outputs: [d]}
        - {op: pow, inputs: {a: d, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: d, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [g]}
        - {op: add, inputs: {a: g, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: rms_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: not v_keepdims and rank(x) >= 2
    cause: layer-norm-fusion-ignores-keepdims
    reason: A mean that drops its axis is broadcast along another one, but the chain is fused as if the axis were kept.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[0, 1], [2, 5]]
      constants:
        e: 2
        eps: 1e-05
        one: 1
        scale: [1, 1]
      nodes:
        - {op: pow, inputs: {a: x, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1]}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: x, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: rms_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_shape, rejected]
    when: shape(y) != shape(x)
    cause: layer-norm-fusion-ignores-broadcasting
    reason: A constant of the chain broadcasts x to another shape, which the fused op drops or refuses.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: [[[2]]]
        eps: 1e-05
        scale: [1, 1, 1]
      nodes:
        - {op: pow, inputs: {a: x, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: x, b: r}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: rms_norm
    check: fused
    route: [optimised]
    verdicts: [wrong_shape, rejected]
    when: shape(y) != shape(x)
    cause: layer-norm-fusion-ignores-broadcasting
    reason: A constant of the chain broadcasts x to another shape, which the fused op drops or refuses.
    source: onnxruntime/core/optimizer/layer_norm_fusion.cc
    case:
      inputs:
        x: [[1, 2, 6]]
      constants:
        e: [[[2]]]
        eps: 1e-05
        one: 1
        scale: [1, 1, 1]
      nodes:
        - {op: pow, inputs: {a: x, b: e}, outputs: [p]}
        - {op: reduce_mean, inputs: {x: p}, outputs: [v], attrs: {axes: [-1], keepdims: true}}
        - {op: add, inputs: {a: v, b: eps}, outputs: [s]}
        - {op: sqrt, inputs: {x: s}, outputs: [r]}
        - {op: divide, inputs: {a: one, b: r}, outputs: [q]}
        - {op: multiply, inputs: {a: x, b: q}, outputs: [n]}
        - {op: multiply, inputs: {a: n, b: scale}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: multiply
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: not is_floating(a) and 'one' in constants and size(one) == 1 and every(one == 1)
    cause: div-mul-fusion-takes-integers
    reason: "(1 / a) * b becomes b / a for integers too, where 1 / a is truncated."
    source: onnxruntime/core/optimizer/div_mul_fusion.cc, DivMulFusion::SatisfyCondition
    case:
      inputs:
        a: {dtype: int32, values: 2}
        b: {dtype: int32, values: 8}
      constants:
        one: {dtype: int32, values: 1}
      nodes:
        - {op: divide, inputs: {a: one, b: a}, outputs: [q]}
        - {op: multiply, inputs: {a: q, b: b}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: multiply
    check: fused
    route: [optimised]
    verdicts: [wrong_shape]
    when: "'one' in constants and size(one) == 1 and every(one == 1) and rank(one) > max(rank(a), rank(b))"
    cause: div-mul-fusion-drops-rank
    reason: "(1 / a) * b becomes b / a, and loses the axes that only the 1 has."
    source: onnxruntime/core/optimizer/div_mul_fusion.cc, DivMulFusion::SatisfyCondition
    case:
      inputs:
        a: 2
        b: 8
      constants:
        one: [1]
      nodes:
        - {op: divide, inputs: {a: one, b: a}, outputs: [q]}
        - {op: multiply, inputs: {a: q, b: b}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: clip
    check: fused
    route: [optimised]
    parts: [conversion]
    verdicts: [rejected]
    when: dtype(x) not in ['float16', 'bfloat16', 'float32']
    cause: relu-clip-fusion-throws-on-dtype
    reason: The fusion throws on a dtype that it does not know, and the model cannot be loaded.
    source: onnxruntime/core/optimizer/relu_clip_fusion.cc, FuseReluClip::Apply
    case:
      inputs:
        x: {dtype: float64, values: [1]}
      nodes:
        - {op: relu, inputs: {x: x}, outputs: [t]}
        - {op: clip, inputs: {x: t}, outputs: [y], attrs: {min: 0, max: 6}}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: gelu_tanh
    check: fused
    route: [optimised]
    parts: [conversion]
    verdicts: [rejected]
    cause: fast-gelu-fusion-removes-shared-half
    reason: The fusion removes 0.5 * x though another node takes it, and the model cannot be loaded.
    source: onnxruntime/core/optimizer/fast_gelu_fusion.cc, FastGeluFusion::ApplyImpl (mul6_node)
    case:
      inputs:
        x: [1]
      constants:
        half: 0.5
        three: 3
        k: 0.044715
        root: 0.7978846
        one: 1
      nodes:
        - {op: multiply, inputs: {a: x, b: half}, outputs: [h]}
        - {op: pow, inputs: {a: x, b: three}, outputs: [p]}
        - {op: multiply, inputs: {a: p, b: k}, outputs: [kp]}
        - {op: add, inputs: {a: x, b: kp}, outputs: [a]}
        - {op: multiply, inputs: {a: a, b: root}, outputs: [z]}
        - {op: tanh, inputs: {x: z}, outputs: [th]}
        - {op: add, inputs: {a: th, b: one}, outputs: [s]}
        - {op: multiply, inputs: {a: h, b: s}, outputs: [g]}
        - {op: negative, inputs: {x: g}, outputs: [y1]}
        - {op: negative, inputs: {x: h}, outputs: [y2]}
      outputs: [y1, y2]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: gelu_tanh
    check: fused
    route: [optimised]
    parts: [conversion]
    verdicts: [rejected]
    cause: fast-gelu-fusion-removes-shared-half
    reason: The fusion removes 0.5 * x though another node takes it, and the model cannot be loaded.
    source: onnxruntime/core/optimizer/fast_gelu_fusion.cc, FastGeluFusion::ApplyImpl (mul6_node)
    case:
      inputs:
        x: [1]
      constants:
        half: 0.5
        root: 0.7978846
        k: 0.044715
        also_one: 1
        one: 1
      nodes:
        - {op: multiply, inputs: {a: x, b: half}, outputs: [h]}
        - {op: multiply, inputs: {a: x, b: root}, outputs: [rx]}
        - {op: multiply, inputs: {a: x, b: k}, outputs: [kx]}
        - {op: multiply, inputs: {a: kx, b: x}, outputs: [kxx]}
        - {op: add, inputs: {a: kxx, b: also_one}, outputs: [a]}
        - {op: multiply, inputs: {a: rx, b: a}, outputs: [z]}
        - {op: tanh, inputs: {x: z}, outputs: [th]}
        - {op: add, inputs: {a: th, b: one}, outputs: [s]}
        - {op: multiply, inputs: {a: h, b: s}, outputs: [g]}
        - {op: negative, inputs: {x: g}, outputs: [y1]}
        - {op: negative, inputs: {x: h}, outputs: [y2]}
      outputs: [y1, y2]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: matmul
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: rank(b) == 1 and rank(a) >= 2 and wrap_axes(t_axes, rank(a))[-1] == rank(a) - 2
    cause: fused-matmul-by-vector-ignores-transpose
    reason: The transpose becomes a flag of the product, which is ignored where the other operand is a vector.
    source: onnxruntime/core/providers/cpu/math/matmul_helper.h, where a later version has a branch for this case
    case:
      inputs:
        a: [[[0, 1], [2, 3]]]
        b: [0, 1]
      nodes:
        - {op: permute_dims, inputs: {x: a}, outputs: [t], attrs: {axes: [0, 2, 1]}}
        - {op: matmul, inputs: {a: t, b: b}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: all(each in constants for each in ['w', 'scale', 'zero_point']) and 'w_float' not in shared and 'w_float' not in outputs and rank(w) == 2 and dtype(w) in ['int8', 'uint8', 'int4', 'uint4'] and dtype(x) == 'float32'
    severity: intended
    cause: matmul-nbits-quantises-activations
    reason: A product with dequantised weights becomes MatMulNBits, which by default rounds the other operand to 8 bits.
    source: "the description of session.qdq_matmulnbits_accuracy_level in onnxruntime_session_options_config_keys.h: its default is 4"
    case:
      inputs:
        x: [[1, 0.3]]
      constants:
        w: {dtype: int8, values: [[0, 0], [50, 50]]}
        scale: [1, 1]
        zero_point: {dtype: int8, values: [0, 0]}
      nodes:
        - {op: dequantize_linear, inputs: {x: w, x_scale: scale, x_zero_point: zero_point}, outputs: [w_float], attrs: {axis: 1}}
        - {op: matmul, inputs: {a: x, b: w_float}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: fused
    route: [optimised]
    verdicts: [wrong_value, special]
    when: "'bias' in constants and max(size(a_scale), size(b_scale)) > 1 and (rank(b) != 2 or rank(s) > 1 or min(size(a_scale), size(b_scale)) > 1)"
    cause: integer-matmul-scales-its-bias
    reason: A scale that the fused product cannot take is applied afterwards, and so to the bias too.
    source: onnxruntime/contrib_ops/cpu/quantization/dynamic_quantize_matmul.cc, MatMulIntegerToFloat::Compute (ScaleOutput)
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        a_scale: 1
      constants:
        b: {dtype: uint8, values: [[[1, 2]]]}
        b_scale: [2, 3]
        bias: [10, 20]
      nodes:
        - {op: matmul_integer, inputs: {a: a, b: b}, outputs: [p]}
        - {op: cast, inputs: {x: p}, outputs: [f], attrs: {dtype: float32}}
        - {op: multiply, inputs: {a: a_scale, b: b_scale}, outputs: [s]}
        - {op: multiply, inputs: {a: f, b: s}, outputs: [t]}
        - {op: add, inputs: {a: t, b: bias}, outputs: [y]}
      outputs: [y]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: fused
    route: [optimised]
    verdicts: [wrong_shape, rejected]
    when: "'bias' in constants and (shape(y) != shape(p) or rank(b) == 1)"
    cause: integer-matmul-fusion-ignores-broadcasting
    reason: A bias is fused whenever its leading dims are 1, though it may broadcast the product to another shape.
    source: onnxruntime/core/optimizer/matmul_integer_to_float.cc, CheckBiasShape
    case:
      inputs:
        a: {dtype: uint8, values: [1]}
        a_scale: 1
      constants:
        b: {dtype: uint8, values: [[1, 2]]}
        b_scale: 2
        bias: [[10, 20]]
      nodes:
        - {op: matmul_integer, inputs: {a: a, b: b}, outputs: [p]}
        - {op: cast, inputs: {x: p}, outputs: [f], attrs: {dtype: float32}}
        - {op: multiply, inputs: {a: a_scale, b: b_scale}, outputs: [s]}
        - {op: multiply, inputs: {a: f, b: s}, outputs: [t]}
        - {op: add, inputs: {a: t, b: bias}, outputs: [y]}
      outputs: [y]
