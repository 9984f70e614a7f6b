format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: avg_pool1d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads]
    verdicts: [wrong_shape]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 2], values: 1}
      attrs: {kernel_shape: [1], strides: [2], ceil_mode: true}

  - backend: mnn
    versions: [3.6.1]
    op: avg_pool1d
    check: infer
    route: [model.Pooling/NC4HW4]
    verdicts: [wrong_shape]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: {shape: [1, 1, 2], values: 1}
      attrs: {kernel_shape: [1], strides: [2], ceil_mode: true}

  - backend: mnn
    versions: [3.6.1]
    op: avg_pool1d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads]
    verdicts: [wrong_value, special]
    when: count_include_pad and (pads[1] > pads[0] or ceil_mode and pads[0] != pads[1])
    cause: average-pool-ignores-the-end-pad
    reason: The divisor counts the end pad as if it equalled the begin pad.
    source: source/backend/cpu/CPUPool.cpp, CPUPool::onResize, which passes on only the begin pads
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [3], pads: [0, 2], count_include_pad: true}
