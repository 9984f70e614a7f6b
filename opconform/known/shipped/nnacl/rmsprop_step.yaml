format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: rmsprop_step
    check: forward
    route: [RMSPropUnuseCenterFp32]
    verdicts: [wrong_value, special]
    when: size(param) >= 8 and epsilon != 0 and any(some(abs(lr * grad / (s**0.5 + epsilon) - step) > 2**-24 * (abs(param) + abs(step))) for s in [decay * mean_square + (1 - decay) * grad**2] for step in [lr * grad / (s + epsilon)**0.5])
    cause: avx-rmsprop-misplaces-epsilon
    reason: The AVX code adds epsilon outside the square root, and the scalar tail inside it.
    source: fp32/rmsprop_fp32.c, RMSPropUnuseCenterFp32
    case:
      inputs:
        param: [0, 0, 0, 0, 0, 0, 0, 0]
        grad: [0, 0, 0, 0, 0, 0, 0, 1]
        mean_square: [0, 0, 0, 0, 0, 0, 0, 0]
      attrs: {lr: 1.0, decay: 0.9, epsilon: 1.0}
