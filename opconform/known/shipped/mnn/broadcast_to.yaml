format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: broadcast_to
    check: gradient
    route: [expr.broadcast_to/NCHW, expr.broadcast_to/NC4HW4, expr.broadcast_to/NHWC]
    verdicts: [wrong_shape]
    when: rank(y) > rank(x) and any(old == 1 and new > 1 for old, new in zip(shape(x), shape(y)[rank(y) - rank(x):]))
    cause: broadcast-gradient-drops-its-first-sum
    reason: With both added and stretched dims, the second sum is applied to dy, not to the first sum.
    source: tools/train/source/grad/BroadcastToGrad.cpp, BroadcastToGrad::onGrad
    case:
      inputs:
        x: [0]
      attrs: {shape: [1, 2]}
      dy: [[1, 2]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: broadcast_to
    check: gradient
    route: [expr.broadcast_to/NCHW, expr.broadcast_to/NC4HW4, expr.broadcast_to/NHWC]
    verdicts: [wrong_shape]
    when: any(old == 1 and new == 0 for old, new in zip(shape(x), shape(y)[rank(y) - rank(x):]))
    cause: broadcast-gradient-skips-empty-dims
    reason: The gradient is summed only over dims longer than 1, so a dim broadcast to 0 stays empty.
    source: tools/train/source/grad/BroadcastToGrad.cpp, BroadcastToGrad::onGrad
    case:
      inputs:
        x: [0]
      attrs: {shape: [0]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: broadcast_to
    check: gradient
    route: [expr.broadcast_to/NCHW, expr.broadcast_to/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) == 0 and size(x) >= 2 and rank(y) - rank(x) >= 2
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: The sum of an empty gradient over several axes writes only the first element of the result.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: [1, 2, 3, 4, 5, 6, 7, 8]
      attrs: {shape: [0, 2, 8]}
      dy: {shape: [0, 2, 8]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: broadcast_to
    check: gradient
    route: [expr.broadcast_to/NC4HW4]
    verdicts: [wrong_value, special]
    when: size(y) == 0 and size(x) >= 2 and rank(y) > rank(x)
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: In NC4HW4, the sum of an empty gradient writes only the first element of the result, even over one axis.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        x: [[0], [0], [0]]
      attrs: {shape: [0, 3, 1]}
      dy: {shape: [0, 3, 1]}
