format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: log_softmax
    check: infer
    route: [LogSoftmaxInferShape]
    verdicts: [rejected]
    when: rank(x) > 5
    severity: intended
    cause: log-softmax-stops-at-rank-5
    reason: Shape inference refuses a rank above 5.
    source: "infer/log_softmax_infer.c, LogSoftmaxInferShape: a guard on ranks above 5"
    case:
      inputs:
        x: [[[[[[0]]]]]]
      attrs: {axis: -1}
