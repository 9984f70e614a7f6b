format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: global_max_pool
    check: forward
    route: ["CreateKernel(MaxPoolFusion)"]
    verdicts: [special]
    when: any_nonfinite(x)
    cause: pooling-clamps-to-flt-max
    reason: fmaxf skips NaN, and every result is clamped to ±FLT_MAX, so infinities become finite.
    source: kernel/pooling.c, PoolingPrepare; fp32/pooling_fp32.c, AvgPoolingBatch and MaxPoolingBatch
    case:
      inputs:
        x: [[[[nan]]]]
