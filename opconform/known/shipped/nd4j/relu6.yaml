format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: relu6
    check: forward
    route: [relu6, relu6/f, relu6/view, relu6/prefilled, SameDiff.Relu6, relu6/3 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN fails the comparison with 6, so it becomes 6.
    case:
      inputs:
        x: nan

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: relu6
    check: invalid
    route: ["infer: Relu6.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule takes a second input, which the op does not read.
    case:
      inputs:
        x: 0
        extra0: 0
