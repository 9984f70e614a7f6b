format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: gru
    check: forward
    route: [model.RNNSequenceGRU/NCHW, model.RNNSequenceGRU/NCHW/4 threads]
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
    op: gru
    check: forward
    route: [model.RNNSequenceGRU/NCHW, model.RNNSequenceGRU/NCHW/4 threads]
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
