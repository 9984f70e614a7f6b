format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gru
    check: invalid
    route: ["infer: GruInferShape"]
    breaks: r_matches
    verdicts: [accepted]
    cause: gru-checks-only-the-rows
    reason: Of r, shape inference checks only that it has as many rows as w.
    source: infer/gru_infer.c, GruInferShape
    case:
      inputs:
        x: [[[0]]]
        w: [[[0]]]
        r: [[[0]]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gru
    check: invalid
    route: ["infer: GruInferShape"]
    breaks: w_matches
    verdicts: [accepted]
    cause: gru-checks-only-the-rows
    reason: Of w, shape inference checks only that it has as many rows as r.
    source: infer/gru_infer.c, GruInferShape
    case:
      inputs:
        x: [[[0, 0]]]
        w: [[[0], [0], [0]]]
        r: [[[0], [0], [0]]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gru
    check: invalid
    route: ["infer: GruInferShape"]
    breaks: bias_matches
    verdicts: [accepted]
    cause: gru-checks-only-the-rows
    reason: Of the bias, shape inference checks only the size of axis 1.
    source: infer/gru_infer.c, GruInferShape
    case:
      inputs:
        x: [[[0]]]
        w: [[[0], [0], [0]]]
        r: [[[0], [0], [0]]]
        bias: [[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gru
    check: invalid
    route: ["infer: GruInferShape"]
    breaks: initial_h_matches
    verdicts: [accepted]
    cause: gru-checks-only-the-rows
    reason: Shape inference never looks at the first state.
    source: infer/gru_infer.c, GruInferShape
    case:
      inputs:
        x: [[[0]]]
        w: [[[0], [0], [0]]]
        r: [[[0], [0], [0]]]
        initial_h: 0
