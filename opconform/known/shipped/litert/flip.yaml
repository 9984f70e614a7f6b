format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: flip
    check: forward
    route: [REVERSE_V2/builtin]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: len(axis) == 0
    unstable: true
    cause: reverse-needs-an-axis
    reason: With no axes the kernel reads the first and the last of them all the same.
    source: tflite/kernels/internal/reference/reverse.h, Reverse
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: []}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: flip
    check: forward
    route: [REVERSE_V2/builtin]
    verdicts: [crash]
    when: len(axis) > 0 and 0 in shape(x)[max(wrap_axes(axis, rank(x))) + 1:]
    cause: reverse-copies-empty-rows
    reason: Rows with no elements are taken for rows of one, and copied from a null pointer.
    source: tflite/kernels/internal/reference/reverse.h, Reverse
    case:
      inputs:
        x: {shape: [2, 0]}
      attrs: {axis: [0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: flip
    check: forward
    route: [REVERSE_V2/builtin]
    verdicts: [rejected]
    when: max(wrap_axes(axis, rank(x))) - min(wrap_axes(axis, rank(x))) >= len(axis)
    severity: intended
    cause: reverse-needs-adjacent-axes
    reason: Axes that are not next to each other are refused, and only when the model runs.
    source: tflite/kernels/reverse.cc, Eval
    case:
      inputs:
        x: [[[1]]]
      attrs: {axis: [0, 2]}
