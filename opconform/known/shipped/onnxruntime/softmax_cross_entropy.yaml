format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    verdicts: [special]
    when: dtype(logits) == 'float64' and any_nan(logits)
    cause: log-softmax-floors-a-sum-of-nan
    reason: In float64, a sum that is NaN is taken as 1e-20, so the other elements of its row are numbers.
    source: Experiments; ONNX's documentation of LogSoftmax, whose formula gives NaN for the whole row
    case:
      inputs:
        logits: {dtype: float64, values: [[1, .nan]]}
        labels: {dtype: int64, values: [0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    verdicts: [rejected]
    when: size(logits) == 0
    cause: cross-entropy-body-reshapes-with-minus-one
    reason: An empty input is refused, since a Reshape among the op's steps cannot work out its size.
    source: the runtime's own message, from Reshape
    case:
      inputs:
        logits: {shape: [0, 2], values: []}
        labels: {dtype: int64, shape: [0], values: []}
      attrs: {reduction: sum}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: softmax_cross_entropy
    check: infer
    verdicts: [rejected]
    when: size(logits) == 0
    cause: cross-entropy-body-reshapes-with-minus-one
    reason: An empty input is refused, since a Reshape among the op's steps cannot work out its size.
    source: the runtime's own message, from Reshape
    case:
      inputs:
        logits: {shape: [0, 2], values: []}
        labels: {dtype: int64, shape: [0], values: []}
      attrs: {reduction: sum}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: softmax_cross_entropy
    check: invalid
    breaks: one_label_per_sample
    verdicts: [accepted]
    cause: loss-body-checks-no-sizes
    reason: Fewer labels than samples are not refused, and the surplus samples are ignored.
    source: Experiments
    case:
      inputs:
        logits: [[0, 0], [0, 0], [0, 0]]
        labels: {dtype: int64, values: [0, 1]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: softmax_cross_entropy
    check: invalid
    breaks: one_weight_per_class
    verdicts: [accepted]
    cause: loss-body-checks-no-sizes
    reason: The number of weights is not compared with that of the classes.
    source: Experiments
    case:
      inputs:
        logits: [[0, 0]]
        labels: {dtype: int64, values: [0]}
        weight: [1, 1, 1]
