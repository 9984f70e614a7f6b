format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: gather_nd
    check: invalid
    verdicts: [crash, accepted]
    when: batch_dims < 0
    breaks: coordinates_fit
    cause: gather-nd-batch-dims-unchecked
    reason: A negative batch_dims is not refused, and can abort the process.
    source: ONNX's documentation of GatherND, by which batch_dims is a number of dims
    case:
      inputs:
        x: [0]
        indices: [0]
      attrs: {batch_dims: -2}
