format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reduce_l2
    check: forward
    verdicts: [special]
    when: any_nonfinite(x)
    cause: sqrt-guard-loses-nan
    reason: A guard before or after the root is compiled on the promise that there is no NaN, and takes NaN for 0.
    source: src/layer/x86/reduction_x86.cpp; src/layer/batchnorm.cpp, BatchNorm::load_model; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        x: [nan]
      attrs: {axes: [0]}
