format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru
    check: forward
    route: [gru, gru/f, gru/view, gru/prefilled, gru/3 threads]
    verdicts: [corrupted, crash, wrong_value, special, timeout]
    when: shape(r)[2] == 1 and shape(x)[1] > 1
    severity: bug
    share: 1
    cause: gru-gate-slices-lose-a-dim-of-one
    reason: Slicing a gate out of the sums drops a dim of size 1. With one hidden unit, the (batch) gate then broadcasts against the (batch, 1) state, and the (batch, batch) result overruns it.
    source: libnd4j/include/ops/declarable/helpers/impl/gru.cpp, gruCell with gates; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[[1], [2]]]
        w: [[[1], [1], [1]]]
        r: [[[1], [1], [1]]]
      attrs: {linear_before_reset: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru
    check: forward
    route: [gru, gru/f, gru/view, gru/prefilled, gru/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16'] and max(shape(x)[2], shape(r)[2]) >= 256
    narrow_sums: true
    severity: bug
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 1, 4096], values: 0.001953125}
        w: {shape: [1, 6, 4096], values: 0.125}
        r: {shape: [1, 6, 2], values: 0}
      attrs: {linear_before_reset: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru
    check: gradient
    route: [gru_bp, gru_bp/f, gru_bp/view, gru_bp/prefilled, gru_bp/3 threads]
    verdicts: [crash, corrupted, rejected, wrong_value, special, timeout]
    when: shape(r)[2] == 1 and shape(x)[1] > 1
    severity: bug
    share: 1
    cause: gru-gate-slices-lose-a-dim-of-one
    reason: Slicing a gate out of the sums drops a dim of size 1. With one hidden unit, the (batch) gate then broadcasts against the (batch, 1) state, and the (batch, batch) result overruns it.
    source: libnd4j/include/ops/declarable/helpers/impl/gru.cpp, gruCell with gates and gruCellBp; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[[1], [2]]]
        w: [[[1], [1], [1]]]
        r: [[[1], [1], [1]]]
      attrs: {linear_before_reset: true}
      dy: [[[[[1], [1]]]], [[[0], [0]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru
    check: gradient
    route: [gru_bp, gru_bp/f, gru_bp/view, gru_bp/prefilled, gru_bp/3 threads]
    verdicts: [wrong_value, special]
    when: shape(r)[2] > 1 and some(r != 0) and (shape(x)[0] > 1 or given(initial_h)) and any([some(abs(t) > (1e-20 if dtype(x) == 'float64' else 1e-8)) for t in [x, *inputs[3:]]])
    severity: bug
    error: {typical: 0.5, worst: 2}
    share: 0.9
    cause: gru-bp-resets-before-the-product
    reason: The op scales the state's product with r by the reset gate, but the gate's gradient is that of scaling the state before the product.
    source: libnd4j/include/ops/declarable/helpers/impl/gru.cpp, gruCellBp with gates
    case:
      inputs:
        x: [[[0]]]
        w: [[[0], [0], [1], [0], [0], [0]]]
        r: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 1], [0, 0]]]
        initial_h: [[[0, 1]]]
      attrs: {linear_before_reset: true}
      dy: [[[[[1, 0]]]], [[[0, 0]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru
    check: gradient
    route: [gru_bp, gru_bp/f, gru_bp/view, gru_bp/prefilled, gru_bp/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[0] == 1 and shape(x)[1] >= 32
    narrow_sums: true
    severity: bug
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 4096, 2], values: 1}
        w: {shape: [1, 6, 2], values: 0}
        r: {shape: [1, 6, 2], values: 0}
      attrs: {linear_before_reset: true}
      dy: [{shape: [1, 1, 4096, 2], values: 1}, {shape: [1, 4096, 2], values: 0}]
