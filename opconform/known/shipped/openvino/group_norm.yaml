format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: group_norm
    check: forward
    verdicts: [rejected]
    when: rank(x) == 2
    cause: group-norm-needs-a-spatial-axis
    reason: A matrix is refused, since the plugin can neither decompose nor run it.
    source: "The runtime's own message, 'Unsupported operation of type: GroupNormalization'"
    case:
      inputs:
        x: [[1, 2]]
        scale: [1, 1]
        bias: [0, 0]
      attrs: {num_groups: 1}
