format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: sinh
    check: forward
    route: [expr.sinh/NCHW/fp16, expr.sinh/NC4HW4/fp16]
    verdicts: [special]
    when: largest_magnitude(x) > 11.7
    severity: intended
    cause: fp16-store-saturates
    reason: The result is computed in float32 and clamped to ±65504 as it is stored, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [12]}
