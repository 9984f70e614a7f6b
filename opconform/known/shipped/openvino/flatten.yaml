format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: flatten
    check: infer
    verdicts: [wrong_shape]
    when: 0 in shape(x)[:axis]
    cause: flatten-copies-a-zero
    reason: A first size of 0 is read as a request to copy the input's size.
    source: Experiments
    case:
      inputs:
        x: {shape: [1, 0, 1], values: []}
      attrs: {axis: 2}
