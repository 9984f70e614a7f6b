format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: sign
    check: forward
    route: [expr.sign/NCHW, expr.sign/NC4HW4, expr.sign/NHWC, expr.sign/NCHW/4 threads, converter, expr.sign/NCHW/fp16, expr.sign/NC4HW4/fp16]
    verdicts: [special]
    when: any_nan(x)
    cause: sign-drops-nan
    reason: NaN gives 0, because UnarySign chooses by comparisons that NaN fails.
    source: source/backend/cpu/UnaryUtils.hpp, UnarySign
    case:
      inputs:
        x: [nan]
