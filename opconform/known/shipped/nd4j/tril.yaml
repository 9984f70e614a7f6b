format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tril
    check: forward
    route: [matrix_band_part, matrix_band_part/f, matrix_band_part/prefilled, matrix_band_part/view, matrix_band_part/3 threads]
    verdicts: [rejected]
    when: not is_floating(x)
    reason: The op declares integer inputs, but its kernel is built only for floats.
    case:
      inputs:
        x: {dtype: int32, values: [[1]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tril
    check: forward
    route: [matrix_band_part, matrix_band_part/f, matrix_band_part/prefilled, matrix_band_part/view, matrix_band_part/3 threads]
    verdicts: [rejected]
    when: shape(x)[-1] - shape(x)[-2] >= k + 2
    reason: The loop that clears the upper band walks past the last row of a wide matrix, which throws.
    case:
      inputs:
        x: [[1, 2, 3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tril
    check: invalid
    route: ["infer: matrix_band_part.calculateOutputShape"]
    breaks: not_scalar
    verdicts: [accepted]
    reason: The shape function does not check the rank.
    case:
      inputs:
        x: 1
