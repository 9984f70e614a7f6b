format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax_grad
    check: forward
    route: ["Grad(expr.softmax)/NCHW", "Grad(expr.softmax)/NC4HW4", "Grad(expr.softmax)/NHWC", "Grad(expr.softmax)/NCHW/4 threads"]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and 1 < shape(x)[axis] < 8 and some(((row_max(x, axis) > 85) & (row_sum(x > -5, axis) > 1)) | ((row_max(x, axis) < 5) & (x < -87)))
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88], [89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89]]
        dy: [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softmax_grad
    check: forward
    route: ["Grad(expr.softmax)/NCHW", "Grad(expr.softmax)/NC4HW4", "Grad(expr.softmax)/NHWC", "Grad(expr.softmax)/NCHW/4 threads"]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[0, 0, 0, 0, nan, 0, 0, 0]]
        dy: [[0, 0, 0, 0, 0, 0, 0, 0]]
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: softmax_grad
    check: forward
    route: [Grad(expr.softmax)/NCHW, Grad(expr.softmax)/NHWC, Grad(expr.softmax)/NC4HW4, Grad(expr.softmax)/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and shape(x)[axis] == 1 and lowest(x) < -87
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum. NEON's exp gives a subnormal from -88 down, whose reciprocal is infinite.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[-100, -100, -100, -100, -100, -100, -100, -100]]
        dy: [[1, 1, 1, 1, 1, 1, 1, 1]]
      attrs: {axis: 0}
