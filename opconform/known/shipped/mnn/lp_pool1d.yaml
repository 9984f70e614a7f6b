format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: lp_pool1d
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
    op: lp_pool1d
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
    op: lp_pool1d
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: ceil_mode and any((size - k + s - 1) // s >= n > 0 for size, k, s, n in zip(padded_sizes(shape(x)[2:], pads), kernel_shape, strides, shape(y)[2:]))
    cause: pool-keeps-a-window-past-the-image
    reason: With ceil_mode, a last window that starts beyond the image is kept, where ONNX drops it.
    source: source/shape/ShapePool.cpp, PoolSizeComputer::onComputeSize
    case:
      inputs:
        x: [[[1, 2]]]
      attrs: {kernel_shape: [1], strides: [2], ceil_mode: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: lp_pool1d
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
    isa: [x86, arm]
    op: lp_pool1d
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: some(x != 0) and any((n - 1) * s + k > size + 2 * pad for n, s, k, size, pad in zip(shape(y)[2:], strides, kernel_shape, shape(x)[2:], pads[:rank(x) - 2]))
    cause: converter-scales-an-average-for-lp-pool
    reason: LpPool becomes an average times the kernel's size. The average divides by less where a window reaches past the image and its first pad.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform
    case:
      inputs:
        x: [[[1, 2, 3]]]
      attrs: {kernel_shape: [2], strides: [2], pads: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: lp_pool1d
    check: forward
    route: [converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [[[.nan]]]
      attrs: {kernel_shape: [1], strides: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: lp_pool1d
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
