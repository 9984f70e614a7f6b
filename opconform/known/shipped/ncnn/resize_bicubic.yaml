format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: resize_bicubic
    check: forward
    verdicts: [wrong_value]
    when: any_nan(x) or largest_magnitude(x) > 1e38
    cause: bicubic-reads-taps-of-no-weight
    reason: At the border, bicubic Interp still reads four pixels and gives some a weight of 0, so a NaN or an infinity spreads to outputs that do not depend on it.
    source: src/layer/x86/interp_bicubic.h, cubic_coeffs
    case:
      inputs:
        x: [[[[0, 0, 0, nan], [0, 0, 0, nan], [0, 0, 0, nan], [0, 0, 0, nan]]]]
      attrs: {sizes: [4, 8]}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: resize_bicubic
    check: forward
    verdicts: [wrong_value]
    when: count(x == 0) > size(x) / 2 and max(sizes) > 100
    error: 1.0e-05
    cause: bicubic-last-weight-cancels
    reason: The first cubic weight is a sum of terms up to 15, and the last is 1 less the others. They can be off by over 1e-6, which shows beside pixels of 0.
    source: src/layer/x86/interp_bicubic.h, interpolate_cubic
    case:
      inputs:
        x: [[[[0, 0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 0]]]]
      attrs: {sizes: [4, 338]}
