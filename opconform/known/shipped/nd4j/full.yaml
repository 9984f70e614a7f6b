format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: full
    check: invalid
    route: ["infer: fill.calculateOutputShape"]
    verdicts: [accepted]
    breaks: sizes_not_negative
    cause: fill-sizes-unchecked
    reason: The shape function passes a negative size on.
    source: libnd4j/include/ops/declarable/generic/tensor/fill.cpp, DECLARE_SHAPE_FN(fill)
    case:
      inputs:
        fill_value: 1
      attrs: {shape: [-1]}
