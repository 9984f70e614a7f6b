format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: global_lp_pool
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: rank(x) > 4 and prod(shape(x)[4:]) != 1
    cause: converter-global-lp-pool-is-2d
    reason: GlobalLpPool becomes a 2-D pool, which leaves a third spatial axis as it is.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform
    case:
      inputs:
        x: [[[[[3, 4]]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: global_lp_pool
    check: forward
    route: [converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-kernel-drops-nan
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    source: source/backend/cpu/x86_x64/avx/PackedFunction.cpp, _AVX_MNNReluWithSlopeChannel, and its SSE twin
    case:
      inputs:
        x: [[[[.nan]]]]
