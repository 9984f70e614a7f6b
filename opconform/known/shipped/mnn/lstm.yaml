format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: lstm
    check: forward
    route: [model.LSTM/NCHW, model.LSTM/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    share: 1
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [[[0, nan]]]
        w: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]
        r: [[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: lstm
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
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
      attrs: {direction: reverse}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: lstm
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
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        sequence_lens: {dtype: int32, values: [1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: lstm
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: given(peepholes)
    severity: intended
    cause: converter-refuses-peepholes
    reason: The converter says that it does not support peepholes.
    source: tools/converter/source/optimizer/onnxextra/OnnxLSTMMerge.cpp, OnnxLSTMTransform
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        peepholes: [[1, 1, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: lstm
    check: forward
    route: [converter]
    verdicts: [crash]
    when: shape(x)[0] == 1 and shape(w)[0] == 1 and given(initial_c) and not given(initial_h) and not given(peepholes)
    cause: converter-lstm-step-needs-initial-h
    reason: An LSTM of one step with initial_c and no initial_h reshapes a null variable.
    source: tools/converter/source/optimizer/onnxextra/OnnxLSTMMerge.cpp, singleLSTMOpt
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        initial_c: [[[1]]]
