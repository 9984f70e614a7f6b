format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: prelu
    check: forward
    verdicts: [wrong_value, special]
    when: any_nonfinite(slope)
    cause: prelu-multiplies-zero-by-the-slope
    reason: The vector PReLU adds slope * min(x, 0) to max(x, 0), so an infinite or NaN slope spoils positive elements too.
    source: src/layer/x86/x86_activation.h, prelu_avx512 and its twins
    case:
      inputs:
        x: [1, 1, 1, 1]
        slope: [inf]
