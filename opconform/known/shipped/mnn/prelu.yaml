format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: prelu
    check: forward
    route: [expr.prelu/NC4HW4, expr.prelu/NC4HW4/4 threads, converter]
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
    isa: [x86, arm]
    op: prelu
    check: forward
    route: [converter]
    verdicts: [wrong_value, rejected]
    when: not is_floating(x) and (size(slope) != 1 or lowest(x) < 0 or highest(x) > 2139095040)
    cause: converter-gives-integers-to-a-float-kernel
    reason: The converter reads an integer slope as floats, and compares x with a float.
    source: tools/converter/source/optimizer/onnxextra/OnnxPrelu.cpp, OnnxPreluTransform
    case:
      inputs:
        x: {dtype: int32, values: [-3]}
        slope: {dtype: int32, values: [2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: prelu
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: size(slope) > 1 and (rank(slope) == 1 and rank(x) != 2 or rank(slope) > 1 and rank(slope) < rank(x) and shape(slope)[1] == size(slope))
    unstable: true
    cause: converter-prelu-slope-is-per-channel
    reason: A slope that is a vector, or is long in its own axis 1, is applied along axis 1 of x, though it broadcasts from the last axis.
    source: tools/converter/source/optimizer/onnxextra/OnnxPrelu.cpp, OnnxPreluTransform
    case:
      inputs:
        x: [[[-1, -1], [-1, -1]]]
        slope: [2, 3]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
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
    isa: [x86, arm]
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
    isa: [x86, arm]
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
