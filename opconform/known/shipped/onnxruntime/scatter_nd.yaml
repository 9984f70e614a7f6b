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

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: scatter_nd
    check: forward
    route: [ScatterND/3 threads]
    verdicts: [wrong_value, special]
    when: reduction != 'none' and size(updates) > 2 ** 17
    unstable: true
    cause: scatter-threads-race-on-repeated-indices
    reason: Large updates are shared out among threads by index. Where an index repeats, two threads change the same elements, and one's update is lost.
    source: onnxruntime/core/providers/cpu/tensor/scatter_nd.cc, and experiments
    case:
      inputs:
        x: {shape: [1, 8192], seed: 1}
        indices: {shape: [96, 1], values: 0}
        updates: {shape: [96, 8192], seed: 2, low: 1, high: 2}
      attrs: {reduction: add}
