format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: sign
    check: forward
    route: [Sign, Sign/f, Sign/view, Sign/prefilled, SameDiff.Sign, Sign/3 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN fails both comparisons with 0, so its sign is 0.
    case:
      inputs:
        x: nan

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: sign
    check: invalid
    route: ["infer: Sign.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule takes a second input, which the op does not read.
    case:
      inputs:
        x: 0
        extra0: 0
