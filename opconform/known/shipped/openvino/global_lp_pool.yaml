format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: global_lp_pool
    check: forward
    parts: [conversion]
    verdicts: [rejected]
    when: shape(x)[1] > 1500
    unstable: true
    cause: global-lp-pool-compiles-each-channel
    reason: It builds a chain of ops for each channel, whose kernels reserve about 1 MiB each, until the worker's memory runs out.
    source: src/frontends/onnx/frontend/src/op/lp_pool.cpp, global_lp_pool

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
