format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: relu6
    check: forward
    route: [expr.relu6/NCHW, expr.relu6/NC4HW4, expr.relu6/NHWC, expr.relu6/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu6-clamps-nan
    reason: CPURelu6 clamps NaN to a bound instead of passing it on.
    source: source/backend/cpu/CPURelu.cpp, CPURelu6::onExecute
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: relu6
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and highest(x) >= 2 ** 31 - 64
    cause: int-vector-extremes-go-through-float
    reason: The SSE vector takes the maximum of int32 through float, which rounds integers above 2^24.
    source: source/math/Vec.hpp, max of the SSE Vec<int32_t, 4>
    case:
      inputs:
        x: {dtype: int32, values: [2147483647]}
