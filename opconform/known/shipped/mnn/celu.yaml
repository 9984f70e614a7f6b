format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: celu
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: some((x / alpha > -0.35) & (x / alpha < -0.33))
    error: 0.0002
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which is off by 6e-5 near odd multiples of ln(2) / 2. Subtracting 1 makes that over 1e-4 of the result.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [-0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465]
