format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: compress
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: given(axis) and axis == -rank(x)
    cause: gather-refuses-axis-minus-rank
    reason: Shape inference refuses an axis of minus the rank.
    source: source/shape/ShapeGatherV2.cpp, GatherV2Computer::onComputeSize (<= for <, just before it wraps a negative axis)
    case:
      inputs:
        x: [1]
        condition: {dtype: bool, values: [true]}
      attrs: {axis: -1}
