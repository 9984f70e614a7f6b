format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: clip
    check: forward
    route: [clipbyvalue, clipbyvalue/f, clipbyvalue/view, clipbyvalue/prefilled, SameDiff.ClipByValue, clipbyvalue/3 threads]
    verdicts: [rejected]
    when: min == max
    reason: The op demands that min be below max, so equal bounds are refused.
    case:
      inputs:
        x: 0
      attrs: {min: 0, max: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: clip
    check: gradient
    route: [SameDiff.ClipByValue]
    verdicts: [rejected]
    when: min == max
    reason: The op demands that min be below max, so equal bounds are refused.
    case:
      inputs:
        x: 0
      attrs: {min: 0, max: 0}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: clip
    check: invalid
    route: ["infer: ClipByValue.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule takes a second input, which the op does not read.
    case:
      inputs:
        x: 0
        extra0: 0
      attrs: {min: 0, max: 1}
