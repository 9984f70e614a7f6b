format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: matmul
    check: forward
    route: [matmul, matmul/prefilled, SameDiff.Mmul, matmul/3 threads]
    verdicts: [crash, rejected]
    when: shape(a)[-1] == 0
    reason: An empty inner axis kills the JVM or throws, where the product is zeros.
    case:
      inputs:
        a: {dtype: float16, shape: [2, 0]}
        b: {dtype: float16, shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/prefilled, matmul_bp/view, SameDiff.Mmul, matmul_bp/3 threads]
    verdicts: [wrong_value, special, rejected]
    when: rank(a) == 1 or rank(b) == 1
    reason: The op has only the formula for two matrices, so with a vector it is wrong or throws.
    case:
      inputs:
        a: [1, 2]
        b: [3, 4]
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/prefilled, matmul_bp/view, matmul_bp/3 threads]
    verdicts: [crash, rejected]
    when: size(a) == 0 or size(b) == 0
    reason: An empty operand can kill the JVM or throw.
    case:
      inputs:
        a: {dtype: float16, shape: [0, 2]}
        b: {dtype: float16, values: [[1, 2], [3, 4]]}
      dy: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: matmul
    check: invalid
    route: ["infer: Mmul.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    when: len(inputs) > 2
    reason: The dtype rule allows more inputs than the op reads.
    case:
      inputs:
        a: [[1]]
        b: [[1]]
        extra0: [[1]]
