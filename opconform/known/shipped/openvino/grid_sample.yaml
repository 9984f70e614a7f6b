format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: grid_sample
    check: forward
    verdicts: [rejected]
    when: rank(x) == 5
    severity: intended
    cause: grid-sample-takes-only-images
    reason: Volumes are not supported.
    source: The runtime's own message, 'GridSample is only supported for 4D input tensors'
    case:
      inputs:
        x: [[[[[1]]]]]
        grid: [[[[[0, 0, 0]]]]]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: grid_sample
    check: infer
    verdicts: [rejected]
    when: rank(x) == 5
    severity: intended
    cause: grid-sample-takes-only-images
    reason: Volumes are not supported.
    source: The runtime's own message, 'GridSample is only supported for 4D input tensors'
    case:
      inputs:
        x: [[[[[1]]]]]
        grid: [[[[[0, 0, 0]]]]]
