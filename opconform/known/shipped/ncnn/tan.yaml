format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: tan
    check: forward
    verdicts: [wrong_value]
    when: some((abs(abs(x) % pi - pi / 2) < (2.6e-4 if dtype(x) == 'float32' else 1e-5) * abs(x)) | (abs((abs(x) + pi / 2) % pi - pi / 2) < (2.6e-4 * (abs(x) - 15) if dtype(x) == 'float32' else 1e-5 * (abs(x) - 2e5))))
    cause: sine-reduces-its-argument-coarsely
    reason: The vector sine and cosine subtract a multiple of π/4 with an error that grows with x. Results near a zero or a pole lose their digits, and very large arguments give junk.
    source: src/layer/x86/avx512_mathfun.h, sin512_ps, cos512_ps and sincos512_ps, and its twins for AVX and SSE; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        x: [1.5708, 1.5708, 1.5708, 1.5708]
