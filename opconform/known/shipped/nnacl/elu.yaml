format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: elu
    check: gradient
    route: [EluGrad]
    verdicts: [wrong_value, special]
    when: lowest(x) <= 0
    cause: elu-gradient-uses-expm1
    reason: Where x <= 0 the gradient uses expm1(x) in place of exp(x).
    source: fp32_grad/activation_grad_fp32.c, EluGrad
    case:
      inputs:
        x: 0
      dy: 1
