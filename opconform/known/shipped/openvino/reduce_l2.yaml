format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_l2
    check: forward
    verdicts: [wrong_value, special]
    when: len(axes) == 0 and lowest(x) < 0
    cause: reduction-over-no-axes-is-a-copy
    reason: With no axes and noop_with_empty_axes it returns its input, without taking the magnitudes.
    source: src/frontends/onnx/frontend/src/op/reduce.cpp, make_ov_reduction_op
    case:
      inputs:
        x: [-1]
      attrs: {axes: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_l2
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of the op, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [1, 1]}
