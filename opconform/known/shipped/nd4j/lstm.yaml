format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: forward
    route: [lstmLayer, lstmLayer/f, lstmLayer/view, lstmLayer/prefilled, lstmLayer/3 threads]
    verdicts: [wrong_value, special, rejected, corrupted, crash, timeout]
    when: shape(r)[2] == 1 and shape(x)[0 if layout else 1] > 1 and not given(sequence_lens)
    cause: lstm-gate-slices-lose-a-dim-of-one
    reason: Slicing a gate out of the sums drops a dim of size 1. With one hidden unit, the (batch) gate then broadcasts against the (batch, 1) cell, and the (batch, batch) result overruns it.
    source: libnd4j/include/ops/declarable/helpers/impl/lstmLayer.cpp, lstmLayerCell; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[[1], [2]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: forward
    route: [lstmLayer, lstmLayer/f, lstmLayer/view, lstmLayer/prefilled, lstmLayer/3 threads]
    verdicts: [wrong_value, special]
    when: direction == 'reverse' and given(sequence_lens) and lowest(sequence_lens) < shape(x)[1 if layout else 0]
    severity: intended
    cause: lstm-reverse-takes-padding-at-the-start
    reason: A reverse direction that runs alone reads the last steps of a shorter sequence, so it starts in the padding. Beside a forward direction it reads the first steps.
    source: libnd4j/include/ops/declarable/helpers/impl/lstmLayer.cpp, lstmLayerTimeLoop (directionMode == 1)
    case:
      inputs:
        x: [[[1]], [[2]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        sequence_lens: [1]
      attrs: {direction: reverse}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: forward
    route: [lstmLayer, lstmLayer/f, lstmLayer/view, lstmLayer/prefilled, lstmLayer/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        x: {dtype: bfloat16, values: [[[256, 1, 1, 1, 1, 1, 1, 1, -256]]]}
        w: {dtype: bfloat16, values: [[[1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]]}
        r: {dtype: bfloat16, values: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: gradient
    route: [lstmLayer_bp, lstmLayer_bp/f, lstmLayer_bp/view, lstmLayer_bp/prefilled, lstmLayer_bp/3 threads]
    verdicts: [wrong_value, special, rejected, corrupted, crash, timeout]
    when: shape(r)[2] == 1
    cause: lstm-gate-slices-lose-a-dim-of-one
    reason: Slicing a gate out of the sums drops a dim of size 1. With one hidden unit the gates then have the wrong shape, so the products are refused, wrong, or overrun their buffers.
    source: libnd4j/include/ops/declarable/helpers/impl/lstmLayer.cpp, lstmLayerCell and lstmLayerCellBp; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[[1]], [[2]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
      dy: [[[[[1]]], [[[1]]]], [[[1]]], [[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: gradient
    route: [lstmLayer_bp, lstmLayer_bp/f, lstmLayer_bp/view, lstmLayer_bp/prefilled, lstmLayer_bp/3 threads]
    verdicts: [wrong_value, special]
    when: direction == 'reverse' and given(sequence_lens) and lowest(sequence_lens) < shape(x)[1 if layout else 0]
    severity: intended
    cause: lstm-reverse-takes-padding-at-the-start
    reason: A reverse direction that runs alone reads the last steps of a shorter sequence, so it starts in the padding. Beside a forward direction it reads the first steps.
    source: libnd4j/include/ops/declarable/helpers/impl/lstmLayer.cpp, lstmLayerTimeLoopBp (directionMode == 1)
    case:
      inputs:
        x: [[[1]], [[2]]]
        w: [[[1], [1], [1], [1], [1], [1], [1], [1]]]
        r: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]
        sequence_lens: [1]
      attrs: {direction: reverse}
      dy: [[[[[1, 1]]], [[[1, 1]]]], [[[1, 1]]], [[[1, 1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm
    check: gradient
    route: [lstmLayer_bp, lstmLayer_bp/f, lstmLayer_bp/view, lstmLayer_bp/prefilled, lstmLayer_bp/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        x: {dtype: bfloat16, values: [[[256, 1, 1, 1, 1, 1, 1, 1, -256]]]}
        w: {dtype: bfloat16, values: [[[1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]]}
        r: {dtype: bfloat16, values: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]}
      dy:
        - {dtype: bfloat16, values: [[[[1, 1]]]]}
        - {dtype: bfloat16, values: [[[1, 1]]]}
        - {dtype: bfloat16, values: [[[1, 1]]]}
