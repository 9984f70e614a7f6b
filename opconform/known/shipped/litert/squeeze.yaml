format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: squeeze
    check: invalid
    route: [SQUEEZE/builtin]
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: squeeze-takes-a-repeated-axis
    reason: An axis that is named twice is dropped once.
    source: tflite/kernels/squeeze.cc, Prepare
    case:
      inputs:
        x: [1]
      attrs: {axis: [0, 0]}
