format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [wrong_value]
    when: dtype == 'float16' and some((rounded(x, 'float16') != x) & (rounded(2 * x - rounded(x, 'float16'), 'float16') == 2 * x - rounded(x, 'float16')))
    cause: cast-rounds-ties-away
    reason: Where the CPU has no instruction for it, and in the last elements of a row, the cast to 16 bits rounds a tie away from zero, and not to the even neighbour.
    source: src/mat.h, float32_to_bfloat16; src/mat.cpp, float32_to_float16
    case:
      dtype: float32
      inputs:
        x: [1.00048828125]
      attrs: {dtype: float16}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [wrong_value]
    when: dtype == 'bfloat16' and some((rounded(x, 'bfloat16') != x) & (rounded(2 * x - rounded(x, 'bfloat16'), 'bfloat16') == 2 * x - rounded(x, 'bfloat16')))
    cause: cast-rounds-ties-away
    reason: Where the CPU has no instruction for it, and in the last elements of a row, the cast to 16 bits rounds a tie away from zero, and not to the even neighbour.
    source: src/mat.h, float32_to_bfloat16; src/mat.cpp, float32_to_float16
    case:
      dtype: float32
      inputs:
        x: [1.00390625]
      attrs: {dtype: bfloat16}
