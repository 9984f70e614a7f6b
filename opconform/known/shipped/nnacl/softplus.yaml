format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [special]
    when: any_nan(x)
    reason: The exponential's clamp turns NaN into its upper limit, so the result is infinity.
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    op: softplus
    check: gradient
    route: [SoftplusGrad]
    verdicts: [special]
    when: any_nan(x)
    reason: The exponential's clamp turns NaN into its upper limit, so the gradient is 0.
    case:
      inputs:
        x: nan
      dy: 0

  - backend: nnacl
    versions: [2.10.0]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [wrong_value]
    when: size(x) >= 4 and lowest(x) < -7
    error: 2e-7
    reason: The SIMD body takes log(1 + exp(x)), where the tail uses log1p, so a small exp(x) is rounded away.
    case:
      inputs:
        x: [-17, -17, -17, -17]
