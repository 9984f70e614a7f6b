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

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: layer_norm
    check: forward
    route: [model.LayerNorm/NCHW/fp16]
    verdicts: [special]
    when: largest_magnitude(scale) * size(scale) ** 0.5 + largest_magnitude(bias) > 65504
    severity: intended
    cause: fp16-store-saturates
    reason: The result is computed in float32 and clamped to ±65504 as it is stored, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [0, 0, 0, 1]}
        scale: {dtype: float16, values: [0, 0, 0, 60000]}
        bias: {dtype: float16, values: [0, 0, 0, 0]}
