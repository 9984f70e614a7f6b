format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: cast
    check: forward
    route: [Float32ToShort]
    verdicts: [wrong_value, special]
    when: largest_magnitude(x) > 0 or any_nan(x)
    cause: float32-to-short-garbles-the-exponent
    reason: The conversion to float16 adds the exponent twice, and removes its bias at the wrong bit.
    source: nnacl_common.c, Float32ToShort
    case:
      inputs:
        x: 1
      attrs: {dtype: float16}
