format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: global_lp_pool
    check: invalid
    breaks: has_spatial_axes
    verdicts: [accepted]
    when: rank(x) == 2
    cause: no-spatial-axes-needed
    reason: A matrix is taken as an image with no spatial axes.
    source: Experiments
    case:
      inputs:
        x: [[1]]
