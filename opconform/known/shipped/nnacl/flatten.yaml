format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: forward
    route: ["CreateKernel(Flatten)", "CreateKernel(Flatten)/3 tasks"]
    verdicts: [rejected]
    when: axis < 0
    cause: flatten-subtracts-a-negative-axis
    reason: A negative axis is subtracted from the rank, not added to it, and is then refused as too large.
    source: infer/flatten_infer.c, FlattenInferShape
    case:
      inputs:
        x: [0]
      attrs: {axis: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: forward
    route: ["CreateKernel(Flatten)", "CreateKernel(Flatten)/3 tasks"]
    verdicts: [rejected]
    when: axis == rank(x) > 0
    cause: flatten-refuses-axis-equal-to-rank
    reason: An axis that equals the rank is refused, though the comment above the test allows it.
    source: infer/flatten_infer.c, FlattenInferShape
    case:
      inputs:
        x: [0]
      attrs: {axis: 1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: forward
    route: ["CreateKernel(Flatten)", "CreateKernel(Flatten)/3 tasks"]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: flatten-refuses-a-scalar
    reason: A scalar is refused.
    source: "infer/flatten_infer.c, FlattenInferShape: a guard on the rank"
    case:
      inputs:
        x: 0
      attrs: {axis: 0}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: infer
    route: [FlattenInferShape]
    verdicts: [rejected]
    when: axis < 0
    cause: flatten-subtracts-a-negative-axis
    reason: A negative axis is subtracted from the rank, not added to it, and is then refused as too large.
    source: infer/flatten_infer.c, FlattenInferShape
    case:
      inputs:
        x: [0]
      attrs: {axis: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: infer
    route: [FlattenInferShape]
    verdicts: [rejected]
    when: axis == rank(x) > 0
    cause: flatten-refuses-axis-equal-to-rank
    reason: An axis that equals the rank is refused, though the comment above the test allows it.
    source: infer/flatten_infer.c, FlattenInferShape
    case:
      inputs:
        x: [0]
      attrs: {axis: 1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: flatten
    check: infer
    route: [FlattenInferShape]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: flatten-refuses-a-scalar
    reason: A scalar is refused.
    source: "infer/flatten_infer.c, FlattenInferShape: a guard on the rank"
    case:
      inputs:
        x: 0
      attrs: {axis: 0}
