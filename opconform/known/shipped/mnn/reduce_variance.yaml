format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_variance
    check: forward
    route: [numpy.var/NCHW, numpy.var/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: correction != 0 and (size(x) == 0 or size(x) <= correction * size(y) or some(x != row_max(x, axes)))
    cause: numpy-var-ignores-ddof-and-keepdims
    reason: numpy.var takes ddof and ignores it.
    source: pymnn/pip_package/MNN/numpy/__init__.py, var
    case:
      inputs:
        x: [0, 1]
      attrs: {axes: [0], correction: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_variance
    check: forward
    route: [numpy.var/NCHW, numpy.var/NCHW/4 threads]
    verdicts: [wrong_shape]
    when: keepdims and rank(x) > 0
    cause: numpy-var-ignores-ddof-and-keepdims
    reason: numpy.var takes keepdims and ignores it.
    source: pymnn/pip_package/MNN/numpy/__init__.py, var
    case:
      inputs:
        x: [0]
      attrs: {axes: [0], keepdims: true, correction: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: reduce_variance
    check: forward
    route: [numpy.var/NCHW, numpy.var/NCHW/4 threads]
    verdicts: [special]
    when: any_nonfinite(x)
    cause: relu-kernel-drops-nan
    reason: numpy.var calls abs, which turns NaN into 0.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin; pymnn/pip_package/MNN/numpy/__init__.py, var
    case:
      inputs:
        x: nan
      attrs: {axes: [], keepdims: false, correction: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_variance
    check: infer
    route: [numpy.var/NCHW]
    verdicts: [wrong_shape]
    when: keepdims and rank(x) > 0
    cause: numpy-var-ignores-ddof-and-keepdims
    reason: numpy.var takes keepdims and ignores it.
    source: pymnn/pip_package/MNN/numpy/__init__.py, var
    case:
      inputs:
        x: [0]
      attrs: {axes: [0], keepdims: true, correction: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_variance
    check: invalid
    route: [numpy.var/NCHW]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: reduction-repeated-axes-unchecked
    reason: Shape inference does not check for a repeated axis.
    source: source/shape/ShapeReduction.cpp, ReductionComputer
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0], keepdims: false, correction: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_variance
    check: invalid
    route: [numpy.var/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: reduction-axes-unchecked
    reason: The axes are used without a check that they are in range.
    source: source/shape/ShapeReduction.cpp, ReductionComputer
    case:
      inputs:
        x: 0
      attrs: {axes: [0], keepdims: false, correction: 0}
