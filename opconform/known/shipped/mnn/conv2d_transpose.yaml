format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: forward
    route: [expr.conv2d_transpose/NC4HW4, expr.conv2d_transpose/NC4HW4/4 threads, expr.conv2d_transpose/NC4HW4/fp16, expr.conv2d_transpose/NC4HW4/fp16/4 threads]
    verdicts: [wrong_shape]
    when: groups >= 2 and shape(w)[:2] != [groups, 1]
    cause: deconv-channels-ignore-groups
    reason: The number of output channels is not multiplied by the groups, unless the op is depthwise.
    source: express/NeuralNetWorkOp.cpp, _Deconv
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]], [[0]]], [[[0]], [[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: forward
    route: [expr.conv2d_transpose/NC4HW4, model.Deconvolution/NC4HW4, expr.conv2d_transpose/NC4HW4/4 threads, model.Deconvolution/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: conv-clamps-to-the-finite-range
    reason: "Every result is clamped to the finite range, so infinity becomes ±3.4e38, and on x86 so does NaN."
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        x: [[[[inf]]]]
        w: [[[[1]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1, output_padding: [0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: gradient
    route: [expr.conv2d_transpose/NC4HW4]
    verdicts: [rejected]
    when: groups >= 2 and shape(w)[:2] != [groups, 1]
    cause: deconv-channels-ignore-groups
    reason: The number of output channels is not multiplied by the groups, unless the op is depthwise.
    source: express/NeuralNetWorkOp.cpp, _Deconv
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]], [[0]]], [[[0]], [[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}
      dy: [[[[0]], [[0]], [[0]], [[0]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: gradient
    route: [expr.conv2d_transpose/NC4HW4]
    verdicts: [wrong_value, special, rejected]
    when: size(x) == 0
    unstable: true
    cause: conv-gradient-fails-on-an-empty-batch
    reason: With an empty batch, the gradient cannot be computed, or dw is unwritten memory instead of zeros.
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: [[[[0]]]]
      attrs: {pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1, output_padding: [0, 0]}
      dy: {shape: [0, 1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: conv2d_transpose
    check: gradient
    route: [expr.conv2d_transpose/NC4HW4]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: conv-clamps-to-the-finite-range
    reason: "Every result is clamped to the finite range, so NaN and infinity become ±3.4e38."
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[nan]]]]
      attrs: {pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1, output_padding: [0, 0]}
      dy: [[[[0]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: infer
    route: [expr.conv2d_transpose/NC4HW4]
    verdicts: [wrong_shape]
    when: groups >= 2 and shape(w)[:2] != [groups, 1]
    cause: deconv-channels-ignore-groups
    reason: The number of output channels is not multiplied by the groups, unless the op is depthwise.
    source: express/NeuralNetWorkOp.cpp, _Deconv
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]], [[0]]], [[[0]], [[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: channels_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-channels-unchecked
    reason: Weights for another number of input channels are not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]], [[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1, output_padding: [0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: dilations_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-dilation-unchecked
    reason: A dilation below 1 is not refused, and 0 can be used as a divisor.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [0, 0], groups: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: four_dims
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-rank-unchecked
    reason: An input or weights that do not have four dims are not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[[0]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: groups_divide_inputs
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-group-size-unchecked
    reason: Groups that do not divide the input channels are not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], dilations: [1, 1], groups: 2, output_padding: [0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: groups_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-groups-unchecked
    reason: A number of groups below 1 is not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], dilations: [1, 1], groups: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: strides_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-stride-unchecked
    reason: A stride below 1 is not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: forward
    route: [expr.conv2d_transpose/NC4HW4, model.Deconvolution/NC4HW4, expr.conv2d_transpose/NC4HW4/4 threads, model.Deconvolution/NC4HW4/4 threads, converter, expr.conv2d_transpose/NC4HW4/fp16, expr.conv2d_transpose/NC4HW4/fp16/4 threads, model.Deconvolution/NC4HW4/fp16, model.Deconvolution/NC4HW4/fp16/4 threads]
    verdicts: [crash, timeout]
    when: shape(w)[:2] == [groups, 1] and any([pads[i] > shape(w)[i + 2] * dilations[i] or pads[i + 2] - output_padding[i] >= (shape(w)[i + 2] + 1) * dilations[i] for i in range(2)])
    cause: depthwise-deconv-counts-negative-taps
    reason: In a depthwise layer, a pad longer than the kernel gives a negative number of taps, which is read as unsigned.
    source: source/backend/cpu/CPUDeconvolutionDepthwise.cpp, CPUDeconvolutionDepthwiseBasic::onResize (efx - sfx, efy - sfy)
    case:
      inputs:
        x: [[[[1, 2, 3]], [[4, 5, 6]]]]
        w: [[[[1]]], [[[1]]]]
      attrs: {pads: [0, 2, 0, 0], groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: [expr.conv2d_transpose/NC4HW4]
    breaks: bias_matches
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: deconv-bias-unchecked
    reason: A bias for another number of output channels is not refused.
    source: source/shape/ShapeDeconvolution.cpp, DeconvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
        bias: [0, 0]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: conv2d_transpose
    check: gradient
    route: [expr.conv2d_transpose/NC4HW4]
    verdicts: [crash]
    when: size(x) == 0
    unstable: true
    cause: conv-gradient-fails-on-an-empty-batch
    reason: With an empty batch, the gradient cannot be computed, and on ARM the process may then die.
    case:
      inputs:
        x: {shape: [0, 2, 1, 1]}
        w: [[[[0, 0]]], [[[0, 0]]]]
      attrs: {pads: [0, 0, 0, 1]}
      dy: {shape: [0, 1, 1, 1]}
