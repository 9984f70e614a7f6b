format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: leaky_relu
    check: forward
    route: [lrelu, lrelu/f, lrelu/view, lrelu/prefilled, lrelu/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and lowest(x) <= 0 and alpha * 2 ** 32 % 1 != 0
    cause: lrelu-holds-alpha-in-a-float
    reason: alpha is rounded to float32, so float64 results have only float32 precision.
    source: libnd4j/include/ops/declarable/generic/nn/activations/lrelu.cpp, lrelu
    case:
      inputs:
        x: {dtype: float64, values: -1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: leaky_relu
    check: gradient
    route: [lrelu_bp, lrelu_bp/f, lrelu_bp/view, lrelu_bp/prefilled, SameDiff.LeakyReLU, lrelu_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and lowest(x) <= 0 and alpha * 2 ** 32 % 1 != 0
    cause: lrelu-bp-holds-alpha-in-a-float
    reason: alpha is rounded to float32, so float64 results have only float32 precision.
    source: libnd4j/include/ops/declarable/generic/nn/activations/lrelu.cpp, lrelu_bp
    case:
      inputs:
        x: {dtype: float64, values: -1}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: leaky_relu
    check: forward
    route: [SameDiff.LeakyReLU]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and lowest(x) < 0 and alpha * 2 ** 8 % 1 != 0
    cause: bfloat16-scalar-is-truncated
    reason: In bfloat16 the result can be off by more than two roundings, because alpha is truncated.
    source: org/nd4j/linalg/cpu/nativecpu/buffer/BaseCpuDataBuffer.java, Bfloat16Indexer (JavaCPP's, whose fromFloat drops the low bits)
    case:
      inputs:
        x: {dtype: bfloat16, values: [-0.94921875]}
      attrs: {alpha: 0.66}
