format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: space_to_depth
    check: forward
    verdicts: [rejected]
    when: 0 in shape(x)[2:]
    cause: zero-is-no-multiple
    reason: A size of 0 is refused as not being a multiple of the block's size.
    source: The runtime's own message, 'must be a multiple of divisor'
    case:
      inputs:
        x: {shape: [1, 1, 1, 0], values: []}
      attrs: {blocksize: 1}
