format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: prelu
    check: forward
    route: [expr.prelu/NC4HW4, expr.prelu/NC4HW4/4 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [[nan]]
        slope: [1]

  - backend: mnn
    versions: [3.6.1]
    op: prelu
    check: gradient
    route: [expr.prelu/NC4HW4]
    verdicts: [wrong_value, special]
    when: any_nan(slope) or largest_magnitude(slope) > 1e+36
    severity: edge
    cause: prelu-gradient-multiplies-by-a-mask
    reason: PReluGrad multiplies the unused branch by a mask of 0, which gives NaN if dy * slope is not finite.
    source: tools/train/source/grad/ReluGrad.cpp, PReluGrad::onGrad
    case:
      inputs:
        x: [[1]]
        slope: [inf]
      dy: [[1]]

  - backend: mnn
    versions: [3.6.1]
    op: prelu
    check: gradient
    route: [expr.prelu/NC4HW4]
    verdicts: [crash]
    when: size(slope) == 0
    cause: prelu-gradient-reads-absent-slopes
    reason: PReluGrad dereferences the absent list of slopes.
    source: tools/train/source/grad/ReluGrad.cpp, PReluGrad::onGrad
    case:
      inputs:
        x: {shape: [1, 0]}
        slope: {shape: [0]}
      dy: {shape: [1, 0]}

  - backend: mnn
    versions: [3.6.1]
    op: prelu
    check: invalid
    route: [expr.prelu/NC4HW4]
    breaks: shapes_broadcast
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: prelu-slopes-unchecked
    reason: CPUPRelu reads a slope for each channel without checking how many there are.
    source: source/backend/cpu/CPURelu.cpp, CPUPRelu
    case:
      inputs:
        x: [[0, 0]]
        slope: [0, 0, 0]
