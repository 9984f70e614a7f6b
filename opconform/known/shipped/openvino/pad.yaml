format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: pad-refuses-a-scalar
    reason: A 0-d tensor is refused.
    source: The runtime's own message, 'has incorrect number of input/output dimensions'
    case:
      inputs:
        x: 1
      attrs: {pads: []}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: mode == 'wrap'
    severity: intended
    cause: pad-has-no-wrap-mode
    reason: The mode wrap is not supported.
    source: The runtime's own message, 'Unsupported padding mode'
    case:
      inputs:
        x: [1, 2]
      attrs: {pads: [1, 0], mode: wrap}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pad
    check: infer
    verdicts: [rejected]
    when: mode == 'wrap'
    severity: intended
    cause: pad-has-no-wrap-mode
    reason: The mode wrap is not supported.
    source: The runtime's own message, 'Unsupported padding mode'
    case:
      inputs:
        x: [1, 2]
      attrs: {pads: [1, 0], mode: wrap}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: size(x) == 0 and mode in ['reflect', 'edge']
    cause: pad-refuses-to-reflect-nothing
    reason: An empty axis is refused in this mode, even if nothing is added to it.
    source: Experiments
    case:
      inputs:
        x: {shape: [0], values: []}
      attrs: {pads: [0, 0], mode: reflect}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pad
    check: infer
    verdicts: [rejected]
    when: size(x) == 0 and mode in ['reflect', 'edge']
    cause: pad-refuses-to-reflect-nothing
    reason: An empty axis is refused in this mode, even if nothing is added to it.
    source: Experiments
    case:
      inputs:
        x: {shape: [0], values: []}
      attrs: {pads: [0, 0], mode: reflect}
