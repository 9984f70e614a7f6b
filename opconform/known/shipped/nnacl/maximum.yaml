format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: maximum
    check: forward
    route: ["CreateKernel(Maximum)/constant b"]
    verdicts: [crash]
    when: size(a) == 0 and size(b) > 1
    cause: constant-broadcast-overruns-an-empty-buffer
    reason: A size of 0 against 1 is broadcast to 1, so a constant b is tiled into a buffer of 0 bytes.
    source: kernel/arithmetic.c, UpdateArithmeticParameter and ArithmeticBroadCastConstTensor
    case:
      inputs:
        a: {shape: [0, 1]}
        b: [0, 0]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: maximum
    check: forward
    route: ["CreateKernel(Maximum)", "CreateKernel(Maximum)/3 tasks", "CreateKernel(Maximum)/constant b", ElementMaximum]
    verdicts: [special]
    when: any_nan(a, b)
    cause: maximum-drops-nan
    reason: One comparison picks an operand, so a NaN in the other is dropped.
    source: fp32/arithmetic_fp32.c, ElementMaximum
    case:
      inputs:
        a: nan
        b: 0

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: maximum
    check: gradient
    route: [MaximumByAxes]
    verdicts: [wrong_value, special]
    when: size(a) < size(y) and len([n for n in shape(y) if n > 1]) >= 2
    cause: maximum-gradient-misplaces-dy
    reason: The offset into dy is worked out from a's dims, which is wrong where a is broadcast.
    source: fp32_grad/arithmetic_grad.c, MaximumByAxes
    case:
      inputs:
        a: 1
        b: [[0, 0], [0, 0]]
      dy: [[0, 0], [0, 1]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: maximum
    check: gradient
    route: [MaximumByAxes]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: prod(shape(y)[5:]) > 1 and any(rank(y) - len([n for n in shape(each) if n > 1]) > 5 for each in inputs)
    unstable: true
    cause: maximum-gradient-lists-five-axes
    reason: At most five broadcast axes are listed, so along a sixth it reads and writes out of bounds.
    source: fp32_grad/arithmetic_grad.c, MaximumByAxes
    case:
      inputs:
        a: 0
        b: [[[[[[0, 0]]]]]]
      dy: [[[[[[0, 0]]]]]]
