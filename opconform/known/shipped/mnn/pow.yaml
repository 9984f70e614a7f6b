format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    parts: [da]
    verdicts: [wrong_value, special]
    when: some((abs(a) < 1.1e-06) & (a != 0) & (b != 0) & (abs(dy * b) * abs(a) ** (b - 1) > 1e-39))
    severity: intended
    cause: gradient-divisor-is-at-least-1e-6
    reason: divideAvoidZero raises the divisor of y * b / a to at least 1e-6, so da is too small for a tiny a.
    source: tools/train/source/grad/OpGrad.cpp, OpGrad::divideAvoidZero
    case:
      inputs:
        a: [1e-08]
        b: [1]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    verdicts: [wrong_value, special]
    when: any_nonfinite(a, b) or any_zero(a) or some(((1 + abs(dy)) * abs(a) ** b > 1e+37) | ((b != 0) & (abs(b / a) < 1e-37)) | ((abs(a) ** b * where(abs(dy) < 1, abs(dy), 1) < 1e-37) & (abs(dy * b) * abs(a) ** (b - 1) > 1e-39)))
    severity: edge
    cause: pow-gradient-works-from-the-output
    reason: BinaryGrad uses y * b / a and y * log(a), which fail where a is 0 or infinite, or y overflows or underflows.
    source: tools/train/source/grad/BinaryGrad.cpp, BinaryGrad::onGrad
    case:
      inputs:
        a: [0]
        b: [1]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    verdicts: [wrong_shape]
    when: any([shape(x)[i] == 1 and shape(y)[i] == 0 for x in inputs for i in range(-rank(x), 0)])
    cause: binary-gradient-skips-empty-dims
    reason: BinaryGrad sums only over dims longer than 1, so a dim that was broadcast from 1 to 0 stays 0.
    source: tools/train/source/grad/BinaryGrad.cpp, BinaryGrad::onGrad
    case:
      inputs:
        a: [1]
        b: {shape: [0]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) == 0 and any([size(x) > 0 and rank(x) < rank(y) for x in inputs])
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: GeometryReduce leaves the sum over an empty broadcast unwritten, wholly or in part, instead of zero.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        a: [1, 2, 3]
        b: {shape: [0, 2, 3]}
      dy: {shape: [0, 2, 3]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: forward
    route: [expr.pow/NC4HW4, expr.pow/NC4HW4/fp16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pow
    check: gradient
    route: [expr.pow/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
      dy: [[[0, 1], [0, 0]]]
