format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/pooling.cpp, Pooling::forward, and its twins
    case:
      inputs:
        x: [[[0, nan, 0]]]
      attrs: {kernel_shape: [3], strides: [1], pads: [0, 0]}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [wrong_value, special]
    when: lowest(x) == -inf and (max(pads) > 0 or ceil_mode)
    cause: extreme-starts-from-flt-max
    reason: A maximum starts from, or is padded with, -FLT_MAX, and a minimum starts from FLT_MAX. That wins over an infinity.
    source: src/layer/x86/reduction_fp32.h; src/layer/pooling.cpp, Pooling::make_padding
    case:
      inputs:
        x: [[[-inf]]]
      attrs: {kernel_shape: [2], strides: [1], pads: [1, 0]}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [wrong_shape]
    when: ceil_mode and any(-((kernel_shape[i] - shape(x)[2 + i] - pads[i] - pads[1 + i]) // strides[i]) * strides[i] >= shape(x)[2 + i] + pads[i] for i in range(1))
    cause: full-padding-keeps-the-last-window
    reason: In the pad mode that ncnn's converter uses for ceil_mode, a last window that starts beyond the image is kept. PyTorch and ONNX drop it.
    source: src/layer/pooling.cpp, Pooling::make_padding, and its twins for 1D and 3D; tools/pnnx/src/pass_ncnn/F_max_pool2d.cpp
    case:
      inputs:
        x: [[[1, 2]]]
      attrs: {kernel_shape: [1], strides: [2], pads: [0, 0], ceil_mode: true}
