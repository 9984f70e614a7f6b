format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_max
    check: forward
    route: [expr.reduce_max/NCHW, expr.reduce_max/NHWC, expr.reduce_max/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: reduce-max-drops-nan
    reason: The running maximum keeps NaN from one side only, so a NaN can be dropped.
    source: source/backend/cpu/CPUReduction.cpp, MaxReduce
    case:
      inputs:
        x: [0, nan]
      attrs: {axes: [0], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_max
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: len(axes) == 0 and size(x) > 1
    unstable: true
    cause: converter-ignores-noop-with-empty-axes
    reason: The converter ignores noop_with_empty_axes, so an empty list of axes reduces all of them, into the first element of the result.
    source: tools/converter/source/onnx/ReduceOnnx.cpp, and source/geometry/GeometryReduce.cpp, _computeReduceDims
    case:
      inputs:
        x: [1, 2]
      attrs: {axes: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_max
    check: gradient
    route: [expr.reduce_max/NCHW, expr.reduce_max/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) >= 2
    cause: extreme-gradient-counts-all-winners
    reason: The gradient is divided by the number of winners in the whole tensor, not in each reduced slice.
    source: tools/train/source/grad/ReduceGrad.cpp, ReduceGrad::onGrad
    case:
      inputs:
        x: [[0, 0]]
      attrs: {axes: [0], keepdims: false}
      dy: [0, 1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_max
    check: invalid
    route: [expr.reduce_max/NCHW]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: reduction-repeated-axes-unchecked
    reason: Shape inference does not check for a repeated axis.
    source: source/shape/ShapeReduction.cpp, ReductionComputer
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_max
    check: invalid
    route: [expr.reduce_max/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: reduction-axes-unchecked
    reason: The axes are used without a check that they are in range.
    source: source/shape/ShapeReduction.cpp, ReductionComputer
    case:
      inputs:
        x: 0
      attrs: {axes: [0]}
