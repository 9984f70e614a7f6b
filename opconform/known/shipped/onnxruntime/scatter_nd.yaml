format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: scatter_nd
    check: forward
    verdicts: [rejected, crash, timeout]
    when: dtype(x) in ['float16', 'bfloat16'] and reduction != 'none' and size(updates) > 0
    unstable: true
    cause: scatter-reductions-lack-16-bit-floats
    reason: Reductions of 16-bit floats throw although the kernel is registered for them. On several threads that can crash or hang.
    source: the runtime's own message, that the data type is not supported with this reduction
    case:
      inputs:
        x: {dtype: bfloat16, values: [0]}
        indices: [[0]]
        updates: {dtype: bfloat16, values: [0]}
      attrs: {reduction: add}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: scatter_nd
    check: forward
    verdicts: [special]
    when: reduction in ['max', 'min'] and any_nan(x, updates)
    severity: intended
    cause: scatter-extremes-drop-nan
    reason: A later update replaces a NaN under the reductions max and min.
    source: ONNX's documentation of the op, which does not say what NaN gives
    case:
      inputs:
        x: [nan]
        indices: [[0]]
        updates: [0]
      attrs: {reduction: max}
