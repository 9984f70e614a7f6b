format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: avg_pool2d
    check: forward
    verdicts: [wrong_shape]
    when: ceil_mode and any(-((kernel_shape[i] - shape(x)[2 + i] - pads[i] - pads[2 + i]) // strides[i]) * strides[i] >= shape(x)[2 + i] + pads[i] for i in range(2))
    cause: full-padding-keeps-the-last-window
    reason: In the pad mode that ncnn's converter uses for ceil_mode, a last window that starts beyond the image is kept. PyTorch and ONNX drop it.
    source: src/layer/pooling.cpp, Pooling::make_padding, and its twins for 1D and 3D; tools/pnnx/src/pass_ncnn/F_max_pool2d.cpp
    case:
      inputs:
        x: [[[[1, 2]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 2], pads: [0, 0, 0, 0], ceil_mode: true}
