format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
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

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float32' and any(-inf < v < -3.4e+38 for v in values(x))
    severity: edge
    cause: largest-float-constant-is-too-small
    reason: A slice whose maximum is the lowest finite value gives NaN.
    source: libnd4j/include/array/DataTypeUtils.h, DataTypeUtils::max<float>
    case:
      inputs:
        x: [-3.4028235e+38]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: forward
    route: [softmax, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: softmax-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      inputs:
        x: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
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
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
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
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/3 threads]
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
    op: softmax
    check: invalid
    route: [softmax]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0
    cause: softmax-axis-unchecked-from-below
    reason: The axis is checked only from above, so one that is too negative is not refused.
    source: libnd4j/include/ops/declarable/generic/nn/softmax.cpp, softmax
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: invalid
    route: ["infer: softmax.calculateOutputShape"]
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
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    cause: softmax-of-one-element-drops-nan
    reason: Along an axis of length 1, the softmax of a row or column is 1 whatever it holds, so NaN is lost.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    cause: softmax-of-one-element-drops-nan
    reason: Along an axis of length 1, the softmax of a row or column is 1 whatever it holds, so NaN is lost.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 32
    narrow_sums: true
    cause: softmax-sums-in-16-bits
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 32
    narrow_sums: true
    cause: softmax-sums-in-16-bits
    reason: The sums along the axis are held in 16 bits, so in a long slice they stop growing.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1024], values: 0}
      dy: {shape: [1024], seed: 1, low: 1, high: 2}
