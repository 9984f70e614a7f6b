format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: some(row_max(x, axis) - row_min(x, axis) > (7 if dtype(x) == 'float16' else 690 if dtype(x) == 'float64' else 75))
    cause: log-softmax-takes-the-log-of-softmax
    reason: The logarithm is taken of a softmax that has underflowed, so values far below the maximum give -inf.
    source: libnd4j/include/ops/declarable/helpers/cpu/activations.cpp, logSoftmax
    link: https://github.com/deeplearning4j/nd4j/issues/2822
    case:
      inputs:
        x: [0, -200]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [log_softmax/view]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(x) <= 2 and size(x) == shape(x)[axis] > 1
    unstable: true
    cause: log-softmax-writes-with-the-input-stride
    reason: For a vector, the op steps through the output with the input's stride, so it writes past the output.
    source: libnd4j/include/ops/declarable/helpers/cpu/activations.cpp, logSoftMaxForVector_
    case:
      inputs:
        x: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: any(-inf < v < (-8e+307 if dtype(x) == 'float64' else -1.6e+38) for v in values(x))
    severity: edge
    cause: log-softmax-maximum-starts-too-high
    reason: A slice whose maximum is at or near the lowest finite value gives NaN.
    source: libnd4j/include/ops/declarable/helpers/cpu/activations.cpp, logSoftMaxForVector_
    case:
      inputs:
        x: [-3.4028235e+38]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    # Only rows with a stride of 1, in c or f order, take that loop.
    when: >-
      dtype(x) != 'float32' and rank(x) >= 2 and 1 in [prod(shape(x)[:axis]), shape(x)[axis],
      prod(shape(x)[axis:][1:])] and some((row_max(x, axis) < 0) & (row_min(x, axis) < (-5 if dtype(x) ==
      'float16' else -690 if dtype(x) == 'float64' else -75)))
    cause: simd-maximum-starts-from-zero
    reason: Outside float32, a slice far below 0 underflows, as if the search for its maximum started from 0.
    source: libnd4j/include/math/templatemath.h, the OpenMP reduction maxT (its initializer is 0; softmax_loop uses it)
    case:
      inputs:
        x: {dtype: float64, values: [[-1000, -1001], [-1000, -1001]]}
      dy: [[1, 0], [1, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float32' and any(-inf < v < -3.4e+38 for v in values(x))
    severity: edge
    cause: largest-float-constant-is-too-small
    reason: A slice whose maximum is the lowest finite value gives NaN.
    source: libnd4j/include/array/DataTypeUtils.h, DataTypeUtils::max<float>
    case:
      inputs:
        x: [-3.4028235e+38]
      dy: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: softmax-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      inputs:
        x: {shape: [0, 3]}
      dy: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [SameDiff.LogSoftMax]
    verdicts: [rejected]
    cause: integer-field-taken-for-an-enum
    reason: DifferentialFunction.setValueFor takes the op's Integer field for an enum, so every gradient throws.
    source: org/nd4j/autodiff/functions/DifferentialFunction.java, setValueFor
    case:
      inputs:
        x: [0, 0]
      attrs: {axis: 0}
      dy: [1, 0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: invalid
    route: [log_softmax]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0 and rank(x) == 1
    cause: log-softmax-axis-unchecked-from-below
    reason: The axis is checked only from above, so for a vector one that is too negative is not refused.
    source: libnd4j/include/ops/declarable/generic/nn/logSoftmax.cpp, log_softmax
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: invalid
    route: ["infer: log_softmax.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function copies the shape of x and does not check the axis.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    cause: log-softmax-of-one-element-drops-nan
    reason: Along an axis of length 1, a row or column gives 0 whatever it holds, so NaN is lost.
    source: libnd4j/include/ops/declarable/helpers/cpu/activations.cpp, logSoftmax
    case:
      inputs:
        x: [[nan, 0]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    cause: softmax-of-one-element-drops-nan
    reason: Along an axis of length 1, a row or column gives 0 whatever it holds, so NaN is lost.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}
      dy: [[0, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 8
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 3
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sums along the axis are held in 16 bits, so small terms are lost.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      inputs:
        x: {dtype: float16, shape: [4, 1, 256], seed: 1895292630, tail: 8}
      attrs: {axis: -1}
      dy: {shape: [4, 1, 256], seed: 2092078634}
      drawn: true
