format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: leaky_relu
    check: forward
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC, expr.relu/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [nan]
      attrs: {alpha: 0.5}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: leaky_relu
    check: gradient
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC]
    verdicts: [wrong_value, special]
    when: any_zero(x) and alpha > 0
    cause: leaky-relu-gradient-is-zero-at-zero
    reason: ReluGrad has masks for x > 0 and x < 0 only, so the slope at 0 is 0, which is not between alpha and 1.
    source: tools/train/source/grad/ReluGrad.cpp, ReluGrad::onGrad
    case:
      inputs:
        x: [0]
      attrs: {alpha: 0.5}
      dy: [1]
