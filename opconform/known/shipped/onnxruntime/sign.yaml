format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: sign
    check: forward
    verdicts: [special]
    when: any_nan(x) and dtype(x) in ['float16', 'bfloat16']
    severity: intended
    cause: half-precision-sign-of-nan-is-zero
    reason: In float16 and bfloat16, the sign of NaN is 0.
    source: ONNX's documentation of Sign, which does not say what NaN gives
    case:
      inputs:
        x: {dtype: float16, values: nan}
