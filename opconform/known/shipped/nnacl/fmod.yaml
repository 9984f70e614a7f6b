format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: fmod
    check: forward
    route: ["CreateKernel(Mod)/constant b"]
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
    isa: [x86]
    op: fmod
    check: forward
    route: ["CreateKernel(Mod)/3 tasks", "CreateKernel(Mod)", "CreateKernel(Mod)/constant b", ElementModInt]
    verdicts: [crash]
    when: not is_floating(a) and some((a == -2147483648) & (b == -1))
    severity: edge
    cause: mod-traps-on-int-min
    reason: The int32 remainder of -2147483648 by -1 dies of SIGFPE, though it is 0.
    source: fp32/arithmetic_fp32.c, ElementModInt and its Opt twin
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}
