format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: highest(x) - lowest(x) > (4 if dtype(x) == 'float16' else 690 if dtype(x) == 'float64' else 75)
    reason: The logarithm is taken of a softmax that has underflowed, so values far below the maximum give -inf.
    case:
      inputs:
        x: [0, -200]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: forward
    route: [log_softmax/view]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(x) <= 2 and size(x) == shape(x)[axis] > 1
    unstable: true
    reason: For a vector, the op steps through the output with the input's stride, so it writes past the output.
    case:
      inputs:
        x: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: any(-inf < v < (-8e+307 if dtype(x) == 'float64' else -1.6e+38) for v in values(x))
    reason: A slice whose maximum is at or near the lowest finite value gives NaN.
    case:
      inputs:
        x: [-3.4028235e+38]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'float32' and rank(x) >= 2 and lowest(x) < (-5 if dtype(x) == 'float16' else -690 if dtype(x) == 'float64' else -75)
    reason: Outside float32, a slice far below 0 underflows, as if the search for its maximum started from 0.
    case:
      inputs:
        x: {dtype: float64, values: [[-1000, -1001], [-1000, -1001]]}
      dy: [[1, 0], [1, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float32' and any(-inf < v < -3.4e+38 for v in values(x))
    reason: A slice whose maximum is the lowest finite value gives NaN.
    case:
      inputs:
        x: [-3.4028235e+38]
      dy: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: An empty input kills the JVM.
    case:
      inputs:
        x: {shape: [0, 3]}
      dy: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [SameDiff.LogSoftMax]
    verdicts: [rejected]
    reason: DifferentialFunction.setValueFor takes the op's Integer field for an enum, so every gradient throws.
    case:
      inputs:
        x: [0, 0]
      attrs: {axis: 0}
      dy: [1, 0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: invalid
    route: [log_softmax]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0 and rank(x) == 1
    reason: The axis is checked only from above, so for a vector one that is too negative is not refused.
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: invalid
    route: ["infer: log_softmax.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    reason: The shape function copies the shape of x and does not check the axis.
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    reason: Along an axis of length 1, a row or column gives 0 whatever it holds, so NaN is lost.
    case:
      inputs:
        x: [[nan, 0]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    reason: Along an axis of length 1, a row or column gives 0 whatever it holds, so NaN is lost.
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}
      dy: [[0, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: forward
    route: [log_softmax, log_softmax/f, log_softmax/view, log_softmax/prefilled, SameDiff.LogSoftMax, log_softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 8
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: log_softmax
    check: gradient
    route: [log_softmax_bp, log_softmax_bp/f, log_softmax_bp/view, log_softmax_bp/prefilled, log_softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 3
    reason: The sums along the axis are held in 16 bits, so small terms are lost.
    case:
      inputs:
        x: {dtype: float16, shape: [4, 1, 256], seed: 1895292630, tail: 8}
      attrs: {axis: -1}
      dy: {shape: [4, 1, 256], seed: 2092078634}
      drawn: true
