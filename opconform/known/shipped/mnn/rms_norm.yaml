format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: rms_norm
    check: forward
    route: [model.LayerNorm/NCHW/fp16]
    verdicts: [special]
    when: largest_magnitude(scale) * size(scale) ** 0.5 > 65504
    severity: intended
    cause: fp16-store-saturates
    reason: The result is computed in float32 and clamped to ±65504 as it is stored, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [0, 0, 0, 1]}
        scale: {dtype: float16, values: [0, 0, 0, 60000]}
