format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: rnn
    check: forward
    route: [model.RNN/NCHW, model.RNN/NCHW/4 threads]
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
