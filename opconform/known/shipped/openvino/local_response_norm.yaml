format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    verdicts: [wrong_value, special]
    when: bias % 1 != 0
    cause: lrn-truncates-its-bias
    reason: The bias is cut to a whole number.
    source: src/plugins/intel_cpu/src/nodes/lrn.cpp, the constructor (k = static_cast<int>(lrn->get_bias()))
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {size: 1, bias: 1.5}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    verdicts: [wrong_value, special]
    when: size % 2 == 0 and shape(x)[1] > size // 2
    cause: lrn-shortens-an-even-window
    reason: A window of even size lacks its last channel.
    source: Experiments
    case:
      inputs:
        x: [[[[1]], [[2]]]]
      attrs: {size: 2, alpha: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: local_response_norm
    check: invalid
    breaks: size_positive
    verdicts: [accepted]
    cause: lrn-size-unchecked
    reason: A size under 1 is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {size: 0}
