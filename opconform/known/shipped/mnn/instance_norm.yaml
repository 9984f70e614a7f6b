format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: instance_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: "'epsilon' in omitted and some(row_max(x, range(2, rank(x))) - row_min(x, range(2, rank(x))) < 50) and prod(shape(x)[2:]) > 1"
    cause: converter-default-epsilon
    reason: Without the attribute the converter takes an epsilon of 1e-10, where ONNX has 1e-5.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxInstanceNormalTransform
    case:
      inputs:
        x: [[[0.001, -0.001]]]
        scale: [1]
        bias: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: instance_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: not some(row_sum((scale - 1) ** 2, 0) > 1e-6) and not some(row_sum(bias ** 2, 0) > 1e-6) and (some(scale != 1) or some(bias != 0))
    cause: converter-drops-a-scale-near-one
    reason: The scale and bias are dropped unless one is more than 0.001 from 1 or 0, and NaN is not.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxInstanceNormalTransform
    case:
      inputs:
        x: [[[1, -1]]]
        scale: [1.0009]
        bias: [0]
      attrs: {epsilon: 0.001}
