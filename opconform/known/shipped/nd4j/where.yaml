format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: where
    check: invalid
    route: ["infer: select.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    cause: select-shape-function-checks-nothing
    reason: The shape function does not compare the shapes of its inputs.
    source: libnd4j/include/ops/declarable/generic/boolean/select.cpp, DECLARE_SHAPE_FN(select)
    case:
      inputs:
        condition: [true, true, true]
        a: [1, 2]
        b: [3, 4]
