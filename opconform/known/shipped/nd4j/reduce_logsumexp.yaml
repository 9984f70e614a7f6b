format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [reduce_logsumexp, reduce_logsumexp/f, reduce_logsumexp/prefilled, reduce_logsumexp/view, SameDiff.LogSumExp, reduce_logsumexp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # With the last axis alone, only the first axis gets a wrong stride, and that is 1.
    when: >-
      keepdims and axes != sorted(wrap_axes(axes, rank(x))) and size(y) != 1 and (size(x) == 0 or axes != [-1]
      or 1 < shape(y)[0] < size(y))
    unstable: true
    cause: logsumexp-does-not-normalise-axes
    reason: Negative or unsorted axes are not normalised, so with keepdims the sum gets wrong strides and overruns a buffer.
    source: libnd4j/include/ops/declarable/generic/reduce/reduce_logsumexp.cpp, reduce_logsumexp
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [reduce_logsumexp, reduce_logsumexp/f, reduce_logsumexp/prefilled, reduce_logsumexp/view, SameDiff.LogSumExp, reduce_logsumexp/3 threads]
    verdicts: [wrong_value, special]
    when: some(highest(x) - row_max(x, axes) > (8 if dtype(x) == 'float16' else 600 if dtype(x) == 'float64' else 60)) or any_nonfinite(x)
    cause: logsumexp-shifts-by-the-global-maximum
    reason: The whole tensor's maximum is subtracted, even if infinite, so slices far below it underflow and inf gives NaN.
    source: libnd4j/include/ops/declarable/generic/reduce/reduce_logsumexp.cpp, reduce_logsumexp
    case:
      inputs:
        x: [[0], [-200]]
      attrs: {axes: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [reduce_logsumexp, reduce_logsumexp/f, reduce_logsumexp/prefilled, reduce_logsumexp/view, SameDiff.LogSumExp, reduce_logsumexp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and size(x) >= 2 and largest_magnitude(x) > 1e+09
    severity: edge
    cause: argmax-method-compares-in-float32
    reason: NDArray::argMax compares in float32, so for large float64 values the shift is not the maximum and exp overflows.
    source: libnd4j/include/array/NDArray.hXX, NDArray::argMax
    case:
      inputs:
        x: {dtype: float64, values: [1e+64, 1e+73]}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [reduce_logsumexp, reduce_logsumexp/f, reduce_logsumexp/prefilled, reduce_logsumexp/view, SameDiff.LogSumExp, reduce_logsumexp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: logsumexp-has-no-empty-case
    reason: The op reads its largest element, which throws on an empty input.
    source: libnd4j/include/ops/declarable/generic/reduce/reduce_logsumexp.cpp, reduce_logsumexp
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: gradient
    route: [SameDiff.LogSumExp]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # With the last axis alone, only the first axis gets a wrong stride, and that is 1.
    when: >-
      keepdims and axes != sorted(wrap_axes(axes, rank(x))) and size(y) != 1 and (size(x) == 0 or axes != [-1]
      or 1 < shape(y)[0] < size(y))
    unstable: true
    cause: logsumexp-does-not-normalise-axes
    reason: Negative or unsorted axes are not normalised, so with keepdims the sum gets wrong strides and overruns a buffer.
    source: libnd4j/include/ops/declarable/generic/reduce/reduce_logsumexp.cpp, reduce_logsumexp
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}
      dy: [[[1, 2]], [[3, 4]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: gradient
    route: [SameDiff.LogSumExp]
    verdicts: [wrong_value, special]
    when: highest(x) > (4 if dtype(x) == 'float16' else 600 if dtype(x) == 'float64' else 60) or some((row_max(x, axes) < 0) & (row_min(x, axes) < (-4 if dtype(x) == 'float16' else -600 if dtype(x) == 'float64' else -60))) or any_nan(x) or dtype(x) == 'float16' and size(x) > 64
    cause: logsumexp-gradient-has-no-shift
    reason: LogSumExp.doDiff takes exp(x) with no shift, so it overflows or underflows.
    source: org/nd4j/linalg/api/ops/impl/reduce/custom/LogSumExp.java, doDiff
    case:
      inputs:
        x: [100]
      attrs: {axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: gradient
    route: [SameDiff.LogSumExp]
    verdicts: [wrong_value, rejected, special]
    when: size(y) >= 2
    cause: logsumexp-gradient-sums-every-axis
    reason: LogSumExp.doDiff sums exp(x) over every axis, whichever were reduced, so the gradient is wrong or is refused.
    source: org/nd4j/linalg/api/ops/impl/reduce/custom/LogSumExp.java, doDiff
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0]}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: invalid
    route: [reduce_logsumexp]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout]
    unstable: true
    cause: repeated-axes-overrun-a-buffer
    reason: The result's rank is compared with the number of axes before repeats are removed, and the op can then overrun a buffer.
    source: libnd4j/include/array/NDArray.hXX, NDArray::reduceAlongDimension
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: invalid
    route: ["infer: reduce_logsumexp.calculateOutputShape", reduce_logsumexp]
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once, and is not refused.
    source: libnd4j/include/helpers/shape.h, checkDimensions ("remove duplicates if they are present")
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [reduce_logsumexp, reduce_logsumexp/f, reduce_logsumexp/view, reduce_logsumexp/prefilled, SameDiff.LogSumExp, reduce_logsumexp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod([shape(x)[n] for n in axes]) >= 8
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_logsumexp
    check: gradient
    route: [SameDiff.LogSumExp]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and prod([shape(x)[n] for n in axes]) >= 32
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}
      attrs: {axes: [0]}
      dy: 1
