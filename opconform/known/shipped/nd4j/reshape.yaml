format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reshape
    check: invalid
    route: ["infer: reshape.calculateOutputShape"]
    breaks: at_most_one_inferred
    verdicts: [accepted]
    when: min(shape) < -1
    cause: reshape-negative-size-unchecked
    reason: The shape function takes a size below -1 if the element count works out; the op itself refuses.
    source: libnd4j/include/ops/declarable/generic/shape/reshape.cpp, DECLARE_SHAPE_FN(reshape)
    case:
      inputs:
        x: [0, 0]
      attrs: {shape: [-1, -2]}
