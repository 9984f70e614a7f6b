format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax
    check: forward
    route: [expr.softmax/NCHW, expr.softmax/NC4HW4, expr.softmax/NHWC, expr.softmax/NCHW/4 threads, expr.softmax/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and 1 < shape(x)[axis] < 8 and some(((row_max(x, axis) > 85) & (row_sum(x > -5, axis) > 1)) | ((row_max(x, axis) < 5) & (x < -87)))
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88], [89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89]]
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softmax
    check: forward
    route: [expr.softmax/NCHW, expr.softmax/NC4HW4, expr.softmax/NHWC, lowered/NCHW, expr.softmax/NCHW/4 threads, expr.softmax/NC4HW4/4 threads, lowered/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[0, 0, 0, 0, nan, 0, 0, 0]]
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax
    check: gradient
    route: [expr.softmax/NCHW, expr.softmax/NC4HW4, expr.softmax/NHWC]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and 1 < shape(x)[axis] < 8 and some(((row_max(x, axis) > 85) & (row_sum(x > -5, axis) > 1)) | ((row_max(x, axis) < 5) & (x < -87)))
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88], [89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89]]
      attrs: {axis: 0}
      dy: [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softmax
    check: gradient
    route: [expr.softmax/NCHW, expr.softmax/NC4HW4, expr.softmax/NHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[0, 0, 0, 0, nan, 0, 0, 0]]
      attrs: {axis: -1}
      dy: [[0, 0, 0, 0, 0, 0, 0, 0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax
    check: invalid
    route: [expr.softmax/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: softmax-axis-unchecked
    reason: CPUSoftmax indexes the dims with the axis without checking its range.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::onResize
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: softmax
    check: forward
    route: [expr.softmax/NCHW, expr.softmax/NHWC, expr.softmax/NC4HW4, expr.softmax/NCHW/4 threads, expr.softmax/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and shape(x)[axis] == 1 and lowest(x) < -87
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum. NEON's exp gives a subnormal from -88 down, whose reciprocal is infinite.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[-100, -100, -100, -100, -100, -100, -100, -100]]
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: softmax
    check: gradient
    route: [expr.softmax/NCHW, expr.softmax/NHWC, expr.softmax/NC4HW4]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and shape(x)[axis] == 1 and lowest(x) < -87
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum. NEON's exp gives a subnormal from -88 down, whose reciprocal is infinite.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        x: [[-100, -100, -100, -100, -100, -100, -100, -100]]
      attrs: {axis: 0}
      dy: [[1, 1, 1, 1, 1, 1, 1, 1]]
