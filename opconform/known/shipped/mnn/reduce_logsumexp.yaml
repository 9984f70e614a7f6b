format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: reduce_logsumexp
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
      attrs: {axes: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_logsumexp
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(x) > 0 and (highest(x) > 80 or some(row_max(x, axes) < -70))
    cause: converter-logsumexp-is-naive
    reason: ReduceLogSumExp becomes log(sum(exp(x))) without subtracting the maximum, and exp clamps its argument at 87.
    source: tools/converter/source/optimizer/onnxextra/OnnxReduceL2.cpp, OnnxReduceTransform
    case:
      inputs:
        x: [100]
      attrs: {axes: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_logsumexp
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: len(axes) == 0 and rank(x) > 0 and (size(x) != 1 or not keepdims)
    cause: converter-ignores-noop-with-empty-axes
    reason: The converter ignores noop_with_empty_axes, so an empty list of axes reduces all of them.
    source: tools/converter/source/optimizer/onnxextra/OnnxReduceL2.cpp, OnnxReduceTransform
    case:
      inputs:
        x: [1, 2]
      attrs: {axes: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_logsumexp
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(x) == 0 and len(axes) >= 2 and size(y) >= 2
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: Reducing an empty input over several axes writes only the first element of the result.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: {shape: [0, 2, 0]}
      attrs: {axes: [0, 2]}
