format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: mean_variance_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: some(row_max(x, axes) - row_min(x, axes) < 1e-3)
    cause: converter-normalises-zeros-to-nan
    reason: The converter multiplies by rsqrt of the variance, with no epsilon, so a constant row gives NaN.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxMeanVarianceNormTransform
    case:
      inputs:
        x: [0, 0]
      attrs: {axes: [0]}
