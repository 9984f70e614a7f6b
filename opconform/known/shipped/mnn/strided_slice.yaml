format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter]
    verdicts: [crash]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: any(start < -n < 0 and start % n != 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    unstable: true
    cause: slice-wraps-a-low-start
    reason: A start before the beginning of the axis is wrapped around, not clamped.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [-4], ends: [3], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_shape]
    when: any(-n <= end < 0 and step < 0 and (start + n if start < 0 else min(start, n - 1)) + kept * step >= 0 for n, kept, start, end, step in zip(shape(x), shape(y), starts, ends, steps))
    cause: backward-slice-does-not-wrap-its-end
    reason: The negative end of a backward slice is not wrapped, so the slice runs on to the first element.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [-2], steps: [-1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: any(n == 0 and step != 1 for n, step in zip(shape(y), steps))
    unstable: true
    cause: slice-miscounts-an-empty-range
    reason: An empty range is miscounted, and gets a positive or negative length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [1], ends: [1], steps: [2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: any(end > rank(x) and step < 0 for end, step in zip(ends, steps))
    unstable: true
    cause: backward-slice-clamps-its-end-to-the-rank
    reason: The end of a backward slice is clamped to the rank, not the length, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
      attrs: {starts: [0, 4], ends: [2, 3], steps: [1, -1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(steps) < 0 and min(steps[-3:]) > 0
    unstable: true
    cause: backward-slice-overruns-its-region
    reason: With more than two axes after the last backward one, the copy overruns its 3-D region.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: [[[[1, 2]]], [[[3, 4]]]]
      attrs: {starts: [1, 0, 0, 0], ends: [-3, 1, 1, 2], steps: [-1, 1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(steps) < 0 and any(kept > 1 or (-n <= end < 0 and step < 0 and (start + n if start < 0 else min(start, n - 1)) + kept * step >= 0) for n, kept, start, end, step in zip(shape(x)[:-3], shape(y)[:-3], starts[:-3], ends[:-3], steps[:-3]))
    unstable: true
    cause: backward-slice-counts-regions-twice
    reason: With a backward step, the axes before the last three are counted twice, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: {shape: [144, 1, 1, 1], values: 1}
      attrs: {starts: [0, 0, 0, 0], ends: [144, 1, 1, -2], steps: [1, 1, 1, -1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NCHW/4 threads, converter, expr.strided_slice/NCHW/fp16]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: slice-refuses-a-scalar
    reason: Shape inference refuses a scalar.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize, which tests for inputDim <= 0
    case:
      inputs:
        x: 0
      attrs: {starts: [], ends: [], steps: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout, wrong_shape, rejected]
    when: any(-2 * n <= end < -n and step > 0 for n, end, step in zip(shape(x), ends, steps))
    unstable: true
    cause: onnx-slice-wraps-its-end-twice
    reason: For ONNX's Slice the length is added to a negative end, and added again if it is still negative.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [0], ends: [-4], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: forward
    route: [converter]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: any(rank(x) - n < end < 0 and step < 0 for n, end, step in zip(shape(x), ends, steps))
    unstable: true
    cause: backward-slice-clamps-its-end-to-the-rank
    reason: The end of a backward slice is clamped to the rank, not the length, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]
      attrs: {starts: [0, 5], ends: [2, -2], steps: [1, -1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [crash]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: any(start < -n < 0 and start % n != 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    unstable: true
    cause: slice-wraps-a-low-start
    reason: A start before the beginning of the axis is wrapped around, not clamped.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [-4], ends: [3], steps: [1]}
      dy: [1, 2, 3]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [rejected]
    when: any(-n <= end < 0 and step < 0 and (start + n if start < 0 else min(start, n - 1)) + kept * step >= 0 for n, kept, start, end, step in zip(shape(x), shape(y), starts, ends, steps))
    cause: backward-slice-does-not-wrap-its-end
    reason: The negative end of a backward slice is not wrapped, so the slice runs on to the first element.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [-2], steps: [-1]}
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: size(y) == 0 and size(x) > 0 or any(n == 0 and step != 1 for n, step in zip(shape(y), steps))
    unstable: true
    cause: slice-miscounts-an-empty-range
    reason: An empty range is miscounted, and gets a positive or negative length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [1], ends: [1], steps: [2]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: any(end > rank(x) and step < 0 for end, step in zip(ends, steps))
    unstable: true
    cause: backward-slice-clamps-its-end-to-the-rank
    reason: The end of a backward slice is clamped to the rank, not the length, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
      attrs: {starts: [0, 4], ends: [2, 3], steps: [1, -1]}
      dy: [[1], [2]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(steps) < 0 and min(steps[-3:]) > 0
    unstable: true
    cause: backward-slice-overruns-its-region
    reason: With more than two axes after the last backward one, the copy overruns its 3-D region.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: [[[[1, 2]]], [[[3, 4]]]]
      attrs: {starts: [1, 0, 0, 0], ends: [-3, 1, 1, 2], steps: [-1, 1, 1, 1]}
      dy: [[[[1, 2]]], [[[3, 4]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(steps) < 0 and any(kept > 1 or (-n <= end < 0 and step < 0 and (start + n if start < 0 else min(start, n - 1)) + kept * step >= 0) for n, kept, start, end, step in zip(shape(x)[:-3], shape(y)[:-3], starts[:-3], ends[:-3], steps[:-3]))
    unstable: true
    cause: backward-slice-counts-regions-twice
    reason: With a backward step, the axes before the last three are counted twice, so the copy overruns.
    source: source/geometry/GeometryStridedSlice.cpp, GeometryStridedSlice::onCompute
    case:
      inputs:
        x: {shape: [144, 1, 1, 1], values: 1}
      attrs: {starts: [0, 0, 0, 0], ends: [144, 1, 1, -2], steps: [1, 1, 1, -1]}
      dy: {shape: [144, 1, 1, 1], values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: slice-refuses-a-scalar
    reason: Shape inference refuses a scalar.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize, which tests for inputDim <= 0
    case:
      inputs:
        x: 0
      attrs: {starts: [], ends: [], steps: []}
      dy: 0

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [crash]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [wrong_shape]
    when: any(start < -n < 0 and start % n != 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A start before the beginning of the axis is wrapped around, not clamped.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [-4], ends: [3], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [wrong_shape]
    when: any(-n <= end < 0 and step < 0 and (start + n if start < 0 else min(start, n - 1)) + kept * step >= 0 for n, kept, start, end, step in zip(shape(x), shape(y), starts, ends, steps))
    cause: backward-slice-does-not-wrap-its-end
    reason: The negative end of a backward slice is not wrapped, so the slice runs on to the first element.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [2], ends: [-2], steps: [-1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [wrong_shape, rejected]
    when: any(n == 0 and step != 1 for n, step in zip(shape(y), steps))
    cause: slice-miscounts-an-empty-range
    reason: An empty range is miscounted, and gets a positive or negative length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {starts: [1], ends: [1], steps: [2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: slice-refuses-a-scalar
    reason: Shape inference refuses a scalar.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize, which tests for inputDim <= 0
    case:
      inputs:
        x: 0
      attrs: {starts: [], ends: [], steps: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: strided_slice
    check: invalid
    route: [expr.strided_slice/NCHW]
    breaks: lengths_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: slice-lengths-unchecked
    reason: The lengths of starts, ends and steps are not compared, so a shorter list is read past its end.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [2], steps: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: strided_slice
    check: forward
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4, expr.strided_slice/NCHW/4 threads, expr.strided_slice/NCHW/fp16, expr.strided_slice/NC4HW4/fp16, converter]
    verdicts: [wrong_shape, rejected]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0. On ARM that leaves it negative, so the axis gets a length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: strided_slice
    check: gradient
    route: [expr.strided_slice/NCHW, expr.strided_slice/NHWC, expr.strided_slice/NC4HW4]
    verdicts: [rejected]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0. On ARM that leaves it negative, so the axis gets a length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: strided_slice
    check: infer
    route: [expr.strided_slice/NCHW]
    verdicts: [wrong_shape]
    when: any(n == 0 and start < 0 and step > 0 for n, start, step in zip(shape(x), starts, steps))
    cause: slice-wraps-a-low-start
    reason: A negative start on an empty axis is wrapped by dividing by its length, 0. On ARM that leaves it negative, so the axis gets a length.
    source: source/shape/ShapeStridedSlice.cpp, StridedSliceComputer::onComputeSize
    case:
      inputs:
        x: {shape: [0]}
      attrs: {starts: [-1], ends: [0], steps: [1]}
