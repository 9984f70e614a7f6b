format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'float32' and rank(x) >= 2 and lowest(x) < (-5 if dtype(x) == 'float16' else -690 if dtype(x) == 'float64' else -75)
    reason: Outside float32, a slice far below 0 underflows, as if the search for its maximum started from 0.
    case:
      inputs:
        x: {dtype: float64, values: [[-1000, -1001], [-1000, -1001]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float32' and any(-inf < v < -3.4e+38 for v in values(x))
    reason: A slice whose maximum is the lowest finite value gives NaN.
    case:
      inputs:
        x: [-3.4028235e+38]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: forward
    route: [softmax, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: An empty input kills the JVM.
    case:
      inputs:
        x: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'float32' and rank(x) >= 2 and lowest(x) < (-5 if dtype(x) == 'float16' else -690 if dtype(x) == 'float64' else -75)
    reason: Outside float32, a slice far below 0 underflows, as if the search for its maximum started from 0.
    case:
      inputs:
        x: {dtype: float64, values: [[-1000, -1001], [-1000, -1001]]}
      dy: [[1, 0], [1, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float32' and any(-inf < v < -3.4e+38 for v in values(x))
    reason: A slice whose maximum is the lowest finite value gives NaN.
    case:
      inputs:
        x: [-3.4028235e+38]
      dy: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: An empty input kills the JVM.
    case:
      inputs:
        x: {shape: [0, 3]}
      dy: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: invalid
    route: [softmax]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0
    reason: The axis is checked only from above, so one that is too negative is not refused.
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: invalid
    route: ["infer: softmax.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    reason: The shape function copies the shape of x and does not check the axis.
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    reason: Along an axis of length 1, the softmax of a row or column is 1 whatever it holds, so NaN is lost.
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [special]
    when: shape(x)[axis] == 1 and any_nonfinite(x) and len([n for n in shape(x) if n > 1]) <= 1
    reason: Along an axis of length 1, the softmax of a row or column is 1 whatever it holds, so NaN is lost.
    case:
      inputs:
        x: [[0, nan]]
      attrs: {axis: 0}
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: forward
    route: [softmax, softmax/f, softmax/view, softmax/prefilled, SameDiff.SoftMax, softmax/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 8
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: softmax
    check: gradient
    route: [softmax_bp, softmax_bp/f, softmax_bp/view, softmax_bp/prefilled, SameDiff.SoftMax, softmax_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 3
    reason: The sums along the axis are held in 16 bits, so in a long slice they stop growing.
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1024], values: 0}
      dy: {shape: [1024], seed: 1, low: 1, high: 2}
