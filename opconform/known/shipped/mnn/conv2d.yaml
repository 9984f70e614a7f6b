format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: forward
    route: [expr.conv2d/NC4HW4, expr.conv2d/NC4HW4/4 threads, expr.conv2d/NC4HW4/fp16, expr.conv2d/NC4HW4/fp16/4 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: groups >= 2 and shape(w)[:2] != [groups, 1]
    unstable: true
    cause: conv-ignores-groups-for-input-weights
    reason: Groups are ignored when the weights are an input, unless depthwise, so the weights are read out of bounds.
    source: source/backend/cpu/compute/ConvolutionFloatFactory.cpp, ConvolutionFloatFactory::create
    case:
      inputs:
        x: [[[[1]], [[2]]]]
        w: [[[[1]]], [[[2]]], [[[3]]], [[[4]]]]
      attrs: {groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: forward
    route: [expr.conv2d/NC4HW4, nn.conv/NC4HW4, expr.conv2d/NC4HW4/4 threads, nn.conv/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: conv-clamps-to-the-finite-range
    reason: "Every result is clamped to the finite range, so infinity becomes ±3.4e38, and on x86 so does NaN."
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        x: [[[[inf]]]]
        w: [[[[1]]]]
      attrs: {pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [nn.conv/NC4HW4, nn.conv/NC4HW4/4 threads, converter]
    verdicts: [wrong_value]
    when: largest_magnitude(x) * largest_magnitude(w) > 1e33 and shape(w)[2] == shape(w)[3] > 1 and max(*strides, *dilations) == 1
    severity: edge
    cause: winograd-overflows
    reason: With products near 1e35, a step overflows though the result does not, and the answer is ±3.4e38.
    case:
      inputs:
        x:
          - - [[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]]
            - [[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 1e17, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]]
        w:
          shape: [4, 2, 5, 5]
          values: [
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            1e18, 1e18, 1e18, 1e18, 1e18,
            1e18, 1e18, 1e18, 1e18, 1e18,
            1e18, 1e18, 1e18, 1e18, 1e18,
            1e18, 1e18, 1e18, 1e18, 1e18,
            1e18, 1e18, 1e18, 1e18, 1e18,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            ]
      attrs: {pads: [2, 2, 2, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: gradient
    route: [expr.conv2d/NC4HW4]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: groups >= 2 and shape(w)[:2] != [groups, 1]
    unstable: true
    cause: conv-gradient-ignores-groups
    reason: Groups are ignored when the weights are an input, unless depthwise, so dx has the channels of one group, and dw is wrong.
    source: tools/train/source/grad/ConvGrad.cpp, ConvGrad::onGrad, and source/geometry/GeometryConv2DBackPropFilter.cpp
    case:
      inputs:
        x: [[[[1]], [[2]]]]
        w: [[[[1]]], [[[2]]], [[[3]]], [[[4]]]]
      attrs: {groups: 2}
      dy: [[[[1]], [[1]], [[1]], [[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: gradient
    route: [expr.conv2d/NC4HW4]
    verdicts: [wrong_value, special, rejected]
    when: size(x) == 0
    unstable: true
    cause: conv-gradient-fails-on-an-empty-batch
    reason: With an empty batch, the gradient cannot be computed, or dw is unwritten memory instead of zeros.
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: [[[[0]]]]
      attrs: {pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1}
      dy: {shape: [0, 1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: conv2d
    check: gradient
    route: [expr.conv2d/NC4HW4]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: conv-clamps-to-the-finite-range
    reason: "Every result is clamped to the finite range, so NaN and infinity become ±3.4e38."
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[nan]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 1}
      dy: [[[[0]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: channels_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-channels-unchecked
    reason: Weights for another number of input channels are not refused.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: dilations_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-dilation-unchecked
    reason: A dilation below 1 is not refused, and 0 can be used as a divisor.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {dilations: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: four_dims
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-rank-unchecked
    reason: An input or weights that do not have four dims are not refused.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[[0]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: groups_divide_outputs
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-group-size-unchecked
    reason: Groups that do not divide the output channels are not refused.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: groups_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-groups-unchecked
    reason: A number of groups below 1 is not refused.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: strides_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-stride-unchecked
    reason: A stride below 1 is not refused, and 0 is used as a divisor.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: gradient
    route: [expr.conv2d/NC4HW4]
    verdicts: [crash, timeout]
    when: shape(w)[:2] == [groups, 1] and any([pads[i] > shape(w)[i + 2] * dilations[i] or pads[i + 2] >= (shape(w)[i + 2] + 1) * dilations[i] for i in range(2)])
    cause: depthwise-deconv-counts-negative-taps
    reason: The dx of a depthwise layer is a transposed convolution, where a pad longer than the kernel gives a negative number of taps.
    source: source/backend/cpu/CPUDeconvolutionDepthwise.cpp, CPUDeconvolutionDepthwiseBasic::onResize (efx - sfx, efy - sfy)
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {pads: [0, 2, 0, 0]}
      dy: [[[[1, 1, 1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: [expr.conv2d/NC4HW4]
    breaks: bias_matches
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: conv-bias-unchecked
    reason: A bias for another number of output channels is not refused.
    source: source/shape/ShapeConvolution.cpp, ConvolutionSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
        bias: [0, 0]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: conv2d
    check: forward
    route: [nn.conv/NC4HW4/fp16/4 threads, nn.conv/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: shape(w)[2] == shape(w)[3] > 1 and max(*strides, *dilations) == 1 and groups == 1 and min(shape(w)[:2]) >= 16
    cause: fp16-winograd-loses-accuracy
    reason: Winograd's transforms run in float16 too, and a 3×3 layer is then off by over a tenth of its results.
    source: source/backend/arm82/Arm82WinogradOptFunc.cpp
    case:
      inputs:
        x: {dtype: float16, shape: [1, 32, 14, 14], seed: 1}
        w: {dtype: float16, shape: [32, 32, 3, 3], seed: 2}
      drawn: true

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: conv2d
    check: gradient
    route: [expr.conv2d/NC4HW4]
    verdicts: [crash]
    when: size(x) == 0
    unstable: true
    cause: conv-gradient-fails-on-an-empty-batch
    reason: With an empty batch, the gradient cannot be computed, and on ARM the process may then die.
    case:
      inputs:
        x: {shape: [0, 1, 1, 2]}
        w: [[[[0, 0]]], [[[0, 0]]]]
      dy: {shape: [0, 2, 1, 1]}
