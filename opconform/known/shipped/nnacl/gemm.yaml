format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gemm
    check: infer
    route: [MatmulInferShape]
    verdicts: [wrong_shape, rejected]
    when: rank(a) == 1
    cause: matmul-pads-a-vector-to-a-matrix
    reason: The ranks are padded to match before a vector is looked for, so a vector is taken for a one-row matrix.
    source: infer/matmul_infer.c, SetShape
    case:
      inputs:
        a: [0]
        b: [[0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [GemmMatmul]
    verdicts: [wrong_value, special]
    when: alpha != 1
    cause: gemm-ignores-alpha
    reason: The kernel never reads its alpha. MindSpore Lite's own callers pass 1.
    source: fp32_grad/gemm.c, GemmMatmulPlus
    case:
      inputs:
        a: [[1]]
        b: [[1]]
      attrs: {alpha: 3}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [GemmMatmul]
    verdicts: [wrong_value, special]
    when: given(c) and beta not in [0, 1]
    cause: gemm-scales-the-product-by-beta
    reason: The kernel gives c + beta·a·b, not a·b + beta·c. MindSpore Lite's own callers pass 0 or 1.
    source: fp32_grad/gemm.c, GemmMatmulPlus and AddMatrix
    case:
      inputs:
        a: [[1]]
        b: [[1]]
        c: [[0]]
      attrs: {beta: 3}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gemm
    check: infer
    route: [MatmulInferShape]
    verdicts: [wrong_shape]
    when: 0 in shape(a)[:-2]
    cause: matmul-batch-0-broadcasts-to-1
    reason: Each batch size is the larger of the two, so 0 against 1 gives 1, not 0.
    source: infer/matmul_infer.c, SetShape
    case:
      inputs:
        a: {shape: [0, 1, 1]}
        b: [[0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [MatVecMulNoPackFp32]
    verdicts: [wrong_value, special, crash]
    when: shape(a)[-1] >= 1500 and shape(y)[-1] % 4 != 0
    cause: unpacked-product-tail-has-the-wrong-depth
    reason: >-
      The inner axis is taken in blocks of 1,500, but the scalar code for the last columns does not loop over a block's length.
      It skips the first block, and runs past both operands in the last.
    source: fp32/matmul_fp32.c, MatVecMulNoPackFp32
    case:
      inputs:
        a: {shape: [1500], values: 1}
        b: {shape: [1500, 1], values: 1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: gemm
    check: forward
    route: [GemmIsNotPackByRow]
    verdicts: [wrong_value, special]
    when: shape(a)[-1] < 4
    unstable: true
    cause: neon-product-tail-keeps-old-weights
    reason: >-
      The assembly for one or two rows does not clear the register of weights before it loads the last one to three. With
      fewer than four in all, its other lanes hold what the caller left there, and a NaN or an infinity makes the result NaN.
    source: fp32/matmul_fp32.c, MatMul1x1Kernel and MatMul2x1Kernel, which lack MatMul4x1Kernel's `dup v28.2d, xzr`
    case:
      inputs:
        a: [0.75]
        b: [[0.5]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: gemm
    check: forward
    route: [GemmIsNotPackByRow]
    verdicts: [special]
    when: shape(a)[-1] % 4 != 0 and any_infinite(b)
    cause: neon-product-tail-keeps-old-weights
    reason: >-
      The assembly for one or two rows does not clear the register of weights before it loads the last one to three. An
      infinite weight that is still there is multiplied by 0, so the result is NaN.
    source: fp32/matmul_fp32.c, MatMul1x1Kernel and MatMul2x1Kernel, which lack MatMul4x1Kernel's `dup v28.2d, xzr`
    case:
      inputs:
        a: [1, 1, 1, 1, 1]
        b: [[inf], [1], [1], [1], [1]]
