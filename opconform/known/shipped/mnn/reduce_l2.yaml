format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_l2
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: not is_floating(x)
    cause: converter-gives-integers-to-a-float-kernel
    reason: ReduceL2 of integers ends in a Sqrt of integers, which cannot be computed.
    source: tools/converter/source/optimizer/onnxextra/OnnxReduceL2.cpp, OnnxReduceTransform
    case:
      inputs:
        x: {dtype: int32, values: [3, 4]}
      attrs: {axes: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reduce_l2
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
    op: reduce_l2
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
