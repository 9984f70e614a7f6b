format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d
    check: forward
    route: [model.Convolution3D/NC4HW4, model.Convolution3D/NC4HW4/4 threads]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: matmul-with-bias-clamps-to-the-finite-range
    reason: "A product with a bias is clamped to the finite range, so infinity becomes ±3.4e38, and on x86 so does NaN."
    source: source/backend/cpu/CPUMatMul.cpp, the post-treatment of a product with a bias
    case:
      inputs:
        x: {shape: [2, 1, 1, 1, 1], values: [0, inf]}
        w: {shape: [2, 1, 1, 1, 1], values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d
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
    op: conv3d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: (shape(x)[2] + pads[0] + pads[3] - shape(w)[2]) // strides[0] + 1 != shape(y)[2]
    unstable: true
    cause: im2col-counts-windows-without-dilations
    reason: The windows are counted without the dilations, so the result has more columns than shape inference gave it.
    source: source/geometry/GeometryConv2D.cpp, GeometryIm2Col::onCompute
    case:
      inputs:
        x: [[[[[1]], [[2]], [[3]]], [[[4]], [[5]], [[6]]]]]
        w: [[[[[1]], [[10]]], [[[100]], [[1000]]]]]
      attrs: {dilations: [2, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: shape(x)[0] == 0
    cause: converter-conv3d-infers-a-size-of-nothing
    reason: The rewriting in 2-D reshapes with a size of -1, which an empty batch leaves undetermined.
    source: tools/converter/source/optimizer/merge/Convolution3DTurn2D.cpp, _transformConv3DWithConv2D
    case:
      inputs:
        x: {shape: [0, 1, 1, 1, 1]}
        w: [[[[[1]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv3d
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: same_tensor and shape(x) == shape(w)
    severity: intended
    cause: converter-conv3d-needs-constant-weights
    reason: The converter says that the weights of a 3-D convolution must be constant.
    source: tools/converter/source/optimizer/onnxextra/OnnxConvolutionMerge.cpp, _transformConv3D
    case:
      inputs:
        x: [[[[[1]]]]]
        w: [[[[[1]]]]]
      same_tensor: true
