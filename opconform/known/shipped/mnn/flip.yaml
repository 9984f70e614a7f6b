format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: flip
    check: forward
    route: [expr.reverse/NCHW, expr.reverse/NHWC, expr.reverse/NCHW/4 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(axis) < 0
    unstable: true
    cause: reverse-does-not-wrap-its-axis
    reason: A negative axis is not wrapped, so the copy strays out of bounds.
    source: source/geometry/GeometryReverseSequence.cpp, GeometryReverse::onCompute. The converter passes on the axis of TensorFlow's ReverseV2, which may be negative
    case:
      inputs:
        x: [1]
      attrs: {axis: [-1]}

  - backend: mnn
    versions: [3.6.1]
    op: flip
    check: invalid
    route: [expr.reverse/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: reverse-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/geometry/GeometryReverseSequence.cpp, GeometryReverse::onCompute
    case:
      inputs:
        x: 0
      attrs: {axis: [0]}
