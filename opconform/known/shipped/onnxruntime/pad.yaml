format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: pad-refuses-a-scalar
    reason: A 0-d tensor is refused.
    source: Pad's kernel, which enforces a rank above 0 with its own message
    case:
      inputs:
        x: 0
      attrs: {pads: []}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: mode != 'constant' and size(y) == 0 and rank(x) > 0 and any(width < 0 for width in pads)
    cause: pad-refuses-to-crop-everything
    reason: Cropping a whole axis away is refused in every mode but constant, although nothing is to be filled.
    source: the runtime's own message, 'invalid mode with zero effective input extent'
    case:
      inputs:
        x: [0]
      attrs: {pads: [-1, 0], mode: reflect}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: pad
    check: forward
    verdicts: [rejected]
    when: mode == 'wrap' and size(x) == 0
    cause: pad-wrap-has-no-empty-case
    reason: The mode wrap is refused for an empty input, even with nothing to fill.
    source: the runtime's own message, 'Unexpected mode of 3'
    case:
      inputs:
        x: {shape: [0]}
      attrs: {pads: [0, 0], mode: wrap}
