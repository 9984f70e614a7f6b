format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: hypot
    check: forward
    route: [numpy.hypot/NCHW, numpy.hypot/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: some(isfinite(a) & isfinite(b) & (a * a + b * b > 3.4e38))
    cause: numpy-hypot-squares-its-operands
    reason: It is sqrt(a * a + b * b), so the squares overflow where the result would not.
    source: MNN/numpy/__init__.py, hypot
    case:
      inputs:
        a: [1e20]
        b: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: hypot
    check: forward
    route: [numpy.hypot/NCHW, numpy.hypot/NCHW/4 threads]
    verdicts: [special]
    when: some((isinf(a) & isnan(b)) | (isnan(a) & isinf(b)))
    cause: numpy-hypot-squares-its-operands
    reason: It is sqrt(a * a + b * b), so an infinity beside a NaN gives NaN.
    source: MNN/numpy/__init__.py, hypot
    case:
      inputs:
        a: [inf]
        b: [nan]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: hypot
    check: forward
    route: [numpy.hypot/NCHW, numpy.hypot/NCHW/4 threads]
    verdicts: [wrong_value]
    when: some((a * a + b * b > 0) & (a * a + b * b < 1.1e-38))
    cause: numpy-hypot-squares-its-operands
    reason: It is sqrt(a * a + b * b), so the squares underflow where the result would not.
    source: MNN/numpy/__init__.py, hypot
    case:
      inputs:
        a: [1e-25]
        b: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: hypot
    check: forward
    route: [numpy.hypot/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: some(a * a + b * b > 65000)
    cause: numpy-hypot-squares-its-operands
    reason: It is sqrt(a * a + b * b), so in float16 the squares overflow from 256 up.
    source: MNN/numpy/__init__.py, hypot
    case:
      inputs:
        a: {dtype: float16, values: [300]}
        b: {dtype: float16, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: hypot
    check: forward
    route: [numpy.hypot/NCHW/fp16]
    verdicts: [wrong_value]
    when: some((a * a + b * b > 0) & (a * a + b * b < 6.2e-5))
    cause: numpy-hypot-squares-its-operands
    reason: It is sqrt(a * a + b * b), so in float16 the squares underflow from 0.008 down.
    source: MNN/numpy/__init__.py, hypot
    case:
      inputs:
        a: {dtype: float16, values: [0.0001]}
        b: {dtype: float16, values: [0]}
