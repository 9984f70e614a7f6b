format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: qlinear_avg_pool2d
    check: forward
    route: [model.Pooling/NCHW, model.Pooling/NCHW/4 threads]
    verdicts: [wrong_value]
    when: count_include_pad and some(window_sum(x == x, kernel_shape, strides, pads) < prod(kernel_shape))
    cause: int8-pool-never-counts-pads
    reason: The int8 kernel divides by the pixels inside the image, even where the pads are to count.
    source: source/backend/cpu/CPUPoolInt8.cpp, poolingAvgNC16HW16Int8
    case:
      inputs:
        x: {dtype: int8, values: [[[[8, 8]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
      attrs: {kernel_shape: [1, 2], pads: [0, 0, 0, 1], count_include_pad: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: qlinear_avg_pool2d
    check: forward
    route: [model.Pooling/NCHW, model.Pooling/NCHW/4 threads]
    verdicts: [wrong_value]
    # A tie is exact only over a power of two of pixels. Below 0 or the zero point, down is away from zero, as MNN rounds.
    when: >-
      every(rounded(x_scale, 'bfloat16') == x_scale)
      and any(some((2 ** 24 % pixels == 0) & (mean % 1 == 0.5) & (mean > 0) & (mean > x_zero_point))
      for pixels in [window_sum(x == x, kernel_shape, strides, pads)]
      for mean in [window_sum(x, kernel_shape, strides, pads) / pixels])
    cause: int8-pool-rounds-down
    reason: The mean is always rounded down. That is within a step of the result, and so is wrong only at a tie that the scale leaves exact.
    source: source/backend/cpu/x86_x64/FunctionDispatcher.cpp, MNNAvgPoolUint8
    case:
      inputs:
        x: {dtype: int8, values: [[[[1, 2]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
      attrs: {kernel_shape: [1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: qlinear_avg_pool2d
    check: forward
    route: [model.Pooling/NCHW, model.Pooling/NCHW/4 threads]
    verdicts: [wrong_value, corrupted, crash, timeout]
    when: size(x) > 0 and (kernel_shape[0] > shape(x)[2] or kernel_shape[1] > shape(x)[3])
    unstable: true
    cause: int8-pool-cuts-the-kernel-to-the-image
    reason: The kernel is cut to the image without its pads, so windows miss pixels, and one with none divides by zero or runs out of bounds.
    source: source/backend/cpu/CPUPoolInt8.cpp, CPUPoolInt8::onResize
    case:
      inputs:
        x: {dtype: int8, values: [[[[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
      attrs: {kernel_shape: [2, 1], pads: [1, 0, 0, 0]}
