format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: lstm
    check: forward
    verdicts: [rejected]
    when: dtype(x) == 'float64'
    severity: intended
    cause: recurrent-kernels-lack-float64
    reason: The kernel is registered for float64, but answers that it does not support it yet.
    source: onnxruntime/core/providers/cpu/rnn/deep_cpu_lstm.cc, Compute
    case:
      inputs:
        x: {dtype: float64, values: [[[1]]]}
        w: {dtype: float64, values: [[[1], [1], [1], [1]]]}
        r: {dtype: float64, values: [[[1], [1], [1], [1]]]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: lstm
    check: forward
    verdicts: [special]
    when: any_nan(x) and given(bias)
    cause: recurrent-clip-drops-nan
    reason: Adding the bias also clips the sum with std::min and std::max, which turns NaN into a number.
    source: onnxruntime/core/providers/cpu/rnn/rnn_helpers.cc, clip_add_bias
    case:
      inputs:
        x: [[[nan]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        bias: [[0, 0, 0, 0, 0, 0, 0, 0]]
