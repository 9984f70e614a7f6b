format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: copysign
    check: forward
    route: [numpy.copysign/NCHW, numpy.copysign/NCHW/4 threads, numpy.copysign/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: some(((a < 0) & (b == b)) | ((a != 0) & ((b == 0) | isnan(b))))
    cause: numpy-copysign-multiplies-by-the-sign
    reason: It is a * sign(b), so a negative a gets the opposite sign, and a b of 0 or NaN gives 0.
    source: MNN/numpy/__init__.py, copysign
    case:
      inputs:
        a: [-3]
        b: [1]
