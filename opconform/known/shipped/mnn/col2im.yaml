format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: col2im
    check: forward
    route: [model.Col2Im/NCHW, model.Col2Im/NCHW/4 threads]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: window_counts(image_shape, block_shape, strides, pads, dilations) != window_counts(image_shape, block_shape, strides, pads, [1, 1])
    cause: col2im-counts-blocks-without-dilation
    reason: The number of blocks along each axis is worked out as if the dilations were 1, so columns are read from the wrong place.
    source: source/geometry/GeometryConv2D.cpp, GeometryCol2Im::onCompute
    case:
      inputs:
        x: {shape: [1, 2, 1], values: [1, 2]}
      attrs: {image_shape: [1, 3], block_shape: [1, 2], dilations: [1, 2]}
