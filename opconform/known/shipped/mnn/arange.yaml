format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: arange
    check: forward
    route: [expr.range/NCHW, expr.range/NCHW/4 threads, converter]
    verdicts: [wrong_shape]
    when: not is_floating(start) and largest_magnitude(start, stop, step) > 2**24 and some(-(-rounded(rounded(rounded(stop, 'float32') - rounded(start, 'float32'), 'float32') / rounded(step, 'float32'), 'float32') // 1) != size(y))
    cause: range-counts-in-float32
    reason: The length is worked out in float32, which cannot tell large integers apart.
    source: source/shape/ShapeRange.cpp, computeSize
    case:
      inputs:
        start: {dtype: int32, values: 16777216}
        stop: {dtype: int32, values: 16777217}
        step: {dtype: int32, values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: arange
    check: infer
    route: [expr.range/NCHW]
    verdicts: [wrong_shape]
    when: not is_floating(start) and largest_magnitude(start, stop, step) > 2**24 and some(-(-rounded(rounded(rounded(stop, 'float32') - rounded(start, 'float32'), 'float32') / rounded(step, 'float32'), 'float32') // 1) != size(y))
    cause: range-counts-in-float32
    reason: The length is worked out in float32, which cannot tell large integers apart.
    source: source/shape/ShapeRange.cpp, computeSize
    case:
      inputs:
        start: {dtype: int32, values: 16777216}
        stop: {dtype: int32, values: 16777217}
        step: {dtype: int32, values: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: arange
    check: invalid
    route: [expr.range/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: step_not_zero
    cause: range-step-unchecked
    reason: A step of 0 is only asserted against, and is then divided by.
    source: source/shape/ShapeRange.cpp, computeSize
    case:
      inputs:
        start: 0
        stop: 1
        step: 0
