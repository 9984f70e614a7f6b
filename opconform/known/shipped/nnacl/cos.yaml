format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    op: cos
    check: forward
    route: [ElementCos]
    verdicts: [wrong_value, special]
    # The series is worst near pi. Close to a zero, its error of 6e-7 shows too, and past pi, the reduction's.
    when: >-
      size(x) >= 4 and some((abs(abs(x) % (2 * pi) - pi) < 0.72 + 0.0003 * abs(x))
      | (abs(abs(x) % pi - pi / 2) < where(abs(x) > pi, 0.0005 * abs(x), 0.00023)))
    cause: simd-cos-series-is-too-short
    reason: The SIMD code uses a Taylor series of only degree 10, after a range reduction in float32.
    source: intrinsics/ms_simd_avx_instructions.h, MS_COS256_F32 and its twins
    case:
      inputs:
        x: [0, 0, 0, 3]
