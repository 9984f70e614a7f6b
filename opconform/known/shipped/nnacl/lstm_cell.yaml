format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: lstm_cell
    check: forward
    route: ["Lstm/one sequence"]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: shape(r)[-1] % 8 != 0
    cause: lstm-of-one-sequence-skips-the-last-units
    reason: With one sequence, the AVX product of the state is given the hidden size where it needs a multiple of 8. It leaves the last units unwritten, or calls entry -1 of its table of kernels.
    source: fp32/lstm_fp32.c, LstmMatMul; fp32/matmul_avx_fp32.c, MatVecMulAvxFp32
    case:
      inputs:
        x: [[0]]
        h: [[0]]
        c: [[0]]
        w: [[0], [0], [0], [0]]
        r: [[0], [0], [0], [0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: lstm_cell
    check: gradient
    route: ["LstmGrad/one sequence"]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: shape(r)[-1] % 8 != 0
    cause: lstm-of-one-sequence-skips-the-last-units
    reason: With one sequence, the AVX product of the state is given the hidden size where it needs a multiple of 8. It leaves the last units unwritten, or calls entry -1 of its table of kernels.
    source: fp32/lstm_fp32.c, LstmMatMul; fp32/matmul_avx_fp32.c, MatVecMulAvxFp32
    case:
      inputs:
        x: [[0]]
        h: [[0]]
        c: [[0]]
        w: [[0], [0], [0], [0]]
        r: [[0], [0], [0], [0]]
      dy: [[[0]], [[0]]]
