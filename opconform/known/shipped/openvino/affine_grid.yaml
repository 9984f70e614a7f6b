format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: affine_grid
    check: invalid
    breaks: matrix_fits
    verdicts: [accepted]
    cause: affine-grid-matrix-unchecked
    reason: A matrix that lacks the column of the translation is not refused.
    source: Experiments
    case:
      inputs:
        theta: [[[1, 1], [1, 1]]]
      attrs: {size: [1, 1, 2, 2]}
