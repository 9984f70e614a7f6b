format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: attention
    check: forward
    route: [model.Attention/NCHW, model.Attention/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: shape(q)[3] == 3 and shape(q)[0] * shape(q)[1] > 1 and shape(q)[2] > 1
    cause: unpacking-three-channels-ignores-the-stride
    reason: The shortcut for three channels writes its rows side by side, whatever their stride, so heads of size 3 overwrite each other.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNPackTranspose
    case:
      inputs:
        q: {shape: [1, 2, 2, 3], values: 0}
        k: {shape: [1, 2, 2, 3], values: 0}
        v: [[[[1, 1, 1], [1, 1, 1]], [[2, 2, 2], [2, 2, 2]]]]
