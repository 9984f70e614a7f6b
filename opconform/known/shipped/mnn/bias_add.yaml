format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: bias_add
    check: gradient
    route: [expr.bias_add/NCHW, expr.bias_add/NHWC]
    parts: [dbias]
    verdicts: [wrong_value, special]
    when: size(x) == 0 and size(bias) >= 2 and rank(x) >= 3
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: The sum of an empty gradient over several axes writes only the first element of the result.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: {shape: [0, 2, 3]}
        bias: [0, 0, 0]
      dy: {shape: [0, 2, 3]}
