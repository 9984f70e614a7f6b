format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv1d_transpose
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    cause: converter-names-the-unsqueezed-convolution
    reason: A 1-D convolution runs in 2-D, and its result has the output's name before it is squeezed. So a model's output has a fourth axis.
    source: tools/converter/source/optimizer/onnxextra/OnnxConvolutionMerge.cpp, OnnxConvolutionTransform
    case:
      inputs:
        x: [[[1]]]
        w: [[[2]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv1d_transpose
    check: forward
    route: [converter]
    verdicts: [crash, timeout]
    when: shape(w)[:2] == [groups, 1] and (pads[0] > shape(w)[2] * dilations[0] or pads[1] - output_padding[0] >= (shape(w)[2] + 1) * dilations[0])
    cause: depthwise-deconv-counts-negative-taps
    reason: In a depthwise layer, a pad longer than the kernel gives a negative number of taps, which is read as unsigned.
    source: source/backend/cpu/CPUDeconvolutionDepthwise.cpp, CPUDeconvolutionDepthwiseBasic::onResize (efx - sfx, efy - sfy)
    case:
      inputs:
        x: [[[1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1]]]
        w: [[[1]], [[1]]]
      attrs: {groups: 2, pads: [3, 3]}
