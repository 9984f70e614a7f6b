format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [avx2]
    op: relu
    check: forward
    route: [ReLU/bf16]
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/x86/relu_bf16s.h; src/CMakeLists.txt (-ffast-math)
    case:
      dtype: bfloat16
      inputs:
        x: [nan]
