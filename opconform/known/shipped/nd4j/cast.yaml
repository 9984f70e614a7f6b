format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cast
    check: forward
    route: [cast, cast/f, cast/view, cast/prefilled, SameDiff.Cast, cast/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'uint16' and dtype == 'float16'
    cause: float16-takes-uint16-as-bits
    reason: A uint16 is taken as the bit pattern of the float16, not as its value.
    source: libnd4j/include/types/float16.h, operator=(const unsigned short rhs)
    case:
      inputs:
        x: {dtype: uint16, values: 1}
      attrs: {dtype: float16}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cast
    check: forward
    route: [cast, cast/f, cast/view, cast/prefilled, SameDiff.Cast, cast/3 threads]
    verdicts: [special]
    when: dtype(x) == 'float16' and dtype == 'bfloat16' and any_nan(x)
    cause: bfloat16-rounding-overflows-a-nan
    reason: A float16 NaN becomes a zero in bfloat16.
    source: libnd4j/include/types/bfloat16.h, operator=(const float& rhs)
    case:
      inputs:
        x: {dtype: float16, values: nan}
      attrs: {dtype: bfloat16}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cast
    check: forward
    route: [cast, cast/f, cast/view, cast/prefilled, SameDiff.Cast, cast/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and dtype == 'bool' and any_zero(x)
    cause: bfloat16-to-bool-tests-bits
    reason: A bfloat16 is tested by its bits, so -0 becomes true.
    source: libnd4j/include/types/bfloat16.h, operator bool
    case:
      inputs:
        x: {dtype: bfloat16, values: -0.0}
      attrs: {dtype: bool}
