format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool2d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads, converter, model.Pooling/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: count_include_pad and (pads[2] > pads[0] or pads[3] > pads[1] or ceil_mode and pads[:2] != pads[2:])
    cause: average-pool-ignores-the-end-pad
    reason: The divisor counts the end pad as if it equalled the begin pad.
    source: source/backend/cpu/CPUPool.cpp, CPUPool::onResize, which passes on only the begin pads
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 3], strides: [1, 1], pads: [0, 0, 0, 2], count_include_pad: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool2d
    check: gradient
    route: [model.Pooling/NC4HW4]
    verdicts: [wrong_value, special]
    when: max(pads) >= 1 and not count_include_pad or ceil_mode and shape(y)[2:] != window_counts(shape(x)[2:], kernel_shape, strides, pads, dilations)
    cause: average-pool-gradient-counts-pads
    reason: The gradient always divides by the size of the kernel, even where pads do not count or ceil_mode cuts a window short.
    source: source/geometry/GeometryPoolGrad.cpp, GeometryPoolGrad::onCompute
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [1, 4], strides: [1, 1], pads: [0, 0, 0, 3]}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool2d
    check: gradient
    route: [expr.avg_pool/NHWC]
    verdicts: [wrong_value, special]
    when: shape(x)[1] >= 2
    cause: average-pool-gradient-assumes-nchw
    reason: The gradient uses NCHW strides for an NHWC tensor.
    source: source/geometry/GeometryPoolGrad.cpp, GeometryPoolGrad::onCompute
    case:
      inputs:
        x: [[[[0, 0]], [[0, 0]]]]
      attrs: {kernel_shape: [1, 2], pads: [0, 0, 0, 0]}
      dy: [[[[0]], [[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool2d
    check: invalid
    route: [expr.avg_pool/NCHW]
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
    op: avg_pool2d
    check: invalid
    route: [expr.avg_pool/NCHW]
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
    op: avg_pool2d
    check: invalid
    route: [expr.avg_pool/NCHW]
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
      attrs: {kernel_shape: [2, 2], strides: [0, 1], pads: [1, 1, 1, 1], count_include_pad: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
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
    op: avg_pool2d
    check: invalid
    route: [expr.avg_pool/NCHW]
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
