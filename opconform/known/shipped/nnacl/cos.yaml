format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: cos
    check: forward
    route: [ElementCos]
    verdicts: [wrong_value, special]
    # The series is worst near pi, and the reduction of an angle past pi shows near a zero. At the first zero the
    # series is off by about what is allowed, so its roundings decide. The last part repeats them, with s = x².
    when: >-
      size(x) >= 4 and (some(abs(abs(x) % (2 * pi) - pi) < 0.72 + 0.0003 * abs(x))
      or some((abs(x) > pi) & (abs(abs(x) % pi - pi / 2) < 0.0005 * abs(x)))
      or any(some((abs(true_cos) < 0.001) & (abs(series - true_cos) > 4.7e-7 + 2**-13 * abs(true_cos)))
      for true_cos in [pi / 2 - abs(x)]
      for s in [rounded(x * x, 'float32')]
      for a in [rounded(1 - s * 0.011111111380159855, 'float32')]
      for b in [rounded(rounded(a * s, 'float32') * 0.01785714365541935 - 1, 'float32')]
      for c in [rounded(rounded(b * s, 'float32') * 0.03333333507180214 + 1, 'float32')]
      for d in [rounded(rounded(c * s, 'float32') * 0.0833333358168602 - 1, 'float32')]
      for series in [rounded(d * s, 'float32') / 2 + 1]))
    cause: simd-cos-series-is-too-short
    reason: The SIMD code uses a Taylor series of only degree 10, after a range reduction in float32.
    source: intrinsics/ms_simd_avx_instructions.h, MS_COS256_F32 and its twins
    case:
      inputs:
        x: [0, 0, 0, 3]
