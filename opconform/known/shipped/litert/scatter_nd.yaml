format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: scatter_nd
    check: forward
    route: [STABLEHLO_SCATTER/builtin]
    verdicts: [special]
    when: reduction in ['max', 'min'] and any_nan(updates)
    cause: extremes-pass-over-nan
    reason: The old element is kept unless a comparison with the update is true, so a NaN update is lost.
    source: tflite/kernels/stablehlo_scatter.cc, ApplyComputation
    case:
      inputs:
        x: [1]
        indices: [[0]]
        updates: [nan]
      attrs: {reduction: max}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: scatter_nd
    check: invalid
    route: [STABLEHLO_SCATTER/builtin]
    breaks: updates_fit
    verdicts: [accepted, corrupted, crash, timeout]
    unstable: true
    cause: scatter-shapes-unchecked
    reason: The shape of the updates is not compared with those of the indices and the operand, so indices are read past their end.
    source: tflite/kernels/stablehlo_scatter.cc, Prepare
    case:
      inputs:
        x: [1, 2]
        indices: [[0]]
        updates: [3, 4]
