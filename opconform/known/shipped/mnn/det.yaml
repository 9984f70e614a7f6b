format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: det
    check: forward
    route: [model.Det/NCHW, model.Det/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: some((row_max(abs(x), [-2, -1]) < 1e-6) & (row_max(abs(x), [-2, -1]) > 0))
    severity: intended
    cause: det-takes-small-pivots-for-zero
    reason: A pivot under 1e-6 counts as 0, whatever the matrix's scale, so a small determinant becomes 0.
    source: source/backend/cpu/CPUDet.cpp, CPUDet::onExecute, F_IS_ZERO
    case:
      inputs:
        x: [[1.0e-7]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: det
    check: forward
    route: [model.Det/NCHW, model.Det/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: shape(x)[-1] > 1 and some(abs(pivots(x, 'float32')) < 1e-6)
    error: 2
    share: 0.26
    cause: det-keeps-its-sign-when-rows-are-exchanged
    reason: At a pivot under 1e-6 two rows are exchanged, and the result's sign is not changed. With no row to exchange, it is 0.
    source: source/backend/cpu/CPUDet.cpp, CPUDet::onExecute
    case:
      inputs:
        x: [[0, 1], [1, 0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: det
    check: forward
    route: [model.Det/NCHW, model.Det/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    # The elimination in float32 errs by more than a stable one may, or overflows.
    when: >-
      any(some(isfinite(largest) & (row_min(abs(taken), -1) >= 1e-6)
      & ~(abs(row_prod(taken, -1) - row_prod(pivots(x), -1)) <= row_prod(s + shape(x)[-1] * 2 ** -22 * largest, -1) - row_prod(s, -1)))
      for taken in [pivots(x, 'float32')] for s in [singular_values(x)] for largest in [row_max(s, -1)])
    error: {typical: 0.001, worst: 2}
    cause: det-does-not-pivot
    reason: Elimination takes any pivot of 1e-6 or more, not the largest, so a small one magnifies the rounding errors.
    source: source/backend/cpu/CPUDet.cpp, CPUDet::onExecute
    case:
      inputs:
        x: [[0.001, 1, 1], [1, 0, 0], [1, -1, 0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: det
    check: forward
    route: [model.Det/NCHW, model.Det/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    # The elimination in float32 errs by more than a stable one may, or overflows. NEON rounds it a little differently.
    when: >-
      any(some(isfinite(largest) & (row_min(abs(taken), -1) >= 1e-6)
      & ~(abs(row_prod(taken, -1) - row_prod(pivots(x), -1)) <= row_prod(s + shape(x)[-1] * 1.55e-7 * largest, -1) - row_prod(s, -1)))
      for taken in [pivots(x, 'float32')] for s in [singular_values(x)] for largest in [row_max(s, -1)])
    error: {typical: 0.001, worst: 2}
    cause: det-does-not-pivot
    reason: Elimination takes any pivot of 1e-6 or more, not the largest, so a small one magnifies the rounding errors.
    source: source/backend/cpu/CPUDet.cpp, CPUDet::onExecute
    case:
      inputs:
        x: [[0.001, 1, 1], [1, 0, 0], [1, -1, 0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: det
    check: forward
    route: [model.Det/NCHW, model.Det/NCHW/4 threads, converter]
    verdicts: [rejected, crash]
    when: shape(x)[-1] == 0 and size(y) > 0
    cause: det-dies-on-matrices-with-no-rows
    reason: Matrices with no rows get no scratch memory, the run fails, and the process then dies.
    source: source/backend/cpu/CPUDet.cpp, CPUDet::onResize
    case:
      inputs:
        x: {shape: [2, 0, 0]}
