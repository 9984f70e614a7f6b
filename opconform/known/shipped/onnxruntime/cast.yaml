format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [wrong_value, special]
    when: dtype == 'bool' and dtype(x) in ['float8_e4m3fn', 'float8_e5m2'] and some(1 / x == -inf)
    cause: float8-negative-zero-is-true
    reason: A float8 -0 becomes true.
    source: ONNX's documentation of Cast, by which +/- 0.0 becomes false
    case:
      inputs:
        x: {dtype: float8_e4m3fn, values: -0.0}
      attrs: {dtype: bool}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [special]
    when: dtype == 'float8_e5m2' and saturate == false and some((abs(rounded(x, 'float32')) >= 61440) & (abs(x) < 65536))
    cause: float8-e5m2-rounds-up-to-nan
    reason: Without saturation, a number that rounds up to infinity in float8_e5m2 gives NaN.
    source: float8.h, the constructor of Float8E5M2 (it ORs the bits of infinity, 0x7C, into 0x7B)
    case:
      inputs:
        x: 61440
      attrs: {dtype: float8_e5m2, saturate: false}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [special]
    when: dtype == 'float8_e4m3fn' and saturate == false and some((abs(rounded(x, 'float32')) >= 480) & (abs(x) < 496))
    cause: float8-e4m3-saturates-unasked
    reason: Without saturation, a number from 480 up to 496 still gives 448 in float8_e4m3fn, and not NaN.
    source: float8.h, the constructor of Float8E4M3FN (it clears the last bit of 0x7F, whatever `saturate` is)
    case:
      inputs:
        x: 480
      attrs: {dtype: float8_e4m3fn, saturate: false}
