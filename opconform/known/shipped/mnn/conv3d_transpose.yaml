format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [model.ConvTranspose3D/NC4HW4, model.ConvTranspose3D/NC4HW4/4 threads, model.ConvTranspose3D/NC4HW4/fp16]
    verdicts: [rejected, wrong_value, corrupted, crash, timeout]
    when: shape(x)[0] * prod(shape(w)[1:]) * size(y) >= 2 ** 28
    cause: deconv3d-buffer-grows-quadratically
    reason: A buffer holds a copy of the whole output for each image, output channel and tap, so an output of 60,000 elements can need 3 GB, and its size overflows.
    source: source/geometry/GeometryConv3D.cpp, GeometryConvTranspose3D::onCompute
    case:
      inputs:
        x: {shape: [835, 2, 2, 2, 3], values: 1}
        w: {shape: [2, 2, 2, 2, 2], values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: conv-clamps-to-the-finite-range
    reason: Every result is clamped to the finite range, so NaN and infinity become ±3.4e38.
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        x: [[[[[.inf]]]]]
        w: [[[[[1]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: (shape(y)[2] + pads[0] + pads[3] - shape(w)[2]) // strides[0] + 1 != shape(x)[2] and dilations[0] > 1
    unstable: true
    cause: col2im-counts-blocks-without-dilation
    reason: The number of blocks along each axis is worked out as if the dilations were 1, so columns are read from the wrong place.
    source: source/geometry/GeometryConv2D.cpp, GeometryCol2Im::onCompute
    case:
      inputs:
        x: [[[[[1]], [[2]]]]]
        w: [[[[[1]], [[10]]]]]
      attrs: {dilations: [2, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: shape(x)[0] == 0
    cause: converter-conv3d-infers-a-size-of-nothing
    reason: The rewriting in 2-D reshapes with a size of -1, which an empty batch leaves undetermined.
    source: tools/converter/source/optimizer/merge/Convolution3DTurn2D.cpp, _transformConvTranspose3DWithDeconvolution
    case:
      inputs:
        x: {shape: [0, 1, 1, 1, 1]}
        w: [[[[[1]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: given(bias) and some(bias != 0) and any(at % strides[0] != 0 or not 0 <= at // strides[0] < shape(x)[2] for at in [i + pads[0] - dilations[0] * (shape(w)[2] - 1) for i in range(shape(y)[2])])
    cause: converter-deconv3d-adds-the-bias-to-one-tap
    reason: The bias goes with the last tap in depth, so the planes of the result that this tap does not reach lack it.
    source: tools/converter/source/optimizer/merge/Convolution3DTurn2D.cpp, _transformConvTranspose3DWithDeconvolution
    case:
      inputs:
        x: [[[[[1]]]]]
        w: [[[[[1]], [[1]]]]]
        bias: [10]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: groups > 1
    unstable: true
    cause: converter-deconv3d-keeps-one-group-of-biases
    reason: The bias has the length of one group, and is read for all of them, past its end. That holds for the zeros of a missing bias too.
    source: tools/converter/source/optimizer/onnxextra/OnnxConvolutionMerge.cpp, _transformConv3D
    case:
      inputs:
        x: [[[[[1]]], [[[1]]]]]
        w: [[[[[1]]]], [[[[1]]]]]
        bias: [10, 20]
      attrs: {groups: 2}
