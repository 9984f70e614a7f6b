format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: relu
    check: forward
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC, expr.relu/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: relu
    check: forward
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC, expr.relu/NCHW/4 threads, converter]
    verdicts: [special]
    when: lowest(x) == -inf
    cause: relu-multiplies-by-a-slope-of-zero
    reason: Negative inputs are multiplied by a slope of 0, so -inf gives NaN, not 0.
    source: source/backend/cpu/CPURelu.cpp, CPURelu::onExecute
    case:
      inputs:
        x: [-inf]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: relu
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and highest(x) > 2139095040
    cause: converter-gives-integers-to-a-float-kernel
    reason: Relu of integers becomes the ReLU op, whose kernel reads their bits as floats.
    source: tools/converter/source/onnx/ReluOnnx.cpp, ReluOnnx::run
    case:
      inputs:
        x: {dtype: int32, values: [2147483647]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: relu
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and lowest(x) < 0
    cause: converter-gives-integers-to-a-float-kernel
    reason: Relu of integers becomes the ReLU op, whose kernel reads their bits as floats. A small negative one is then a NaN, which NEON keeps.
    source: tools/converter/source/onnx/ReluOnnx.cpp, ReluOnnx::run
    case:
      inputs:
        x: {dtype: int32, values: [-13]}
