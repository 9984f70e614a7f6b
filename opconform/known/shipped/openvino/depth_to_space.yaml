format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    verdicts: [rejected]
    when: shape(x)[1] == 0
    cause: zero-is-no-multiple
    reason: A size of 0 is refused as not being a multiple of the block's size.
    source: The runtime's own message, 'must be a multiple of divisor'
    case:
      inputs:
        x: {shape: [1, 0, 1, 1], values: []}
      attrs: {blocksize: 1}
