format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_mean
    check: forward
    route: [expr.reduce_mean/NCHW, expr.reduce_mean/NHWC, expr.reduce_mean/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and len(axes) >= 2 and max(wrap_axes(axes, rank(x))) - min(wrap_axes(axes, rank(x))) >= len(axes)
    cause: integer-mean-truncates-in-steps
    reason: An integer mean is truncated after each run of adjacent axes, not once at the end.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: {dtype: int32, values: [[[1, 0]], [[2, 1]]]}
      attrs: {axes: [0, 2], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_mean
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
    op: reduce_mean
    check: invalid
    route: [expr.reduce_mean/NCHW]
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
    op: reduce_mean
    check: invalid
    route: [expr.reduce_mean/NCHW]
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
