format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: argmin
    check: forward
    route: [argmin/f]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: keepdims and rank(x) >= 3 and axis % rank(x) != rank(x) - 1
    unstable: true
    cause: index-reduction-misreads-strides-of-kept-axes
    reason: With keepdims and an input in f order, the op writes outside its output.
    source: libnd4j/include/ops/declarable/helpers/cpu/indexReductions.hpp, argIndex_
    case:
      inputs:
        x: [[[1, 2]]]
      attrs: {axis: 0, keepdims: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: argmin
    check: invalid
    route: [argmin]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: axis < 0
    unstable: true
    cause: argmin-axis-unchecked-from-below
    reason: An axis below -rank is not refused, and the op writes outside its output.
    source: libnd4j/include/ops/declarable/generic/reduce/argmin.cpp, DECLARE_SHAPE_FN(argmin)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: argmin
    check: invalid
    route: ["infer: argmin.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0
    cause: argmin-axis-unchecked-from-below
    reason: The shape function does not refuse an axis below -rank.
    source: libnd4j/include/ops/declarable/generic/reduce/argmin.cpp, DECLARE_SHAPE_FN(argmin)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}
