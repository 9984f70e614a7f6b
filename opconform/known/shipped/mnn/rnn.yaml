format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: rnn
    check: forward
    route: [model.RNN/NCHW, model.RNN/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    share: 1
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[[nan]]]
        w: [[[0]]]
        r: [[[0]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rnn
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: direction == 'reverse' and shape(x)[0] > 1
    cause: converter-ignores-the-reverse-direction
    reason: The converter runs a recurrent layer whose direction is reverse forwards.
    source: tools/converter/source/optimizer/onnxextra/OnnxLSTMMerge.cpp, OnnxLSTMTransform
    case:
      inputs:
        x: [[[1]], [[-1]]]
        w: [[[1]]]
        r: [[[1]]]
      attrs: {direction: reverse}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: rnn
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: given(sequence_lens) and lowest(sequence_lens) < shape(x)[0]
    severity: intended
    cause: converter-drops-sequence-lens
    reason: The converter prints a warning, and runs every sequence to the full length.
    source: tools/converter/source/optimizer/onnxextra/OnnxLSTMMerge.cpp, OnnxLSTMTransform
    case:
      inputs:
        x: [[[1]], [[-1]]]
        w: [[[1]]]
        r: [[[1]]]
        sequence_lens: {dtype: int32, values: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: rnn
    check: forward
    route: [model.RNN/NCHW, model.RNN/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: size(y) > 0
    error: 0.00005
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which makes tanh off by over 1e-4 of its result near ±0.17.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [[[0.173], [0.173], [0.173], [0.173], [0.173], [0.173], [0.173], [0.173]]]
        w: [[[1], [1]]]
        r: [[[0, 0], [0, 0]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: rnn
    check: forward
    route: [model.RNN/NCHW, model.RNN/NCHW/4 threads, model.RNN/NCHW/fp16, converter]
    verdicts: [wrong_value, special]
    when: given(bias) and shape(r)[2] == 1 and some(bias != 0)
    cause: one-column-product-adds-its-bias-to-each-lane
    reason: For one column, every lane of the sum starts at the bias, so the bias is added 4 times, and in float16 8 times.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNComputeMatMulForH_1, and source/backend/arm82/Arm82Functions.cpp, _MNNComputeMatMulForH_1_FP16
    case:
      inputs:
        x: [[[0]]]
        w: [[[0]]]
        r: [[[0]]]
        bias: [[0.25, 0]]
