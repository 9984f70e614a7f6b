format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: flip
    check: forward
    route: [expr.reverse/NCHW, expr.reverse/NHWC, expr.reverse/NCHW/4 threads, expr.reverse/NCHW/fp16]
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
    isa: [x86, arm]
    op: flip
    check: forward
    route: [converter]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: len(axis) > 0 and size(x) > 0 and max(a % rank(x) for a in axis) < rank(x) - 3
    unstable: true
    cause: backward-slice-overruns-its-region
    reason: With more than two axes after the last backward one, the copy overruns its 3-D region.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: {shape: [3, 3, 3, 8], values: 1}
      attrs: {axis: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: flip
    check: forward
    route: [converter]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: len(axis) > 0 and size(x) > 0 and prod(shape(x)[:-3]) > 1
    unstable: true
    cause: backward-slice-counts-regions-twice
    reason: With a backward step, the axes before the last three are counted twice, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: {shape: [2, 2, 2, 2], values: 1}
      attrs: {axis: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: flip
    check: forward
    route: [converter]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: any(shape(x)[a] == 0 for a in axis)
    unstable: true
    cause: slice-miscounts-an-empty-range
    reason: An empty range is miscounted, and gets a positive or negative length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axis: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: flip
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: slice-refuses-a-scalar
    reason: Shape inference refuses a scalar.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize, which tests for inputDim <= 0
    case:
      inputs:
        x: 1
      attrs: {axis: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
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
