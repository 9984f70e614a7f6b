format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: prelu
    check: forward
    route: [expr.prelu/NC4HW4, expr.prelu/NC4HW4/4 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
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
    reason: PReluGrad multiplies the unused branch by a mask of 0, which gives NaN if dy * slope is not finite.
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
    reason: PReluGrad dereferences the absent list of slopes.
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
    reason: CPUPRelu reads a slope for each channel without checking how many there are.
    case:
      inputs:
        x: [[0, 0]]
        slope: [0, 0, 0]
