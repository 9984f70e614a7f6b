format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: log_softmax
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, corrupted, crash, timeout, rejected, wrong_shape]
    when: "'axis' in omitted"
    unstable: true
    cause: converter-log-softmax-needs-an-axis
    reason: Without the attribute axis, the converter reads one past the end of the node's attributes.
    source: tools/converter/source/optimizer/onnxextra/OnnxLogSoftmax.cpp, OnnxLogSoftmaxTransform
    case:
      inputs:
        x: [1, 2]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: log_softmax
    check: forward
    route: [converter]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [0, nan]
      attrs: {axis: 0}
