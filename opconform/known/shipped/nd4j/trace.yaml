format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: trace
    check: forward
    route: [trace/f, trace/view]
    verdicts: [wrong_value, special, rejected]
    when: min(shape(x)[-2:]) >= 2 and size(x) > 0
    cause: trace-takes-an-offset-for-an-index
    reason: The offset of a diagonal element in the buffer is used as its index, which is right only for dense rows.
    source: libnd4j/include/array/NDArray.hXX, getTrace
    case:
      inputs:
        x: [[1, 2], [3, 4], [5, 6]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: trace
    check: gradient
    route: [SameDiff.Trace]
    verdicts: [wrong_shape]
    when: rank(x) > 2 and size(y) == 1
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: The gradient adds two axes to dy with expand_dims, which takes one element for a scalar, so a batch of one loses its axes.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/Trace.java, doDiff
    case:
      inputs:
        x: [[[1]]]
      dy: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: trace
    check: invalid
    route: ["infer: Trace.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: trace-dtype-rule-takes-any-dtype
    reason: The dtype rule passes any dtype on, bool too.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/Trace.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: bool, values: [[true]]}
