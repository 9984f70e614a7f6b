format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: mish
    check: forward
    verdicts: [wrong_value, special]
    when: (prod(shape(x)[max(rank(x) - 3, int(rank(x) > 2)):]) >= 4 or shape(x)[int(rank(x) > 4)] % 4 == 0) and lowest(x) < -700
    cause: mish-tanh-of-zero
    reason: The vector tanh is 2 * sigmoid(2x) - 1, which is not exactly 0 at 0. Mish multiplies that by x, so a very negative x gives a large result.
    source: src/layer/x86/x86_activation.h, mish_avx512 and tanh_avx512; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        x: [-10000000000.0, -10000000000.0, -10000000000.0, -10000000000.0]
