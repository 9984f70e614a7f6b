format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: max_pool3d
    check: forward
    route: [MaxPooling3D_NDHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: max-pool3d-skips-nan
    reason: One comparison picks the larger of two pixels, and passes over NaN.
    source: fp32/pooling_fp32.c, MaxPooling3D_NDHWC
    case:
      inputs:
        x: [[[[[nan, 0]]]]]
      attrs: {kernel_shape: [1, 1, 2]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: max_pool3d
    check: forward
    route: [MaxPooling3D_NDHWC]
    verdicts: [special]
    when: lowest(x) == -inf
    cause: max-pool3d-starts-from-flt-max
    reason: The maximum starts from -FLT_MAX, so a window that holds only -inf gives that.
    source: fp32/pooling_fp32.c, MaxPooling3D_NDHWC
    case:
      inputs:
        x: [[[[[-inf]]]]]
      attrs: {kernel_shape: [1, 1, 1]}
