format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv1d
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
