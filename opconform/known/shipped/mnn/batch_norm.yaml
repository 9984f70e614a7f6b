format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: "'epsilon' in omitted"
    cause: converter-default-epsilon
    reason: Without the attribute the converter takes an epsilon of 1e-10, where ONNX has 1e-5.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxBatchNormTransform
    case:
      inputs:
        x: [[1]]
        scale: [1]
        bias: [0]
        mean: [0]
        variance: [0.00001]
