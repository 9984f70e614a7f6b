format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reshape
    check: invalid
    route: [RESHAPE/xnnpack]
    breaks: size_is_kept
    verdicts: [accepted]
    when: 0 in shape
    cause: xnnpack-infers-a-zero-dim
    reason: The delegate writes 0 for the size that is to be inferred, so a size that really is 0 is inferred too.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, VisitReshapeNode
    case:
      inputs:
        x: [1, 2]
      attrs: {shape: [2, 0]}
