format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: take
    check: forward
    route: [model.GatherV2/NCHW, model.GatherV2/NHWC, model.GatherV2/NCHW/4 threads, model.GatherV2/NCHW/fp16]
    verdicts: [rejected]
    when: axis == -rank(x)
    cause: gather-refuses-axis-minus-rank
    reason: Shape inference refuses an axis of minus the rank.
    source: source/shape/ShapeGatherV2.cpp, GatherV2Computer::onComputeSize (<= for <, just before it wraps a negative axis)
    case:
      inputs:
        x: [0]
        indices: 0
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: take
    check: gradient
    route: [model.GatherV2/NCHW, model.GatherV2/NHWC]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(indices) >= 2
    unstable: true
    cause: gather-gradient-scatters-all-of-dy
    reason: The gradient scatters all of dy at each index, out of bounds, and overwrites where it should add.
    source: tools/train/source/grad/GatherGrad.cpp, GatherGrad::onGrad
    case:
      inputs:
        x: [0]
        indices: [0, 0]
      dy: [0, 1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: take
    check: infer
    route: [model.GatherV2/NCHW]
    verdicts: [rejected]
    when: axis == -rank(x)
    cause: gather-refuses-axis-minus-rank
    reason: Shape inference refuses an axis of minus the rank.
    source: source/shape/ShapeGatherV2.cpp, GatherV2Computer::onComputeSize (<= for <, just before it wraps a negative axis)
    case:
      inputs:
        x: [0]
        indices: 0
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: take
    check: invalid
    route: [expr.gather/NCHW]
    breaks: indices_in_range
    verdicts: [accepted]
    severity: intended
    cause: gather-gives-zeros-out-of-range
    reason: An index out of range gives zeros, not an error.
    source: source/geometry/GeometryGather.cpp, which skips such an index, and source/backend/cpu/CPURaster.cpp, CPULoop, which writes zeros for it
    case:
      inputs:
        x: [0]
        indices: 1
      attrs: {axis: 0}
