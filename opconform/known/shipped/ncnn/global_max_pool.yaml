format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: global_max_pool
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/pooling.cpp, Pooling::forward, and its twins
    case:
      inputs:
        x: [[[0, nan, 0]]]
