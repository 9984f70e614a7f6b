format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: rnn
    check: forward
    route: [dynamic_rnn, dynamic_rnn/f, dynamic_rnn/view, dynamic_rnn/prefilled, dynamic_rnn/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        x: {dtype: bfloat16, values: [[[256, 1, 1, 1, 1, 1, 1, 1, -256]]]}
        w: {dtype: bfloat16, values: [[[1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]]}
        r: {dtype: bfloat16, values: [[[0, 0], [0, 0]]]}
