format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: clip
    check: forward
    route: [expr.relu6/NCHW, expr.relu6/NC4HW4, expr.relu6/NHWC, numpy.clip/NCHW, expr.relu6/NCHW/4 threads, numpy.clip/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu6-clamps-nan
    reason: NaN is clamped to a bound instead of being passed on.
    source: source/backend/cpu/CPURelu.cpp, CPURelu6::onExecute
    case:
      inputs:
        x: [nan]
      attrs: {min: 0, max: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: clip
    check: forward
    route: [numpy.clip/NCHW, numpy.clip/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(x) and (min < -2 ** 24 or max > 2 ** 24)
    cause: numpy-clip-goes-through-float
    reason: MNN.numpy.clip casts int32 to float and back, which rounds results above 2^24.
    source: pymnn/pip_package/MNN/numpy/__init__.py, clip
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}
      attrs: {min: 0, max: 20000000}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: clip
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and (highest(x) >= 2 ** 31 - 64 or largest_magnitude(x) > 2 ** 24 and (min < -2 ** 24 or max > 2 ** 24))
    cause: int-vector-extremes-go-through-float
    reason: The SSE vector takes the maximum of int32 through float, which rounds integers above 2^24.
    source: source/math/Vec.hpp, max of the SSE Vec<int32_t, 4>
    case:
      inputs:
        x: {dtype: int32, values: [2147483647]}
      attrs: {min: 0, max: 6}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: clip
    check: gradient
    route: [expr.relu6/NCHW, expr.relu6/NC4HW4, expr.relu6/NHWC]
    verdicts: [wrong_value, special]
    when: some((x > min) & (x <= 0) & ((1 - x) / max < 0))
    cause: float-less-compares-bits
    reason: Relu6Grad tests x < max with `less`, which compares the bits of floats as integers.
    source: source/math/Vec.hpp, operator< of the SSE Vec<float, 4>
    case:
      inputs:
        x: [-0.5]
      attrs: {min: -2, max: -1}
      dy: [1]
