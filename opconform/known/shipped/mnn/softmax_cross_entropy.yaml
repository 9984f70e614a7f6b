format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax_cross_entropy
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: reduction == 'mean' and not given(weight) and given(ignore_index) and some(labels == ignore_index)
    cause: converter-loss-counts-ignored-labels
    reason: Without weights, the mean divides by the number of all labels, the ignored ones too.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxSoftmaxCrossEntropyLossTransform
    case:
      inputs:
        logits: [[-1, -2], [-1, -2]]
        labels: {dtype: int64, values: [0, 1]}
      attrs: {ignore_index: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax_cross_entropy
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: some(row_max(logits, 1) - logits > 87)
    cause: converter-loss-takes-the-log-of-a-softmax
    reason: The loss is the logarithm of a softmax, which underflows, times a one-hot mask. So a class far below the largest gives NaN.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxSoftmaxCrossEntropyLossTransform
    case:
      inputs:
        logits: [[0, -200]]
        labels: {dtype: int64, values: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    route: [converter]
    verdicts: [special]
    when: any_nan(logits)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        logits: [[0, 0, 0, 0, .nan, 0, 0, 0]]
        labels: {dtype: int64, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax_cross_entropy
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: prod(shape(logits)[2:]) > 4 and 1 < shape(logits)[1] < 8 and some((row_max(logits, 1) > 85) | (logits < -87))
    cause: softmax-does-not-subtract-the-maximum
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum.
    source: source/backend/cpu/CPUSoftmax.cpp, CPUSoftmax::_softmaxCommon
    case:
      inputs:
        logits: [[[88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88], [89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89]]]
        labels: {dtype: int64, shape: [1, 17], values: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softmax_cross_entropy
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(logits)
    cause: converter-loss-multiplies-by-a-mask
    reason: An ignored label is left out by a product with a mask, so an infinity or NaN among its logits gives NaN.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxSoftmaxCrossEntropyLossTransform
    case:
      inputs:
        logits: [[0, .inf]]
        labels: {dtype: int64, values: [0]}
      attrs: {ignore_index: 0, reduction: sum}
