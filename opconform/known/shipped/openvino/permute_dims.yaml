format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    breaks: one_per_axis
    verdicts: [accepted]
    when: len(axes) == 0
    cause: empty-permutation-is-the-default
    reason: An empty permutation reverses the axes, as if it were left out.
    source: Experiments
    case:
      inputs:
        x: [1]
      attrs: {axes: []}
