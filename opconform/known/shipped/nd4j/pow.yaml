format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: pow
    check: forward
    route: [Pow, Pow/f, Pow/prefilled, Pow/view, SameDiff.Pow, Pow/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and (largest_magnitude(a) > 2 ** (23 / max(highest(b), 1)) or lowest(a) < 0 and highest(b) >= 2 ** 24)
    reason: Integers are computed in float32, so powers and exponents above 2^24 lose their low bits.
    case:
      inputs:
        a: {dtype: int32, values: 19}
        b: {dtype: int32, values: 7}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: pow
    check: gradient
    route: [Pow_bp, Pow_bp/f, Pow_bp/prefilled, Pow_bp/view, SameDiff.Pow, Pow_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: any_zero(a)
    reason: For a base of 0, db multiplies 0 by log(0) and is NaN.
    case:
      inputs:
        a: 0
        b: 3
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: pow
    check: invalid
    route: ["infer: Pow.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function ignores a failed broadcast.
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]
