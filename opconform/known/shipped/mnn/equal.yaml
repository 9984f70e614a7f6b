format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: equal
    check: forward
    route: [expr.equal/NCHW, expr.equal/NC4HW4, expr.equal/NHWC, expr.equal/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: is_floating(a) and some((isnan(a) & isnan(b)) | ((a == b) & (1 / a != 1 / b)))
    cause: float-equal-compares-bits
    reason: The SSE vector's == compares the bits of floats, so 0 differs from -0 and NaN equals NaN.
    source: source/math/Vec.hpp, operator== of the SSE Vec<float, 4>
    case:
      inputs:
        a: [0]
        b: [-0.0]

  # On x86 the rule above explains these cases too, since every float is compared by its bits there.
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: equal
    check: forward
    route: [expr.equal/NCHW, expr.equal/NHWC, expr.equal/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: is_floating(a) and 1 < size(a) < size(y) and 1 < size(b) < size(y) and some((isnan(a) & isnan(b)) | ((a == b) & (1 / a != 1 / b)))
    cause: broadcast-operand-gets-the-output-type
    reason: GeometryBinary gives a broadcast operand the output's type, int32, so floats are compared as integers. Then 0 differs from -0, and NaN equals NaN.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute
    case:
      inputs:
        a: [[0], [1]]
        b: [[-0.0, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: equal
    check: forward
    route: [expr.equal/NC4HW4]
    verdicts: [wrong_value, special]
    when: is_floating(a) and shape(a) != shape(y) and size(a) > 1 and size(b) > 1 and some((isnan(a) & isnan(b)) | ((a == b) & (1 / a != 1 / b)))
    cause: broadcast-operand-gets-the-output-type
    reason: GeometryBinary gives a broadcast operand the output's type, int32, so floats are compared as integers. Then 0 differs from -0, and NaN equals NaN.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute
    case:
      inputs:
        a: [[0], [1]]
        b: [[-0.0, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: equal
    check: forward
    route: [expr.equal/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[1]]]
        b: [[1, 1], [6, 6]]
