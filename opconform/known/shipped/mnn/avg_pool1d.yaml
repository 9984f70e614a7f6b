format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool1d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads, converter, model.Pooling/NC4HW4/fp16]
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
    isa: [x86, arm]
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
    isa: [x86, arm]
    op: avg_pool1d
    check: forward
    route: [model.Pooling/NC4HW4, model.Pooling/NC4HW4/4 threads, converter, model.Pooling/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: count_include_pad and (pads[1] > pads[0] or ceil_mode and pads[0] != pads[1])
    cause: average-pool-ignores-the-end-pad
    reason: The divisor counts the end pad as if it equalled the begin pad.
    source: source/backend/cpu/CPUPool.cpp, CPUPool::onResize, which passes on only the begin pads
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [3], pads: [0, 2], count_include_pad: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: avg_pool1d
    check: forward
    route: [converter]
    verdicts: [crash]
    when: "'strides' in omitted"
    cause: converter-pool-stride-of-zero
    reason: Without the attribute strides, the pool gets strides of 0, and its shape divides by them.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform, and source/shape/ShapePool.cpp
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool1d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: given(dilations) and any(d > 1 and k > 1 for d, k in zip(dilations, kernel_shape))
    cause: converter-ignores-pool-dilations
    reason: The converter ignores a pool's dilations.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform
    case:
      inputs:
        x: [[[1, 2, 3]]]
      attrs: {kernel_shape: [2], strides: [1], dilations: [2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool1d
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pool-cuts-its-kernel-to-the-image
    reason: A kernel that is wider than the padded image is cut to fit, so there is one window and not none.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [2], strides: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: avg_pool1d
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: "'strides' in omitted and prod(shape(y)[2:]) > 1"
    cause: converter-pool-stride-of-zero
    reason: Without the attribute strides, the pool gets strides of 0. On ARM a division by 0 gives 0, so each axis has one window.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform, and source/shape/ShapePool.cpp
    case:
      inputs:
        x: [[[1, 2]]]
      attrs: {kernel_shape: [1]}
