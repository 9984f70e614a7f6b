format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gru
    check: forward
    route: [model.RNNSequenceGRU/NCHW, model.RNNSequenceGRU/NCHW/4 threads, model.RNNSequenceGRU/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: direction == 'bidirectional'
    unstable: true
    error: {typical: 1, worst: 2}
    share: 1
    parts: [y_h]
    cause: gru-copies-the-reverse-state-from-a-scratch-buffer
    reason: The reverse direction's last state is copied from a scratch buffer that the steps never write when all outputs are kept.
    source: source/backend/cpu/CPURNNSequenceGRU.cpp, onExecute (hiddenStatePtr, where the forward loop has hiddenStateOutput)
    case:
      inputs:
        x: [[[1]]]
        w: [[[0], [0], [0]], [[0], [0], [1]]]
        r: [[[0], [0], [0]], [[0], [0], [0]]]
      attrs: {direction: bidirectional, linear_before_reset: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: gru
    check: forward
    route: [model.RNNSequenceGRU/NCHW, model.RNNSequenceGRU/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    share: 1
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[[nan]]]
        w: [[[0], [0], [0], [0], [0], [0]]]
        r: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gru
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: direction == 'reverse' and shape(x)[0] > 1
    cause: converter-ignores-the-reverse-direction
    reason: The converter runs a recurrent layer whose direction is reverse forwards.
    source: tools/converter/source/optimizer/onnxextra/OnnxSequenceGRUMerge.cpp, OnnxSequenceGRUTransform
    case:
      inputs:
        x: [[[1]], [[-1]]]
        w: [[[1], [1], [1]]]
        r: [[[1], [1], [1]]]
      attrs: {direction: reverse}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gru
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: given(sequence_lens) and lowest(sequence_lens) < shape(x)[0]
    cause: converter-gru-ignores-sequence-lens
    reason: The loop that the converter builds for a GRU ignores sequence_lens, with no warning.
    source: tools/converter/source/optimizer/onnxextra/OnnxSequenceGRUMerge.cpp, _turnGRU2While
    case:
      inputs:
        x: [[[1]], [[-1]]]
        w: [[[1], [1], [1]]]
        r: [[[1], [1], [1]]]
        sequence_lens: {dtype: int32, values: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gru
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: not linear_before_reset and shape(r)[2] > 1 and (shape(x)[0] > 1 or given(initial_h) and some(initial_h != 0))
    cause: converter-gru-resets-after-the-product
    reason: With linear_before_reset=0, the default, the reset gate is applied after the product with R, and not to the state before it.
    source: tools/converter/source/optimizer/onnxextra/OnnxSequenceGRUMerge.cpp, _computeRecMain
    case:
      inputs:
        x: [[[1]]]
        w: [[[0], [0], [2], [-2], [0], [0]]]
        r: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 1], [1, 0]]]
        initial_h: [[[1, 1]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gru
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: direction == 'bidirectional' and given(bias) and not linear_before_reset
    cause: converter-gru-reshapes-two-biases-as-one
    reason: With linear_before_reset=0, the recurrent biases of both directions are reshaped to the size of one.
    source: tools/converter/source/optimizer/onnxextra/OnnxSequenceGRUMerge.cpp, _turnGRU2While
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1]], [[1], [1], [1]]]
        r: [[[1], [1], [1]], [[1], [1], [1]]]
        bias: [[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]]
      attrs: {direction: bidirectional}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: gru
    check: forward
    route: [model.RNNSequenceGRU/NCHW, model.RNNSequenceGRU/NCHW/4 threads, model.RNNSequenceGRU/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: linear_before_reset and given(bias) and shape(r)[2] == 1 and some(bias != 0)
    cause: one-column-product-adds-its-bias-to-each-lane
    reason: For one column, every lane of the sum starts at the bias, so the bias is added 4 times, and in float16 8 times.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNComputeMatMulForH_1, and source/backend/arm82/Arm82Functions.cpp, _MNNComputeMatMulForH_1_FP16
    case:
      inputs:
        x: [[[0]]]
        w: [[[0], [0], [0]]]
        r: [[[0], [0], [0]]]
        bias: [[0, 0, 0, 0, 0, 0.25]]
      attrs: {linear_before_reset: true}
