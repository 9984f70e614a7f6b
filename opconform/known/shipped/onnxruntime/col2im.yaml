format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: col2im
    check: forward
    verdicts: [wrong_value, special]
    when: len(block_shape) != 2 and any(length > 1 and dilation > 1 for length, dilation in zip(block_shape, dilations))
    cause: col2im-miscounts-dilated-blocks
    reason: With one or three spatial axes and a dilation, values go to the wrong places.
    source: Experiments
    case:
      inputs:
        x: [[[0], [0], [0], [0], [0], [1]]]
      attrs: {image_shape: [6], block_shape: [2], strides: [1], pads: [0, 0], dilations: [5]}
