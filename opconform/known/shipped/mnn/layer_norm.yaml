format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: layer_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: axis == 0 and size(x) > 1
    cause: converter-layer-norm-over-no-axis
    reason: The converter normalises the last -axis axes, which for an axis of 0 is none.
    source: tools/converter/source/optimizer/onnxextra/OnnxBatchNormMerge.cpp, OnnxLayerNormTransform
    case:
      inputs:
        x: [1, 3]
        scale: [1, 1]
        bias: [0, 0]
      attrs: {axis: 0}
