format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tril
    check: forward
    route: [matrix_band_part, matrix_band_part/f, matrix_band_part/prefilled, matrix_band_part/view, matrix_band_part/3 threads]
    verdicts: [rejected]
    when: not is_floating(x)
    cause: matrix-band-part-built-only-for-floats
    reason: The op declares integer inputs, but its kernel is built only for floats.
    source: libnd4j/include/ops/declarable/helpers/cpu/matrix_band.cpp, matrixBandPart
    case:
      inputs:
        x: {dtype: int32, values: [[1]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tril
    check: forward
    route: [matrix_band_part, matrix_band_part/f, matrix_band_part/prefilled, matrix_band_part/view, matrix_band_part/3 threads]
    verdicts: [rejected]
    when: shape(x)[-1] - shape(x)[-2] >= k + 2
    cause: matrix-band-part-walks-past-the-last-row
    reason: The loop that clears the upper band walks past the last row of a wide matrix, which throws.
    source: libnd4j/include/ops/declarable/helpers/cpu/matrix_band.cpp, matrixBandPart_
    case:
      inputs:
        x: [[1, 2, 3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tril
    check: invalid
    route: ["infer: matrix_band_part.calculateOutputShape"]
    breaks: not_scalar
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the rank.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: 1
