format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: abs
    check: forward
    route: [expr.abs/NCHW, expr.abs/NC4HW4, expr.abs/NHWC, expr.abs/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and some(rounded(x, 'float32') != x)
    cause: int-abs-goes-through-float
    reason: UnaryAbs takes int32 through float, which rounds integers above 2^24.
    source: source/backend/cpu/UnaryUtils.hpp, UnaryAbs
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: abs
    check: forward
    route: [expr.abs/NCHW, expr.abs/NC4HW4, expr.abs/NHWC, expr.abs/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [nan]
