format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: col2im
    check: forward
    verdicts: [rejected]
    when: len(block_shape) != 2
    severity: intended
    cause: col2im-takes-only-images
    reason: Only two spatial axes are supported.
    source: The runtime's own message, 'attribute must have size [2]'
    case:
      inputs:
        x: [[[1]]]
      attrs: {image_shape: [1], block_shape: [1], strides: [1], pads: [0, 0], dilations: [1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: col2im
    check: infer
    verdicts: [rejected]
    when: len(block_shape) != 2
    severity: intended
    cause: col2im-takes-only-images
    reason: Only two spatial axes are supported.
    source: The runtime's own message, 'attribute must have size [2]'
    case:
      inputs:
        x: [[[1]]]
      attrs: {image_shape: [1], block_shape: [1], strides: [1], pads: [0, 0], dilations: [1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: col2im
    check: invalid
    breaks: dilations_positive
    verdicts: [accepted]
    cause: col2im-dilations-unchecked
    reason: A dilation of 0 is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[1]]]
      attrs: {image_shape: [1, 1], block_shape: [1, 1], dilations: [0, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: col2im
    check: invalid
    breaks: three_dims
    verdicts: [accepted]
    when: rank(x) == 2
    cause: col2im-needs-no-batch
    reason: A matrix is taken as one sample.
    source: Experiments
    case:
      inputs:
        x: [[1]]
      attrs: {image_shape: [1, 1], block_shape: [1, 1]}
