format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: nll_loss
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: reduction == 'mean' and not given(weight) and given(ignore_index) and some(labels == ignore_index)
    cause: converter-loss-counts-ignored-labels
    reason: Without weights, the mean divides by the number of all labels, the ignored ones too.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxSoftmaxCrossEntropyLossTransform
    case:
      inputs:
        log_probabilities: [[-1, -2], [-1, -2]]
        labels: {dtype: int64, values: [0, 1]}
      attrs: {ignore_index: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: nll_loss
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(log_probabilities)
    cause: converter-loss-multiplies-by-a-mask
    reason: The label's class is picked by a product with a one-hot mask, so an infinity or NaN of another class gives NaN.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxSoftmaxCrossEntropyLossTransform
    case:
      inputs:
        log_probabilities: [[0, -.inf]]
        labels: {dtype: int64, values: [0]}
