format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: forward
    route: [expr.max_pool/NC4HW4, expr.max_pool/NCHW, expr.max_pool/NHWC, model.Pooling/NC4HW4, expr.max_pool/NC4HW4/4 threads, expr.max_pool/NCHW/4 threads, model.Pooling/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: lowest(x) < -2 ** 24 and (ceil_mode or 0 in shape(y) or some(window_max(x, kernel_shape, strides, pads) < -2 ** 24))
    cause: max-pool-starts-from-minus-2-to-the-24
    reason: The maximum starts from -16777216, so no result is below that.
    source: source/backend/cpu/CPUPool.hpp, poolingMax, whose MAXVALUE is set in compute/CommonOptFunction.cpp and x86_x64/avx/PackedFunction.cpp
    case:
      inputs:
        x: [[[[-100000000000000]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 1], pads: [0, 0, 0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [expr.max_pool/NC4HW4, expr.max_pool/NCHW, expr.max_pool/NHWC, model.Pooling/NC4HW4, expr.max_pool/NC4HW4/4 threads, expr.max_pool/NCHW/4 threads, model.Pooling/NC4HW4/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-drops-nan
    reason: The running maximum keeps NaN from one side only, so a NaN can be dropped.
    source: source/backend/cpu/CPUPool.hpp, poolingMax. ONNX's MaxPool, which this op stands for, leaves NaN open
    case:
      inputs:
        x: [[[[nan, 0]]]]
      attrs: {kernel_shape: [2, 4], strides: [1, 1], pads: [1, 1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: gradient
    route: [model.Pooling/NC4HW4, expr.max_pool/NC4HW4, expr.max_pool/NCHW, expr.max_pool/NHWC]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: max(pads) >= 1 or ceil_mode and shape(y)[2:] != window_counts(shape(x)[2:], kernel_shape, strides, pads, dilations)
    unstable: true
    cause: max-pool-gradient-ignores-pads
    reason: The gradient ignores the pads, and what ceil_mode cuts off, when it writes back, so it overruns, and it lets a pad of 0 win.
    source: source/geometry/GeometryPoolGrad.cpp, onComputeMaxPool
    case:
      inputs:
        x: [[[[1, 2]]]]
      attrs: {kernel_shape: [1, 2], pads: [0, 1, 0, 0]}
      dy: [[[[1, 2]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: gradient
    route: [expr.max_pool/NHWC]
    verdicts: [wrong_value, special]
    when: shape(x)[1] >= 2
    severity: intended
    cause: max-pool-gradient-assumes-nchw
    reason: The gradient uses NCHW strides for an NHWC tensor.
    source: source/geometry/GeometryPoolGrad.cpp, onComputeMaxPool, which asserts that the layout is NC4HW4
    case:
      inputs:
        x: [[[[0, 0]], [[0, 0]]]]
      attrs: {kernel_shape: [1, 2], pads: [0, 0, 0, 0]}
      dy: [[[[0]], [[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: gradient
    route: [expr.max_pool/NC4HW4, expr.max_pool/NCHW, expr.max_pool/NHWC, model.Pooling/NC4HW4]
    verdicts: [wrong_value, special]
    when: lowest(x) < -2 ** 24 and (ceil_mode or 0 in shape(y) or some(window_max(x, kernel_shape, strides, pads) < -2 ** 24))
    cause: max-pool-starts-from-minus-2-to-the-24
    reason: The maximum starts from -16777216, so a window of lower values has no winner and gets no gradient.
    source: source/backend/cpu/CPUPool.hpp, poolingMax, whose MAXVALUE is set in compute/CommonOptFunction.cpp and x86_x64/avx/PackedFunction.cpp
    case:
      inputs:
        x: [[[[-100000000]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 1], pads: [0, 0, 0, 0]}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: invalid
    route: [expr.max_pool/NCHW]
    breaks: four_dims
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: pool-rank-unchecked
    reason: An input that does not have four dims is not refused.
    source: source/shape/ShapePool.cpp, PoolSizeComputer
    case:
      inputs:
        x: [[[[[0]]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: invalid
    route: [expr.max_pool/NCHW]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: pool-kernel-unchecked
    reason: A kernel size below 1 is not refused.
    source: source/shape/ShapePool.cpp, PoolSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: invalid
    route: [expr.max_pool/NCHW]
    breaks: strides_positive
    verdicts: [crash, corrupted, timeout, accepted]
    when: max(pads) >= 1
    unstable: true
    cause: pool-stride-unchecked
    reason: With pads, shape inference divides by the stride unchecked.
    source: source/shape/ShapePool.cpp, PoolSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [2, 2], strides: [0, 1], pads: [1, 1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads, converter, model.Pooling/NC4HW4/fp16]
    verdicts: [wrong_shape]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 2], values: 1}
      attrs: {kernel_shape: [1, 1], strides: [1, 2], ceil_mode: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads, converter, model.Pooling/NC4HW4/fp16]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pool-cuts-its-kernel-to-the-image
    reason: A kernel that is wider than the padded image is cut to fit, so there is one window and not none.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [converter]
    verdicts: [crash]
    when: "'strides' in omitted"
    cause: converter-pool-stride-of-zero
    reason: Without the attribute strides, the pool gets strides of 0, and its shape divides by them.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform, and source/shape/ShapePool.cpp
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: given(dilations) and any(d > 1 and k > 1 for d, k in zip(dilations, kernel_shape))
    cause: converter-ignores-pool-dilations
    reason: The converter ignores a pool's dilations.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform
    case:
      inputs:
        x: [[[[1, 2, 3]]]]
      attrs: {kernel_shape: [1, 2], strides: [1, 1], dilations: [1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: infer
    route: [model.Pooling/NC4HW4]
    verdicts: [wrong_shape]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 2], values: 1}
      attrs: {kernel_shape: [1, 1], strides: [1, 2], ceil_mode: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: infer
    route: [model.Pooling/NC4HW4]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pool-cuts-its-kernel-to-the-image
    reason: A kernel that is wider than the padded image is cut to fit, so there is one window and not none.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: gradient
    route: [model.Pooling/NC4HW4]
    verdicts: [rejected]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 2], values: 1}
      attrs: {kernel_shape: [1, 1], strides: [1, 2], ceil_mode: true}
      dy: {shape: [1, 1, 1, 1], values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: max_pool2d
    check: gradient
    route: [model.Pooling/NC4HW4]
    verdicts: [rejected]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pool-cuts-its-kernel-to-the-image
    reason: A kernel that is wider than the padded image is cut to fit, so there is one window and not none.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 2]}
      dy: {shape: [1, 1, 1, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: max_pool2d
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: "'strides' in omitted and prod(shape(y)[2:]) > 1"
    cause: converter-pool-stride-of-zero
    reason: Without the attribute strides, the pool gets strides of 0. On ARM a division by 0 gives 0, so each axis has one window.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform, and source/shape/ShapePool.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: max_pool2d
    check: invalid
    route: [expr.max_pool/NCHW]
    breaks: strides_positive
    verdicts: [crash]
    when: max(pads) == 0
    unstable: true
    cause: pool-stride-unchecked
    reason: Without pads, shape inference divides by the stride in floating point. ARM turns the infinity into the largest int, and the result cannot be allocated.
    source: source/shape/ShapePool.cpp, PoolSizeComputer
    case:
      inputs:
        x: {shape: [2, 1, 1, 5], values: 0}
      attrs: {kernel_shape: [1, 3], strides: [0, 2], pads: [0, 0, 0, 0]}
