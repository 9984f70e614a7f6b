format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: atanh
    check: forward
    route: [expr.atanh/NCHW/fp16, expr.atanh/NC4HW4/fp16]
    verdicts: [special]
    when: some(abs(x) == 1)
    severity: intended
    cause: fp16-store-saturates
    reason: The result is computed in float32 and clamped to ±65504 as it is stored, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [1]}
