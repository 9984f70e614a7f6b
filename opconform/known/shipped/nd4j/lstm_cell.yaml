format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm_cell
    check: forward
    route: [lstmLayerCell, lstmLayerCell/f, lstmLayerCell/view, lstmLayerCell/prefilled, lstmLayerCell/3 threads]
    verdicts: [wrong_value, special, rejected, corrupted, crash, timeout]
    when: shape(h)[1] == 1 and shape(h)[0] > 1
    cause: lstm-gate-slices-lose-a-dim-of-one
    reason: Slicing a gate out of the sums drops a dim of size 1. With one hidden unit, the (batch) gate then broadcasts against the (batch, 1) cell, and the (batch, batch) result overruns it.
    source: libnd4j/include/ops/declarable/helpers/impl/lstmLayer.cpp, lstmLayerCell; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[1], [2]]
        h: [[0], [0]]
        c: [[1], [2]]
        w: [[1], [1], [1], [1]]
        r: [[1], [1], [1], [1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lstm_cell
    check: forward
    route: [lstmLayerCell, lstmLayerCell/f, lstmLayerCell/view, lstmLayerCell/prefilled, lstmLayerCell/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        x: {dtype: bfloat16, values: [[256, 1, 1, 1, 1, 1, 1, 1, -256]]}
        h: {dtype: bfloat16, values: [[0, 0]]}
        c: {dtype: bfloat16, values: [[0, 0]]}
        w: {dtype: bfloat16, values: [[1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]}
        r: {dtype: bfloat16, values: [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]}
