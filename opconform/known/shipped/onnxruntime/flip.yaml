format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: flip
    check: forward
    verdicts: [rejected]
    when: rank(x) == 0
    cause: slice-refuses-a-scalar
    reason: A 0-d tensor is refused, although ONNX sets no least rank and inference accepts it.
    source: the runtime's own message, 'Cannot slice scalars'
    case:
      inputs:
        x: 1
      attrs: {axis: []}
