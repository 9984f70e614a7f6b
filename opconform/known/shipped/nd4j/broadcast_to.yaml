format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: broadcast_to
    check: invalid
    route: ["infer: broadcast_to.calculateOutputShape"]
    breaks: sizes_not_negative
    verdicts: [accepted]
    cause: broadcast-to-negative-size-unchecked
    reason: The shape function does not refuse a negative size.
    source: libnd4j/include/ops/declarable/generic/shape/broadcast_to.cpp, DECLARE_SHAPE_FN(broadcast_to)
    case:
      inputs:
        x: 1
      attrs: {shape: [-1]}
