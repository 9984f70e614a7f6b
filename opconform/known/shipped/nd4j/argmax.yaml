format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: argmax
    check: forward
    route: [argmax/f]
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
    op: argmax
    check: invalid
    route: [argmax]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: axis < 0
    unstable: true
    cause: argmax-axis-unchecked-from-below
    reason: An axis below -rank is not refused, and the op writes outside its output.
    source: libnd4j/include/ops/declarable/generic/reduce/argmax.cpp, DECLARE_SHAPE_FN(argmax)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: argmax
    check: invalid
    route: ["infer: argmax.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0
    cause: argmax-axis-unchecked-from-below
    reason: The shape function does not refuse an axis below -rank.
    source: libnd4j/include/ops/declarable/generic/reduce/argmax.cpp, DECLARE_SHAPE_FN(argmax)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -2}
