format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: batch_norm
    check: forward
    verdicts: [special]
    when: any_nan(variance)
    cause: sqrt-guard-loses-nan
    reason: A guard before or after the root is compiled on the promise that there is no NaN, and takes NaN for 0.
    source: src/layer/x86/reduction_x86.cpp; src/layer/batchnorm.cpp, BatchNorm::load_model; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        x: [[1]]
        scale: [1]
        bias: [0]
        mean: [0]
        variance: [nan]
