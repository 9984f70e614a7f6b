format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: log10
    check: forward
    route: [numpy.log10/NCHW/fp16]
    verdicts: [special]
    when: any_zero(x)
    severity: intended
    cause: fp16-store-saturates
    reason: The natural log is clamped to ±65504 as it is stored, so that of 0 is finite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [0]}
