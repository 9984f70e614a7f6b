format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [avx2]
    op: sqrt
    check: forward
    route: [UnaryOp, UnaryOp/packed]
    verdicts: [wrong_value, special]
    when: highest(x) == inf or smallest_nonzero(x) < 1.2e-38
    cause: sqrt-by-reciprocal-root
    reason: The build lets the compiler vectorise the last two or three elements of a channel with an estimate of the reciprocal root and a Newton step. That can be off by two units in the last place, and gives junk for infinity and subnormals.
    source: src/CMakeLists.txt (-ffast-math); src/layer/x86/unaryop_functor.h, unary_op_sqrt
    case:
      inputs:
        x: [inf, inf]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [avx2]
    op: sqrt
    check: forward
    route: [UnaryOp, UnaryOp/packed]
    verdicts: [wrong_value]
    when: prod(shape(x)[max(rank(x) - 3, int(rank(x) > 2)):]) % 4 > 1
    unstable: true
    error: 2.0e-07
    cause: sqrt-by-reciprocal-root
    reason: The build lets the compiler vectorise the last two or three elements of a channel with an estimate of the reciprocal root and a Newton step. That can be off by two units in the last place, and gives junk for infinity and subnormals.
    source: src/CMakeLists.txt (-ffast-math); src/layer/x86/unaryop_functor.h, unary_op_sqrt
    case:
      inputs:
        x: [0.9293587, 3.5141337]
