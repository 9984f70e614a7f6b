format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: forward
    route: [Power]
    verdicts: [wrong_value, special]
    when: size(b) >= 4 and (lowest(b) < 0 <= highest(b) or any_nan(b)) and some(abs(b) % 1 < 2e-6)
    cause: pow-takes-the-first-exponents-sign
    reason: The SIMD code gives every whole exponent the sign of the tensor's first exponent.
    source: fp32/power_fp32_simd.h.in, PowerSingleExponent
    case:
      inputs:
        a: [2, 2, 2, 2]
        b: [1, -1, 1, 1]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: forward
    route: [Power]
    verdicts: [wrong_value, special]
    when: some((abs(b) % 1 > 0) & (abs(b) % 1 < 2e-6))
    severity: intended
    cause: pow-rounds-nearly-whole-exponents
    reason: An exponent whose fraction is below 1e-6 is truncated to an integer.
    source: "fp32/power_fp32.h, CheckInteger: a tolerance of 1e-6"
    case:
      inputs:
        a: 0
        b: 1e-7

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: forward
    route: [Power]
    verdicts: [special]
    when: any_zero(a) and lowest(b) < 0
    cause: pow-shift-loses-negative-zero
    reason: The base is taken as scale * a + shift, and a shift of 0 turns -0 into +0, so -inf comes out as inf.
    source: fp32/power_fp32.c, PowerBroadCast and PowerSingle
    case:
      inputs:
        a: -0.0
        b: -1

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: infer
    route: [PowerInferShape]
    verdicts: [wrong_shape]
    when: size(b) == 1 and rank(b) > rank(a)
    severity: intended
    cause: pow-keeps-the-rank-of-its-base
    reason: "The op does not broadcast: an exponent of one element is a scalar whatever its rank, and the result has the base's shape."
    source: infer/power_infer.c, PowerInferShape (its guard allows one exponent, or the shape of the base)
    case:
      inputs:
        a: 0
        b: [0]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: infer
    route: [PowerInferShape]
    verdicts: [rejected]
    when: shape(a) != shape(b) and size(b) != 1
    severity: intended
    cause: pow-does-not-broadcast
    reason: Shape inference refuses an exponent that has neither one element nor the base's shape.
    source: "infer/power_infer.c, PowerInferShape: a guard that allows just these two"
    case:
      inputs:
        a: [0]
        b: [0, 0]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pow
    check: infer
    route: [PowerInferShape]
    verdicts: [crash]
    when: size(b) == 0
    cause: pow-inference-reads-an-empty-exponent
    reason: Shape inference reads the first exponent, even from an empty tensor of them.
    source: infer/power_infer.c, PowerInferShape
    case:
      inputs:
        a: {shape: [0]}
        b: {shape: [0]}
