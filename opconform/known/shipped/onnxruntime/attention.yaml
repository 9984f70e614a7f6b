format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: attention
    check: invalid
    breaks: mask_fits
    verdicts: [accepted]
    when: shape(mask)[-1] > shape(k)[-2]
    cause: attention-mask-length-unchecked
    reason: A mask that is longer than the keys is not refused.
    source: Experiments; ONNX's documentation of Attention lets a mask be shorter than the keys, and not longer
    case:
      inputs:
        q: [[[[0]]]]
        k: [[[[0], [0]]]]
        v: [[[[0], [0]]]]
        mask: [true, true, true]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: attention
    check: invalid
    breaks: bias_fits
    verdicts: [accepted]
    when: shape(bias)[-1] > shape(k)[-2]
    cause: attention-mask-length-unchecked
    reason: A mask that is longer than the keys is not refused.
    source: Experiments; ONNX's documentation of Attention lets a mask be shorter than the keys, and not longer
    case:
      inputs:
        q: [[[[0]]]]
        k: [[[[0], [0]]]]
        v: [[[[0], [0]]]]
        bias: [0, 0, 0]
