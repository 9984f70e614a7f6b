format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_sum
    check: forward
    route: [expr.reduce_sum/NCHW, expr.reduce_sum/NHWC, expr.reduce_sum/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: size(x) == 0 and len(axes) >= 2 and size(y) >= 2
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: Reducing an empty input over several axes writes only the first element of the result.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: {shape: [1, 3, 0]}
      attrs: {axes: [0, 2], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_sum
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
    op: reduce_sum
    check: invalid
    route: [expr.reduce_sum/NCHW]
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
    op: reduce_sum
    check: invalid
    route: [expr.reduce_sum/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: reduction-axes-unchecked
    reason: The axes are used without a check that they are in range.
    source: source/shape/ShapeReduction.cpp, ReductionComputer
    case:
      inputs:
        x: 0
      attrs: {axes: [0], keepdims: false}
