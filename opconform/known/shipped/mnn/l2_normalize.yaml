format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: l2_normalize
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: some(row_max(abs(x), axis) == 0)
    cause: converter-normalises-zeros-to-nan
    reason: LpNormalization becomes x * rsqrt(sum), which is NaN for a row of zeros.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxLpNormTransform
    case:
      inputs:
        x: [0, 0]
