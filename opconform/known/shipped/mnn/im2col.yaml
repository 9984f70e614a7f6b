format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: im2col
    check: forward
    route: [model.Im2Col/NCHW, model.Im2Col/NCHW/4 threads, model.Im2Col/NCHW/fp16]
    verdicts: [wrong_shape]
    when: window_counts(shape(x)[2:], kernel_shape, strides, pads, dilations) != window_counts(shape(x)[2:], kernel_shape, strides, pads, [1, 1])
    share: 1
    cause: im2col-counts-windows-without-dilations
    reason: The windows are counted without the dilations, so the result has more columns than shape inference gave it.
    source: source/geometry/GeometryConv2D.cpp, GeometryIm2Col::onCompute
    case:
      inputs:
        x: [[[[1, 2, 3]]]]
      attrs: {kernel_shape: [1, 2], dilations: [1, 2]}
