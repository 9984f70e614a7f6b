format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru_cell
    check: forward
    route: [gruCell, gruCell/f, gruCell/view, gruCell/prefilled, gruCell/3 threads]
    verdicts: [wrong_value, special, rejected]
    when: 1 in [shape(x)[1], shape(h)[1]]
    cause: gru-weight-slices-lose-a-dim-of-one
    reason: Slicing the weights drops a dim of size 1. With one feature or one hidden unit, the product is then refused, or is taken for a matrix times a vector.
    source: libnd4j/include/ops/declarable/helpers/impl/gru.cpp, gruCell; array/NDArray.hXX, operator() without keepUnitiesInShape
    case:
      inputs:
        x: [[1, 2], [3, 4]]
        h: [[1], [1]]
        w: [[1, 1], [1, 1], [1, 1]]
        r: [[1], [1], [1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gru_cell
    check: forward
    route: [gruCell, gruCell/f, gruCell/view, gruCell/prefilled, gruCell/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        x: {dtype: bfloat16, values: [[256, 1, 1, 1, 1, 1, 1, 1, -256]]}
        h: {dtype: bfloat16, values: [[1, 1]]}
        w: {dtype: bfloat16, values: [[1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]}
        r: {dtype: bfloat16, values: [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]}
