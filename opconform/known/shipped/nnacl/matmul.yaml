format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: matmul
    check: infer
    route: [MatmulInferShape]
    verdicts: [wrong_shape, rejected]
    when: rank(a) != rank(b) and 1 in [rank(a), rank(b)]
    cause: matmul-pads-a-vector-to-a-matrix
    reason: The ranks are padded to match before a vector is looked for, so a vector is taken for a one-row matrix.
    source: infer/matmul_infer.c, SetShape
    case:
      inputs:
        a: [0]
        b: [[0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: matmul
    check: infer
    route: [MatmulInferShape]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[:-2] and shape(a)[:-2] != shape(b)[:-2]
    cause: matmul-batch-0-broadcasts-to-1
    reason: Each batch size is the larger of the two, so 0 against 1 gives 1, not 0.
    source: infer/matmul_infer.c, SetShape
    case:
      inputs:
        a: [[0]]
        b: {shape: [0, 1, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: matmul
    check: invalid
    route: ["infer: MatmulInferShape"]
    breaks: batches_broadcast
    verdicts: [accepted]
    severity: intended
    cause: matmul-broadcasts-multiples
    reason: Shape inference allows any two batch sizes of which one is a multiple of the other.
    source: "infer/matmul_infer.c, CheckMatmulInputShape, and kernel/matmul.c, MatmulInitBroadcastParams: both guards allow a multiple"
    case:
      inputs:
        a: [[[0]], [[0]], [[0]], [[0]]]
        b: [[[0]], [[0]]]
